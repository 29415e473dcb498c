package cue

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/live"
)

// An Action changes controls or presses a button. The zero value does nothing.
type Action struct {
	kind   kind
	id     live.ID
	value  string
	preset live.Preset
	to     float64       // the value, as a number
	over   time.Duration // for which a set ramps
}

type kind uint8

const (
	set kind = iota + 1
	flip
	press
	preset
	reset
	onset
	end
)

// Press returns the action of a button.
func Press(id live.ID) Action { return Action{kind: press, id: id} }

// Onset returns the action that does what a beat in the sound does.
func Onset() Action { return Action{kind: onset} }

// Do acts on the instrument, which follows at its next Advance. A ramp ends at once, but see [Ramps].
func (a Action) Do(in *live.Instrument) {
	s := &in.Settings
	switch a.kind {
	case set:
		_ = s.Parse(a.id, a.value) // it was tried when it was read
	case flip:
		s.Set(a.id, 1-s.Get(a.id))
	case press:
		in.Press(a.id)
	case preset:
		s.Apply(a.preset)
	case onset:
		in.Strike()
	case reset:
		*s = live.Defaults(s.Variant())
	}
}

// A Parser reads cues for one form of the instrument.
type Parser struct {
	Variant live.Variant
	// Presets finds what a cue names. If it is nil, only those built in are known.
	Presets func(name string) (live.Preset, error)
}

var (
	// A name is up to three words, as in "rounds per beat", and = or : may follow it.
	namePatterns = func() (longestFirst []lazy.Regexp) {
		for more := 2; more >= 0; more-- {
			longestFirst = append(longestFirst, lazy.Compile(fmt.Sprintf(`^(?:--)?([\w-]+(?:\s+[\w-]+){%d})(?:\s*[=:]\s*|\s+|$)(.*)$`, more)))
		}
		return longestFirst
	}()
	decimalComma = lazy.Compile(`^\d+,\d+ ?[%k]?$`)
	// inThousands has one mark, which may be a decimal one or may group digits.
	inThousands = lazy.Compile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	rampValue   = lazy.Compile(`(?i)^(.*?)\s*\bover\b\s*(.*)$`)
	pressWords  = []string{"", "1", "on", "true", "yes", "press"}
)

// Action reads a cue without its time, such as "speed 1000" or "reseed".
func (p Parser) Action(text string) (Action, error) {
	a, err := p.action(text, false)
	if a.kind == end {
		return Action{}, errors.New("end belongs in a cue file, after a time")
	}
	return a, err
}

// action refuses a number such as 1,000 if commas may be decimal marks.
func (p Parser) action(text string, decimalCommas bool) (Action, error) {
	name := text
	for _, pattern := range namePatterns {
		parts := pattern().FindStringSubmatch(strings.TrimSpace(text))
		if parts == nil {
			continue
		}
		name = strings.Join(strings.Fields(strings.ToLower(parts[1])), " ")
		value := strings.Trim(parts[2], `"'“”‘’ `)
		if id, err := live.Find(name); err == nil {
			if ramp := rampValue().FindStringSubmatch(value); ramp != nil {
				return p.ramp(id.Control(p.Variant), ramp[1], ramp[2], decimalCommas)
			}
			return p.control(id.Control(p.Variant), value, decimalCommas)
		} else if name == "preset" {
			return p.preset(value)
		} else if k := map[string]kind{"reset": reset, "onset": onset, "end": end}[name]; k != 0 && value != "" {
			return Action{}, fmt.Errorf("%s takes no value: leave out %.40q", name, value)
		} else if k != 0 {
			return Action{kind: k}, nil
		}
	}
	_, err := live.Find(name)
	if named, ok := live.FindPreset(strings.TrimSpace(text)); ok {
		err = fmt.Errorf("%s is a preset: write preset %[1]s", named.Key)
	} else if err == nil {
		err = errors.New("write a control and its value, as in speed 1000")
	}
	return Action{}, err
}

func (p Parser) control(c live.Control, value string, decimalCommas bool) (Action, error) {
	switch numeric := c.Kind == live.Slider || c.Kind == live.Whole; {
	case !slices.ContainsFunc(live.Controls(p.Variant), func(have live.Control) bool { return have.ID == c.ID }):
		return Action{}, fmt.Errorf("%s acts on a clip: give one, or leave this out", c.Key)
	case c.Kind == live.Button && slices.Contains(pressWords, strings.ToLower(value)):
		return Press(c.ID), nil
	case c.Kind == live.Switch && value == "":
		return Action{kind: flip, id: c.ID}, nil
	case numeric && decimalCommas && c.Max >= 1000 && inThousands().MatchString(value):
		return Action{}, fmt.Errorf("%s %q may be thousands or a fraction: write it without grouping the digits", c.Key, value)
	case numeric && decimalComma().MatchString(value) && (decimalCommas || !inThousands().MatchString(value)):
		value = strings.Replace(value, ",", ".", 1)
	}
	trial := live.Defaults(p.Variant)
	if err := trial.Parse(c.ID, value); err != nil {
		return Action{}, fmt.Errorf("%s %.60q: %w", c.Key, value, err)
	}
	return Action{kind: set, id: c.ID, value: value, to: trial.Get(c.ID)}, nil
}

func (p Parser) ramp(c live.Control, value, length string, decimalCommas bool) (Action, error) {
	if c.Kind != live.Slider && c.Kind != live.Whole {
		return Action{}, fmt.Errorf("%s is no number, so it cannot ramp: leave out over", c.Key)
	}
	a, err := p.control(c, value, decimalCommas)
	if err != nil {
		return Action{}, err
	}
	if a.over, err = parseTimeIn(length, time.Second, decimalCommas); err != nil {
		return Action{}, fmt.Errorf("over %.40q: %w", length, err)
	}
	return a, nil
}

func (p Parser) preset(name string) (a Action, err error) {
	find := p.Presets
	if find == nil {
		find = BuiltInPreset
	}
	if a.preset, err = find(name); err != nil {
		return Action{}, fmt.Errorf("preset %.60q: %w", name, err)
	}
	a.kind = preset
	return a, nil
}
