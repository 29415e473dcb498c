// Package live is the performing instrument: ants on a torus, played through a set
// of controls, as a video source or as an effect over a clip.
//
// [Controls] is the one table that feeds the plugins, the command line and the
// manual. An [Instrument] follows a running clock, an [Editor] shows any moment in
// any order, and a [Painter] turns either's [Field] into pixels.
package live

import (
	"math"
	"slices"
	"strconv"
)

// A Variant is one of the instrument's two forms.
type Variant uint8

// The variants.
const (
	Source Variant = iota // ants on a transparent ground
	Over                  // ants on a clip
)

// String returns the variant's name in hosts.
func (v Variant) String() string { return [...]string{"Formic", "Formic Over"}[v] }

// An ID names a control. Its number is not stored anywhere; names and keys are.
type ID uint8

// The controls.
const (
	Rule ID = iota
	TypedRule
	Ants
	Speed
	Reverse
	Step
	FullRewind
	StopAtStart
	RoundsPerBeat
	ReseedBars
	Tempo
	Pattern
	Density
	Seed
	Reseed
	Threshold
	Invert
	AutoLevel
	AudioBurst
	AudioReverse
	CellSize
	Gap
	Palette
	Trail
	ShowAnts
	ClipColour
	Backdrop
	Mix
	// Hosts store places, so later controls go at the end.
	Sensitivity
	Colours
	TrailColour
	AntColour
	controlCount
)

// A Kind says what values a control takes.
type Kind uint8

// The kinds.
const (
	Slider Kind = iota // a number from Min to Max
	Whole              // a whole number from Min to Max
	Choice             // the index of one of Choices
	Switch             // 0 or 1
	Button             // no value: see [Instrument.Press]
	Text               // see [Settings.Text]
)

// The choices of [Pattern].
const (
	Empty = iota
	Soup
	Clip
)

// A Control describes one control. Its values are in real units.
type Control struct {
	ID ID
	// Name is what hosts show and store, and Key is the flag, and the key in presets
	// and cues. Neither ever changes.
	Name, Key string
	Group     string
	Kind      Kind
	Min, Max  float64
	Default   float64
	Choices   []string
	Help      string
	// LiveOnly marks a control that acts on the passing of time, and so means
	// nothing to an [Editor].
	LiveOnly bool

	// A slider with ends runs through equal ratios between them. If Min is 0, the
	// very start of the slider is 0 instead.
	ends        [2]float64
	whole       bool
	overDefault float64 // if it is not 0
	overOnly    bool
}

// MaxAnts is the most ants in the instrument.
const MaxAnts = 256

