package stage

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/setting"
)

// These give a tool's settings their controls, their link and their command.

// ControlOf returns the plain control of a setting.
func ControlOf(s setting.Setting) Control {
	c := Control{Kind: Text, Name: s.Name, Label: s.Label, Value: s.Get(), Hint: s.Hint}
	switch s.Kind {
	case setting.Number:
		c.Kind, c.Min, c.Max = Slider, s.Min, s.Max
	case setting.Fraction:
		share, _ := strconv.ParseFloat(c.Value, 64)
		c.Kind, c.Min, c.Max, c.Step, c.Shown = Slider, s.Min, s.Max, 0.01, Percent(share)
	case setting.Switch:
		c.Kind = Toggle
	}
	if s.Kind == setting.Choice || s.Kind == setting.Switch && s.Choices != nil { // a switch may have a third place
		c.Kind, c.Choices = Segments, Titled(s.Choices...)
		if len(s.Choices) > 4 {
			c.Kind = Select
		}
	}
	return c
}

// Controls hands out those of a table, so that a room can place some by name, and show the rest together.
type Controls struct{ left setting.Table }

// ControlsOf returns those of a table's labelled settings.
func ControlsOf(t setting.Table) *Controls { return &Controls{t.Labelled()} }

// Take returns the control of one setting.
func (c *Controls) Take(name string) Control {
	control := ControlOf(*c.left.Find(name))
	c.left = c.left.Without(name)
	return control
}

// Rest returns those that have not been taken. It gives a tool's new setting a place with no change to its room.
func (c *Controls) Rest() (controls []Control) {
	for _, s := range c.left {
		controls = append(controls, ControlOf(s))
	}
	return controls
}

// Linked returns a setting that is no plain field. A link holds its value only if that is wanted.
func Linked(name string, wanted bool, value any, set func(string) error) setting.Setting {
	if !wanted {
		return setting.Custom(name, nil, set)
	}
	return setting.Custom(name, func() string { return fmt.Sprint(value) }, set)
}

// LinkOf returns the settings that differ from a new room's.
func LinkOf(now, usual setting.Table) (link List) {
	for _, s := range now.Changed(usual) {
		link.Add(s.Name, s.Get())
	}
	return link
}

// Titled returns choices whose labels are their values as a person would write them.
func Titled(values ...string) []Choice {
	choices := Choices(values...)
	for i, value := range values {
		choices[i].Label = strings.ToUpper(value[:1]) + strings.ReplaceAll(value[1:], "-", " ")
	}
	return choices
}

// Percent writes a share for people.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }
