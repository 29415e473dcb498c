package stage

import "strconv"

// A Panel is all that the page shows of a room, apart from its picture. Every
// string in it is shown as text.
type Panel struct {
	Alt      string    `json:"alt"` // the picture, for those who cannot see it
	Gesture  Gesture   `json:"gesture"`
	Smooth   bool      `json:"smooth"`            // enlarge the picture by blending, not in blocks
	Caption  string    `json:"caption,omitempty"` // one line over the picture: what to do, or what goes on
	Bar      []Control `json:"bar"`               // under the picture: playing, tools and scrubbing
	Facts    []Fact    `json:"facts"`             // under the bar
	Sections []Section `json:"sections"`          // beside the picture
	Exports  []Export  `json:"exports"`           // the usual one first
	Extra    any       `json:"extra,omitempty"`   // for the room's own script
}

// A Gesture is what dragging and the arrow keys do on the picture.
type Gesture string

// The gestures. With any but Still, two fingers and the wheel pan and zoom, unless
// it is Sketching or Walking.
const (
	Still     Gesture = ""
	Panning   Gesture = "pan"    // a drag is Pan, and a click is Tap
	Drawing   Gesture = "draw"   // Down, Drag and Up
	Sketching Gesture = "sketch" // Drawing on a picture that does not move
	Walking   Gesture = "walk"   // arrows and swipes are Stride, and a click is Tap
)

// A Fact is a measure of the result.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A Section is a group of controls. Its title is unique in the room.
type Section struct {
	Title    string    `json:"title"`
	Folded   bool      `json:"folded,omitempty"` // at first
	Controls []Control `json:"controls"`
}

// An Export is a file that [Room.Command] can write.
type Export struct {
	File   string `json:"file"`
	Label  string `json:"label"`
	FFmpeg bool   `json:"-"` // it is left out where there is none
}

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
	return Control{Kind: Slider, Name: name, Label: label, Value: strconv.FormatInt(int64(value), 10), Min: float64(least), Max: float64(most)}
}

// PlayButton returns the button called "play", which every room that moves has first in its bar.
func PlayButton(playing bool) Control {
	c := Control{Kind: Button, Name: "play", Label: "Play", Icon: "play", Key: " ", Primary: true}
	if playing {
		c.Label, c.Icon = "Pause", "pause"
	}
	return c
}