var table = [controlCount]Control{
	Rule: {Name: "Rule", Key: "rule", Group: "Automaton", Kind: Choice,
		Choices: []string{"RL", "LLRR", "RLLR", "LRRRRRLLR", "LLRRRLRLRLLR", "RRLLLRLLLRRR", "RLR"},
		Help:    "the rule; a change keeps the field"},
	TypedRule: {Name: "Typed Rule", Key: "typed-rule", Group: "Automaton", Kind: Text,
		Help: "any letters, name or turmite table; unless it is empty, it overrides Rule"},
	Ants: {Name: "Ants", Key: "ants", Group: "Automaton", Kind: Whole, Min: 1, Max: MaxAnts, Default: 1, overDefault: 4,
		Help: "the number of ants; a change sends all to their starts"},

	Speed: {Name: "Speed", Key: "speed", Group: "Time", Max: 1e6, Default: 600, overDefault: 3000, ends: [2]float64{1, 1e6},
		Help: "rounds a second"},
	Reverse: {Name: "Reverse", Key: "reverse", Group: "Time", Kind: Switch, Help: "undo rounds"},
	Step:    {Name: "Step", Key: "step", Group: "Time", Kind: Button, LiveOnly: true, Help: "one round in the current direction"},
	FullRewind: {Name: "Full Rewind", Key: "full-rewind", Group: "Time", Kind: Switch, LiveOnly: true,
		Help: "undo rounds under the rule and ants that walked them"},
	StopAtStart: {Name: "Stop At Start", Key: "stop-at-start", Group: "Time", Kind: Switch, Help: "go back no further than the last reseed"},

	RoundsPerBeat: {Name: "Rounds Per Beat", Key: "rounds-per-beat", Group: "Tempo", Max: 1e5, ends: [2]float64{1, 1e5}, whole: true,
		Help: "rounds a beat; unless it is 0, it overrides Speed"},
	ReseedBars: {Name: "Reseed Bars", Key: "reseed-bars", Group: "Tempo", Kind: Whole, Max: 64, Help: "reseed every so many bars of four beats; 0 is never"},
	Tempo:      {Name: "Tempo", Key: "tempo", Group: "Tempo", Min: 20, Max: 300, Default: 120, Help: "beats a minute, where the host gives none"},

	Pattern: {Name: "Pattern", Key: "pattern", Group: "Seeding", Kind: Choice, Choices: []string{"Empty", "Soup", "Clip"}, overDefault: Clip,
		Help: "the ground; a change reseeds"},
	Density: {Name: "Density", Key: "density", Group: "Seeding", Max: 1, Default: 0.2, Help: "the painted share of the next soup"},
	Seed:    {Name: "Seed", Key: "seed", Group: "Seeding", Kind: Whole, Max: 9999, Default: 1, Help: "fixes the sequence of soups; a change reseeds"},
	Reseed:  {Name: "Reseed", Key: "reseed", Group: "Seeding", Kind: Button, LiveOnly: true, Help: "send the ants to their starts and lay the ground again"},
	Threshold: {Name: "Threshold", Key: "threshold", Group: "Seeding", Max: 1, Default: 0.5, overOnly: true,
		Help: "the brightness that counts as half, at the next reseed"},
	Invert: {Name: "Invert", Key: "invert", Group: "Seeding", Kind: Switch, overOnly: true, Help: "paint the clip's dark parts, at the next reseed"},
	AutoLevel: {Name: "Auto Level", Key: "auto-level", Group: "Seeding", Kind: Switch, overOnly: true,
		Help: "spread a dark or bright clip over all the colours, at the next reseed"},

	AudioBurst: {Name: "Audio Burst", Key: "audio-burst", Group: "Audio", Max: 1e5, ends: [2]float64{10, 1e5}, whole: true, LiveOnly: true,
		Help: "rounds at each onset"},
	AudioReverse: {Name: "Audio Reverse", Key: "audio-reverse", Group: "Audio", Kind: Switch, LiveOnly: true, Help: "flip the direction at each onset"},

	CellSize: {Name: "Cell Size", Key: "cell-size", Group: "Look", Min: 16, Max: 1080, Default: 120, ends: [2]float64{1080, 16}, whole: true,
		Help: "rows of cells; a change keeps the middle"},
	Gap:     {Name: "Gap", Key: "gap", Group: "Look", Max: 0.5, Default: 0.1, Help: "the space between cells, as a share of a cell"},
	Palette: {Name: "Palette", Key: "palette", Group: "Look", Kind: Choice, Choices: []string{"Phosphor", "Heat", "Ice", "Mono", "Spectrum"}, Help: "the colours"},
	Trail: {Name: "Trail", Key: "trail", Group: "Look", Max: maxTrail, Default: 3000, ends: [2]float64{10, maxTrail},
		Help: "ant steps in which a visited cell's glow falls by a factor e; 0 is off"},
	ShowAnts: {Name: "Show Ants", Key: "show-ants", Group: "Look", Kind: Switch, Default: 1, Help: "draw each ant as its cell"},

	ClipColour: {Name: "Clip Colour", Key: "clip-colour", Group: "Over", Max: 1, overOnly: true, Help: "how far painted cells and ants take the clip's colour"},
	Backdrop:   {Name: "Backdrop", Key: "backdrop", Group: "Over", Max: 1, Default: 0.35, overOnly: true, Help: "how much of the clip shows in empty cells and gaps"},
	Mix:        {Name: "Mix", Key: "mix", Group: "Over", Max: 1, Default: 1, overOnly: true, Help: "0 is the clip untouched, and 1 the whole effect"},

	Sensitivity: {Name: "Sensitivity", Key: "sensitivity", Group: "Audio", Max: 1, Default: 0.5, LiveOnly: true,
		Help: "higher takes fainter beats for onsets"},

	Colours: {Name: "Colours", Key: "colours", Group: "Colours", Kind: Text,
		Help: "the cells' colours, such as gold,#f08; unless it is empty, it overrides Palette"},
	TrailColour: {Name: "Trail Colour", Key: "trail-colour", Group: "Colours", Kind: Text,
		Help: "the trail's colour; if it is empty, the middle of Colours, or else the palette's"},
	AntColour: {Name: "Ant Colour", Key: "ant-colour", Group: "Colours", Kind: Text,
		Help: "the ants' colour; if it is empty, the palette's"},
}

