package stage

import (
	"slices"
	"strconv"
)

// A Control is a labelled thing to use or read. Its name is unique in the room.
type Control struct {
	Kind     Kind     `json:"kind"`
	Name     string   `json:"name"`
	Label    string   `json:"label"`
	Value    string   `json:"value"`
	Hint     string   `json:"hint,omitempty"`  // a line under it, or in the bar a tooltip
	Shown    string   `json:"shown,omitempty"` // a Slider's value for people; a Text's placeholder
	Icon     string   `json:"icon,omitempty"`  // from the page's icons; in the bar it replaces the label
	Key      string   `json:"key,omitempty"`   // presses a Button or Toggle: a character, or " "
	Half     bool     `json:"half,omitempty"`  // shares its row with another
	Primary  bool     `json:"primary,omitempty"`
	Preview  bool     `json:"preview,omitempty"` // a Text is also set whenever typing pauses
	Disabled bool     `json:"disabled,omitempty"`
	Min      float64  `json:"min,omitempty"`
	Max      float64  `json:"max,omitempty"`
	Step     float64  `json:"step,omitempty"`   // 0 is 1
	Accept   string   `json:"accept,omitempty"` // a File's extensions, as in ".png,.rle"; dropped files go by them
	Choices  []Choice `json:"choices,omitempty"`
	Facts    []Fact   `json:"facts,omitempty"`
}

// A Kind is a type of control. Unless it says otherwise, using one calls [Room.Set].
type Kind string

// The kinds of control.
const (
	Text     Kind = "text" // set on Enter, or on leaving it
	Slider   Kind = "slider"
	Toggle   Kind = "toggle" // "on" or "off"
	Select   Kind = "select"
	Segments Kind = "segments" // a few Choices, side by side
	Cards    Kind = "cards"    // Choices with pictures
	Button   Kind = "button"   // Press
	File     Kind = "file"     // Open; Value is the name of the file in use
	Note     Kind = "note"     // shows Value and Facts
	Slot     Kind = "slot"     // an empty element for the room's own script
)

// A Choice is one value of a control.
type Choice struct {
	Value   string `json:"value"`
	Label   string `json:"label"`
	Hint    string `json:"hint,omitempty"`
	Icon    string `json:"icon,omitempty"`
	Picture string `json:"picture,omitempty"` // as given to [Host.Picture]
}

// Choices returns choices that are labelled by their values.
func Choices(values ...string) []Choice {
	choices := make([]Choice, len(values))
	for i, value := range values {
		choices[i] = Choice{Value: value, Label: value}
	}
	return choices
}

// OnOff returns the value of a Toggle.
func OnOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

// Whole returns a Slider of whole numbers.
func Whole[N int | int64](name, label string, value, least, most N) Control {
	text := strconv.FormatInt(int64(value), 10)
	return Control{Kind: Slider, Name: name, Label: label, Value: text, Min: float64(least), Max: float64(most)}
}

// PlayButton returns the button called "play", which every room that moves has first in its bar.
func PlayButton(playing bool) Control {
	c := Control{Kind: Button, Name: "play", Label: "Play", Icon: "play", Key: " ", Primary: true}
	if playing {
		c.Label, c.Icon = "Pause", "pause"
	}
	return c
}

// NewButton returns a Button. The icon and the key may be "".
func NewButton(name, label, icon, key string) Control {
	return Control{Kind: Button, Name: name, Label: label, Icon: icon, Key: key}
}

// NewToggle returns a Toggle.
func NewToggle(name, label string, on bool) Control {
	return Control{Kind: Toggle, Name: name, Label: label, Value: OnOff(on)}
}

// NewText returns a Text, which shows the placeholder while it is empty.
func NewText(name, label, value, placeholder string) Control {
	return Control{Kind: Text, Name: name, Label: label, Value: value, Shown: placeholder}
}

// NewFile returns a File that takes some extensions, as in ".png,.rle".
func NewFile(name, label, inUse, accept string) Control {
	return Control{Kind: File, Name: name, Label: label, Value: inUse, Accept: accept}
}

// NewNote returns a Note. The label and the text may be "".
func NewNote(name, label, text string, facts ...Fact) Control {
	return Control{Kind: Note, Name: name, Label: label, Value: text, Facts: facts}
}

// Of returns a Select, Segments or Cards.
func (k Kind) Of(name, label, value string, choices ...Choice) Control {
	return Control{Kind: k, Name: name, Label: label, Value: value, Choices: choices}
}

// As returns the control as another kind, and with other choices if any are given.
func (c Control) As(kind Kind, choices ...Choice) Control {
	c.Kind = kind
	if choices != nil {
		c.Choices = choices
	}
	return c
}

// Relabelled returns the control with these labels for its first choices.
func (c Control) Relabelled(labels ...string) Control {
	for i, label := range labels {
		c.Choices[i].Label = label
	}
	return c
}

// Including returns the control with a choice of this value, which it adds if there is none.
func (c Control) Including(value, label string) Control {
	if !slices.ContainsFunc(c.Choices, func(choice Choice) bool { return choice.Value == value }) {
		c.Choices = append(c.Choices, Choice{Value: value, Label: label})
	}
	return c
}

// Hinted returns the control with a hint.
func (c Control) Hinted(hint string) Control {
	c.Hint = hint
	return c
}

// Showing returns a Slider with its value for people, or a Text with a placeholder.
func (c Control) Showing(text string) Control {
	c.Shown = text
	return c
}

// Keyed returns the control with an icon and a key.
func (c Control) Keyed(icon, key string) Control {
	c.Icon, c.Key = icon, key
	return c
}

// DisabledIf returns the control, out of use if need be.
func (c Control) DisabledIf(disabled bool) Control {
	c.Disabled = disabled
	return c
}

// Halved returns the control, to share its row with another.
func (c Control) Halved() Control {
	c.Half = true
	return c
}
