//go:build !js

package perform

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/formic-lab/formic/internal/player"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
)

// A desk works the controls from the keyboard. The arrows reach all of them, and
// those that are played most have keys of their own.
type desk struct {
	*player.Performance
	controls  []live.Control
	chosen    int
	complaint string // about the last line typed
}

func newDesk(p *player.Performance) desk {
	d := desk{Performance: p, controls: live.Controls(p.Settings.Variant())}
	d.choose(live.Speed)
	return d
}

func (d *desk) Keys() []tui.Key {
	key := func(label, help, hint string, act func(key string), keys ...string) tui.Key {
		return tui.Key{Label: label, Help: help, Hint: hint, Keys: keys, Act: func(pressed string) {
			d.complaint = ""
			act(pressed)
		}}
	}
	// pair turns a control up with its first key, and down with any other.
	pair := func(id live.ID, label, help, hint string, keys ...string) tui.Key {
		return key(label, help, hint, func(pressed string) {
			d.choose(id)
			d.turn(either(pressed == keys[0] || pressed == "="))
		}, keys...)
	}
	presets := live.Presets()
	var digits []string
	for i := range min(len(presets), 9) + 1 {
		digits = append(digits, strconv.Itoa(i))
	}
	return []tui.Key{
		key("↑ ↓", "choose any control", "↑↓ control", func(pressed string) {
			d.chosen = (d.chosen + len(d.controls) + either(pressed == "down")) % len(d.controls)
		}, "up", "down"),
		key("← →", "turn it, flip it or press it", "←→ change", func(pressed string) { d.turn(either(pressed == "right")) }, "left", "right"),
		pair(live.Speed, "+ -", "Speed", "+- speed", "+", "=", "-", "_"),
		pair(live.Reverse, "r", "Reverse", "r reverse", "r"),
		pair(live.Reseed, "s", "Reseed", "s reseed", "s"),
		pair(live.Step, ".", "Step", "", "."),
		pair(live.Rule, "u U", "Rule", "u rule", "u", "U"),
		pair(live.Ants, "a A", "Ants", "a ants", "a", "A"),
		pair(live.Pattern, "g G", "Pattern of the ground", "", "g", "G"),
		pair(live.Palette, "p P", "Palette", "p palette", "p", "P"),
		pair(live.CellSize, "o i", "Cell Size: more rows, or fewer", "", "o", "i"),
		pair(live.Trail, "t T", "Trail", "", "t", "T"),
		key("0-"+digits[len(digits)-1], "the defaults, or those and a preset", "", func(pressed string) {
			d.Do(func(s *live.Settings) {
				if *s = live.Defaults(s.Variant()); pressed != "0" {
					s.Apply(presets[slices.Index(digits, pressed)-1])
				}
			})
		}, digits...),
	}
}

func either(up bool) int {
	if up {
		return 1
	}
	return -1
}

// Enter takes a cue without its time.
func (d *desk) Enter(line string) {
	action, err := cue.Parser{Variant: d.Settings.Variant(), Presets: PresetsIn("")}.Action(line)
	if d.complaint = ""; err != nil {
		d.complaint = err.Error()
		return
	}
	d.Do(nil, action)
}

func (d *desk) choose(id live.ID) {
	d.chosen = slices.IndexFunc(d.controls, func(c live.Control) bool { return c.ID == id })
}

// turn moves the chosen control one notch up or down.
func (d *desk) turn(by int) {
	c := d.controls[d.chosen]
	now := d.Settings.Get(c.ID)
	switch c.Kind {
	case live.Button:
		d.Do(nil, cue.Press(c.ID))
	case live.Text:
		d.Do(func(s *live.Settings) { s.TypedRule = "" })
	case live.Choice, live.Switch:
		next := c.Format(math.Mod(now+float64(by)+c.Max+1, c.Max+1))
		d.Do(func(s *live.Settings) { _ = s.Parse(c.ID, next) }) // Parse, as that ends a typed rule
	default:
		d.Do(func(s *live.Settings) { s.Set(c.ID, notch(c, now, by)) })
	}
}

// notch returns the next round value above or below.
func notch(c live.Control, now float64, by int) float64 {
	var stops []float64
	switch {
	case c.Kind == live.Whole || c.ID == live.Tempo:
		return math.Round(now) + float64(by)
	case c.Max <= 1:
		for i := range 21 {
			stops = append(stops, float64(i)/20)
		}
	default:
		stops = []float64{0, 1, 2, 3, 6}
		for power := 1.0; power < c.Max; power *= 10 {
			stops = append(stops, 10*power, 12*power, 15*power, 20*power, 30*power, 40*power, 60*power, 80*power)
		}
	}
	i, exact := slices.BinarySearch(stops, now)
	if exact || by < 0 {
		i += by
	}
	return stops[min(max(i, 0), len(stops)-1)]
}

func (d *desk) value(c live.Control) string {
	switch c.Kind {
	case live.Button:
		return "press"
	case live.Text:
		return cmp.Or(words.Clip(d.Settings.TypedRule, 20), "enter, then rule LRRL")
	}
	return c.Format(d.Settings.Get(c.ID))
}
