package livewatch

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/tool/livetool"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
	"github.com/formic-lab/formic/live/cue"
	"github.com/formic-lab/formic/output"
)

// A keyboard works the controls from the keyboard. The arrows reach all of them, and
// those that are played most have keys of their own.
type keyboard struct {
	*livetool.Performance
	controls []live.Control
	chosen   int
	presets  func(name string) (live.Preset, error)
}

func newKeyboard(p *livetool.Performance, files *output.Plan) *keyboard {
	k := &keyboard{Performance: p, controls: live.Controls(p.Settings.Variant())}
	k.presets = livetool.PresetsIn(files, "")
	k.choose(live.Speed)
	return k
}

func (k *keyboard) Keys() []tui.Key {
	// pair turns a control up with its first key, and down with any other.
	pair := func(id live.ID, label, help, hint string, keys ...string) tui.Key {
		return tui.NewKey(label, help, hint, func(pressed string) {
			k.choose(id)
			k.turn(direction(pressed == keys[0] || pressed == "="))
		}, keys...)
	}
	digits := strings.Split("0123456789"[:min(len(live.PresetKeys()), 9)+1], "")
	return []tui.Key{
		tui.NewKey("↑ ↓", "choose any control", "↑↓ control", func(pressed string) {
			k.chosen = (k.chosen + len(k.controls) + direction(pressed == "down")) % len(k.controls)
		}, "up", "down"),
		tui.NewKey("← →", "turn it, flip it or press it", "←→ change", func(pressed string) {
			k.turn(direction(pressed == "right"))
		}, "left", "right"),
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
		tui.NewKey("0-"+digits[len(digits)-1], "the defaults, or those and a preset", "", func(pressed string) {
			k.Do(func(s *live.Settings) {
				*s = live.Defaults(s.Variant())
				if pressed != "0" {
					s.Apply(live.Presets()[slices.Index(digits, pressed)-1])
				}
			})
		}, digits...),
	}
}

func direction(up bool) int {
	if up {
		return 1
	}
	return -1
}

// Enter takes a cue without its time.
func (k *keyboard) Enter(_ context.Context, line string) error {
	action, err := cue.Parser{Variant: k.Settings.Variant(), Presets: k.presets}.Action(line)
	if err == nil {
		k.Do(nil, action)
	}
	return err
}

func (k *keyboard) choose(id live.ID) {
	k.chosen = slices.IndexFunc(k.controls, func(c live.Control) bool { return c.ID == id })
}

// turn moves the chosen control one notch up or down.
func (k *keyboard) turn(by int) {
	c := k.controls[k.chosen]
	now := k.Settings.Get(c.ID)
	switch c.Kind {
	case live.Button:
		k.Do(nil, cue.Press(c.ID))
	case live.Text:
		k.Do(func(s *live.Settings) { s.SetText(c.ID, "") })
	case live.Choice, live.Switch:
		next := c.Format(math.Mod(now+float64(by)+c.Max+1, c.Max+1))
		k.Do(func(s *live.Settings) { _ = s.Parse(c.ID, next) }) // Parse, as that ends a typed rule
	default:
		k.Do(func(s *live.Settings) { s.Set(c.ID, notch(c, now, by)) })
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

func (k *keyboard) value(c live.Control) string {
	switch c.Kind {
	case live.Button:
		return "press"
	case live.Text:
		example := c.Key + " gold"
		if c.ID == live.TypedRule {
			example = "rule LRRL"
		}
		return cmp.Or(words.Clip(k.Settings.Text(c.ID), 20), "enter, then "+example)
	}
	return c.Format(k.Settings.Get(c.ID))
}
