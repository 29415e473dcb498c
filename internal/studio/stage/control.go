package stage

import "strconv"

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
	Text     Kind = "text" // set once typing pauses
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

// Halved returns the control, to share its row with another.
func (c Control) Halved() Control {
	c.Half = true
	return c
}
