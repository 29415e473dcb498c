package live

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// Settings are the values of all the controls. They can be copied and compared.
type Settings struct {
	// TypedRule is the text of that control. One that is no rule is passed over.
	TypedRule string

	variant Variant
	values  [controlCount]float64
	colours colourTexts
}

// Defaults returns a variant's first settings.
func Defaults(v Variant) Settings {
	s := Settings{variant: v}
	for id := range controlCount {
		s.values[id] = id.Control(v).Default
	}
	return s
}

// Variant returns the variant that the settings are for.
func (s *Settings) Variant() Variant { return s.variant }

// Get returns a control's value.
func (s *Settings) Get(id ID) float64 { return s.values[id] }

func (s *Settings) on(id ID) bool   { return s.values[id] != 0 }
func (s *Settings) count(id ID) int { return int(s.values[id]) }

// Set gives a control the nearest value that it takes. It ignores NaN.
func (s *Settings) Set(id ID, value float64) {
	if !math.IsNaN(value) {
		s.values[id] = id.Control(s.variant).Clamp(value)
	}
}

// Text returns the value of a control of the kind [Text].
func (s *Settings) Text(id ID) string {
	if id == TypedRule {
		return s.TypedRule
	}
	return s.colours[id-Colours]
}

// SetText gives such a control any text. What it cannot read is passed over.
func (s *Settings) SetText(id ID, text string) {
	if id == TypedRule {
		s.TypedRule = text
	} else {
		s.colours[id-Colours] = text
	}
}

func (s *Settings) ruleText() string {
	if strings.TrimSpace(s.TypedRule) != "" {
		return s.TypedRule
	}
	return table[Rule].Choices[s.count(Rule)]
}

// roundsPerSecond is at a tempo in beats a minute.
func (s *Settings) roundsPerSecond(tempo float64) float64 {
	if s.on(RoundsPerBeat) {
		return s.values[RoundsPerBeat] * tempo / 60
	}
	return s.values[Speed]
}

var looseKey = strings.NewReplacer(" ", "-", "_", "-", "color", "colour")

// Find returns the control with that key or name, in either case.
func Find(key string) (ID, error) {
	wanted := looseKey.Replace(strings.ToLower(strings.TrimSpace(key)))
	if i := slices.IndexFunc(table[:], func(c Control) bool { return c.Key == wanted }); i >= 0 {
		return ID(i), nil
	}
	return 0, fmt.Errorf("no control is called %.40q: see formic live --help", key)
}

var switchWords = map[string]float64{"on": 1, "true": 1, "yes": 1, "1": 1, "off": 0, "false": 0, "no": 0, "0": 0}

// Parse sets a control from text, and refuses what it does not take. [Rule] takes
// any rule, and a Source ignores the controls that only Over has.
func (s *Settings) Parse(id ID, text string) error {
	c, text := id.Control(s.variant), strings.TrimSpace(text)
	choice := slices.IndexFunc(c.Choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	switch {
	case id == Rule && choice >= 0:
		s.values[id], s.TypedRule = float64(choice), ""
	case id == Rule || id == TypedRule:
		if _, err := ant.ParseRule(grid.Square, text); err != nil && (text != "" || id == Rule) {
			return err
		}
		s.TypedRule = text
	case c.Kind == Text:
		list, err := parseColours(id, text)
		if err != nil {
			return err
		}
		s.SetText(id, formatColours(list))
	case c.Kind == Button:
		return errors.New("it is a button, and has no value")
	case c.Kind == Choice && choice >= 0:
		s.values[id] = float64(choice)
	case id == Pattern && strings.EqualFold(text, "clip"):
		return errors.New("there is no clip to seed from: use empty or soup, or give a clip")
	case c.Kind == Choice:
		return errors.New("use " + strings.ToLower(words.List(c.Choices, "or")))
	case c.Kind == Switch:
		value, ok := switchWords[strings.ToLower(text)]
		if !ok {
			return errors.New("use on or off")
		}
		s.values[id] = value
	default:
		value, ok := words.ParseDecimal(text)
		if strings.EqualFold(text, "off") {
			value, ok = 0, true
		}
		if !ok || value != c.Clamp(value) {
			return fmt.Errorf("use %s", c.Range())
		}
		s.values[id] = value
	}
	return nil
}

// Range describes the values of a number, such as "a whole number from 1 to 256".
func (c Control) Range() string {
	kind := "a number"
	if c.whole || c.Kind == Whole {
		kind = "a whole number"
	}
	return fmt.Sprintf("%s from %s to %s", kind, c.Format(c.Min), c.Format(c.Max))
}

// Listens reports whether an onset changes anything.
func (s *Settings) Listens() bool { return s.Get(AudioBurst) > 0 || s.on(AudioReverse) }
