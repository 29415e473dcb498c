// Package frei0r is the instrument as two frei0r plugins, for ffmpeg and for MLT and
// its editors. Only abi.go needs cgo.
package frei0r

import (
	"fmt"
	"math"
	"strings"

	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/live"
)

// A Role says what a parameter is for.
type Role uint8

// The roles.
const (
	Control  Role = iota // one of the instrument's controls
	Preset               // a preset's name or file
	Settings             // any controls, in real units
	TimeUnit             // what the host's times are in
	Still                // the picture that Over seeds from
)

const noPreset = "None"

// A Param is a parameter. Choices go by name, as text, so that a new one moves no
// other. Numbers are places from 0 to 1.
type Param struct {
	live.Control
	Role Role
}

// Params lists a variant's parameters. Hosts store their names or their places, so a
// new one goes at the end. Those of our own come first, because ffmpeg sets parameters
// only in order, and with these it needs no others.
func Params(v live.Variant) []Param {
	presets := []string{noPreset}
	for _, p := range live.Presets() {
		presets = append(presets, p.Name)
	}
	all := []Param{
		{live.Control{Name: "Preset", Kind: live.Choice, Choices: presets,
			Help: "a preset's name or TOML file; it overrides the controls that it names"}, Preset},
		{live.Control{Name: "Settings", Kind: live.Text,
			Help: "controls in real units, such as: speed 1000 palette heat; they override all else"}, Settings},
	}
	if v == live.Over {
		all = append(all, Param{live.Control{Name: "Still", Kind: live.Text,
			Help: "a PNG or JPEG file to seed from, in place of the first frame seen"}, Still})
	}
	all = append(all, Param{live.Control{Name: "Time Unit", Kind: live.Choice, Choices: []string{"Auto", seconds, milliseconds},
		Help: "what the host counts time in"}, TimeUnit})
	for _, c := range live.Controls(v) {
		if !c.LiveOnly {
			all = append(all, Param{c, Control})
		}
	}
	return all
}

// IsText reports whether the parameter is a string.
func (p *Param) IsText() bool { return p.Kind == live.Choice || p.Kind == live.Text }

// DefaultText returns the first value of a string.
func (p *Param) DefaultText() string {
	if p.Kind == live.Choice {
		return p.Choices[int(p.Default)]
	}
	return ""
}

// Linear reports whether a number's value is its place times [Param.Span]. That starts
// from 0 and not from Min, so that Kdenlive, which can only multiply, shows real units.
func (p *Param) Linear() bool { return math.Abs(p.FromSlider(0.5)-(p.Min+p.Max)/2) <= 0.5 }

// Span is Max, but 10,000 for Seed, so that its places are exact in a few digits.
func (p *Param) Span() float64 {
	if p.ID == live.Seed {
		return p.Max + 1
	}
	return p.Max
}

// Place returns where a number's value is, from 0 to 1.
func (p *Param) Place(value float64) float64 {
	if p.Linear() {
		return value / p.Span()
	}
	return p.ToSlider(value)
}

// value is the inverse of [Param.Place].
func (p *Param) value(place float64) float64 {
	if p.Linear() {
		// Editors store a place to few digits, and 120 must not come back as 119.9999.
		return p.Clamp(math.Round(place*p.Span()*1e3) / 1e3)
	}
	return p.FromSlider(place)
}

// Explanation returns the help, with the values that the parameter takes.
func (p *Param) Explanation() string {
	switch {
	case p.Kind == live.Choice:
		return p.Help + " (" + words.List(p.Choices, "or") + ")"
	case p.Kind == live.Text || p.Max == 1:
		return p.Help
	case p.Linear():
		return p.Help + fmt.Sprintf(" (as a share of %g)", p.Span())
	}
	var marks []string
	for _, place := range []float64{0, 0.5, 1} {
		marks = append(marks, p.Format(p.FromSlider(place)))
	}
	return p.Help + " (by equal ratios; the start, middle and end are " + strings.Join(marks, ", ") + ")"
}
