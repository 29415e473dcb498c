package stage

import (
	"cmp"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/words"
)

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

// Count returns the fact of a number.
func Count[N int | int64](label string, n N) Fact {
	return Fact{Label: label, Value: words.Number(int64(n))}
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

// formatNames are those that are not their extension in capitals.
var formatNames = map[string]string{
	"formic": "formic", "graphml": "GraphML", "gz": "gzip", "jpg": "JPEG", "ldtk": "LDtk", "mc": "macrocell",
	"mid": "MIDI", "mpg": "MPEG", "tmj": "JSON", "txt": "text", "webm": "WebM",
}

// Offer returns the exports of one name in some formats, which are extensions with spaces between.
func Offer(label, stem, formats string) (exports []Export) {
	for format := range strings.FieldsSeq(formats) {
		name := cmp.Or(formatNames[format], strings.ToUpper(format))
		isVideo := slices.Contains(strings.Fields(Films)[1:], format)
		exports = append(exports, Export{File: stem + "." + format, Label: label + " (" + name + ")", FFmpeg: isVideo})
	}
	return exports
}

// Films are the formats of a film. All but the first need ffmpeg.
const Films = "gif mp4 webm mov mpg"

// Controls returns those of the bar and of every section.
func (p Panel) Controls() []Control {
	controls := slices.Clone(p.Bar)
	for _, section := range p.Sections {
		controls = append(controls, section.Controls...)
	}
	return controls
}

// Control returns the one of a name.
func (p Panel) Control(name string) (Control, bool) {
	for _, c := range p.Controls() {
		if c.Name == name {
			return c, true
		}
	}
	return Control{}, false
}