// Control returns a control as that variant has it.
func (id ID) Control(v Variant) Control {
	c := table[id]
	c.ID = id
	if v == Over && c.overDefault != 0 {
		c.Default = c.overDefault
	}
	if v == Source && id == Pattern {
		c.Choices = c.Choices[:Clip]
	}
	switch c.Kind {
	case Choice:
		c.Max = float64(len(c.Choices) - 1)
	case Switch:
		c.Max = 1
	}
	return c
}

// Controls lists a variant's controls, in the order in which hosts show them.
func Controls(v Variant) []Control {
	var all []Control
	for id := range controlCount {
		if c := id.Control(v); v == Over || !c.overOnly {
			c.Choices = slices.Clone(c.Choices)
			all = append(all, c)
		}
	}
	return all
}

// Clamp returns the nearest value that the control takes. NaN gives the default.
func (c Control) Clamp(value float64) float64 {
	if math.IsNaN(value) {
		return c.Default
	}
	if value = min(max(value, c.Min), c.Max); c.whole || c.Kind != Slider {
		return math.Round(value)
	}
	return value
}

// FromSlider returns the value at a place from 0 to 1 along the control's range.
func (c Control) FromSlider(place float64) float64 {
	place = min(max(place, 0), 1)
	value := c.Min + place*(c.Max-c.Min)
	if c.ends[0] != 0 && (place > 0 || c.Min > 0) {
		value = c.ends[0] * math.Pow(c.ends[1]/c.ends[0], place)
	}
	// Hosts keep places in single precision, and 600 must not come back as 599.9999.
	var digits [24]byte
	value, _ = strconv.ParseFloat(string(strconv.AppendFloat(digits[:0], value, 'e', 4, 64)), 64)
	return c.Clamp(value)
}

// ToSlider is the inverse of [Control.FromSlider].
func (c Control) ToSlider(value float64) float64 {
	switch value = c.Clamp(value); {
	case c.Max == c.Min || value == 0:
		return 0
	case c.ends[0] == 0:
		return (value - c.Min) / (c.Max - c.Min)
	case c.Min == 0:
		return max(math.Log(value/c.ends[0])/math.Log(c.ends[1]/c.ends[0]), 1e-7) // 0 would be off
	}
	return math.Abs(math.Log(value/c.ends[0]) / math.Log(c.ends[1]/c.ends[0]))
}

// Format writes a value as [Settings.Parse] reads it.
func (c Control) Format(value float64) string {
	switch value = c.Clamp(value); c.Kind {
	case Choice:
		return c.Choices[int(value)]
	case Switch:
		return [...]string{"off", "on"}[int(value)]
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}
