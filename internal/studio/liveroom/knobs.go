package liveroom

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/live"
)

const (
	// sliderSuffix names a slider whose value is a place on a curve, from 0 to sliderPlaces.
	sliderSuffix = "-slider"
	sliderPlaces = 240
)

// curved reports whether a control's slider runs through equal ratios.
func curved(c live.Control) bool {
	return c.ID == live.Ants || c.Kind == live.Slider && math.Abs(c.ToSlider((c.Min+c.Max)/2)-0.5) > 0.01
}

// valueAt returns a round value at a place from 0 to 1. Hosts space the numbers of ants
// evenly, but a few are played far more often than many.
func valueAt(c live.Control, place float64) float64 {
	if c.ID == live.Ants {
		return c.Clamp(math.Pow(c.Max, place))
	}
	value := c.FromSlider(place)
	if c.Kind == live.Slider {
		digits := 2
		if c.ID == live.Tempo || c.ID == live.CellSize {
			digits = 3
		}
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', digits-1, 64), 64)
	}
	return c.Clamp(value)
}

// placeOf is the inverse of valueAt.
func placeOf(c live.Control, value float64) float64 {
	if c.ID == live.Ants {
		return math.Log(value) / math.Log(c.Max)
	}
	return c.ToSlider(value)
}

// reading returns what a control's slider stands at.
func reading(s live.Settings, id live.ID) float64 {
	if id == live.Speed {
		return roundsASecond(s)
	}
	return s.Get(id)
}

// place returns where a curved slider is. Several places give one value, so it stays
// where it was left if it can: arrow keys would never get it past them otherwise.
func (r *room) place(c live.Control) int {
	value := reading(r.settings(), c.ID)
	if left, ok := r.places[c.ID]; ok && valueAt(c, float64(left)/sliderPlaces) == value {
		return left
	}
	return int(math.Round(sliderPlaces * placeOf(c, value)))
}

func (r *room) slide(id live.ID, text string) error {
	c := id.Control(r.start.Variant())
	if !curved(c) {
		return fmt.Errorf("set %s itself", c.Key)
	}
	place, err := parse.Int(0, sliderPlaces)(text)
	if err == nil {
		r.places[id] = place
		r.turn(c, valueAt(c, float64(place)/sliderPlaces))
	}
	return err
}

// turn gives a control a value, and takes over from any that overrides it.
func (r *room) turn(c live.Control, value float64) {
	s := r.settings()
	if !livetool.Has(s.Variant(), c.ID) {
		return
	}
	s.Set(c.ID, value)
	switch c.ID {
	case live.Speed:
		s.Set(live.RoundsPerBeat, 0)
	case live.Rule:
		s.TypedRule = ""
	}
	r.play(s)
}

// nudge moves a control a notch up or down. Choices and switches go round.
func (r *room) nudge(id live.ID, by float64) {
	s := r.settings()
	c, value := id.Control(s.Variant()), reading(s, id)
	switch c.Kind {
	case live.Choice, live.Switch:
		r.turn(c, math.Mod(value+by+c.Max+1, c.Max+1))
	case live.Whole:
		r.turn(c, value+by)
	default:
		r.turn(c, valueAt(c, placeOf(c, value)+by/24))
	}
}

// keyPrefix names the presses that the script makes for keys with no button of their own.
const keyPrefix = "key "

// nudgeKeys are those of the terminal. Capitals go the other way.
var nudgeKeys = map[string]struct {
	id live.ID
	by float64
}{
	"+": {live.Speed, 1}, "=": {live.Speed, 1}, "-": {live.Speed, -1}, "_": {live.Speed, -1},
	"u": {live.Rule, 1}, "a": {live.Ants, 1}, "g": {live.Pattern, 1}, "p": {live.Palette, 1}, "t": {live.Trail, 1},
	"i": {live.CellSize, 1}, "o": {live.CellSize, -1},
}

// scriptKeys lists the keys that pressKey takes.
func scriptKeys() []string {
	digits := strings.Split("0123456789"[:min(len(cards()), 10)], "")
	return slices.Sorted(slices.Values(slices.AppendSeq(digits, maps.Keys(nudgeKeys))))
}

func (r *room) pressKey(name string) bool {
	key, isKey := strings.CutPrefix(name, keyPrefix)
	small := strings.ToLower(key)
	switch n, nudges := nudgeKeys[small]; {
	case !isKey || !slices.Contains(scriptKeys(), small):
		return false
	case !nudges:
		_ = r.choose(cards()[key[0]-'0'].key) // it is a card's own key
	case key == small:
		r.nudge(n.id, n.by)
	default:
		r.nudge(n.id, -n.by)
	}
	return true
}

// tap sets the tempo from the last few taps. A gap longer than the slowest beat begins again.
func (r *room) tap(at time.Time) {
	const mostTaps = 9
	c := live.Tempo.Control(live.Source)
	if n := len(r.taps); n > 0 && at.Sub(r.taps[n-1]).Minutes() > 1/c.Min {
		r.taps = nil
	}
	r.taps = append(r.taps[max(0, len(r.taps)+1-mostTaps):], at)
	if beats := len(r.taps) - 1; beats > 0 {
		r.turn(c, math.Round(10*float64(beats)/at.Sub(r.taps[0]).Minutes())/10)
	}
}
