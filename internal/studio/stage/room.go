// Package stage plays a [Room] for a page. It is the same code behind the server's
// WebSocket and inside the static site's WebAssembly worker.
//
// The room holds all the state. The page sends what a person does, and shows what
// comes back: the changed blocks of a picture, and a [Panel] of controls. No picture
// is drawn until the page has shown the last one, so a slow tab gets fewer frames
// and nothing queues.
package stage

import (
	"context"
	"image"
	"math"
	"time"
)

// MaxMemory is the most that a room lets its engine's cells take.
const MaxMemory = 256 << 20

// A Room is one tool of the studio. Its methods are called on one goroutine, and
// return promptly: long work goes in Advance, a slice at a time, or in [Host.Go].
type Room interface {
	// Set changes the setting of a control or of a link, or says why it cannot and
	// changes nothing. Both name and value are anyone's text.
	Set(name, value string) error
	// Settings returns the room's document: all that differs from a new room, right from the moment of a
	// change. Set on a new room, they give the same picture and the same document. The [History] undoes
	// and stores by them, and those that are not private become the page's address.
	Settings() []Setting
	// Order returns the names of the settings, in the order in which a link's or a document's are set.
	Order() []string
	// Act does anything else that the page asks.
	Act(Action) error
	// Advance is called after the page has done something, and then as its Pace says.
	// ctx ends when the slice of time is used up, which engines take as an
	// interruption. elapsed is the time since the last call, if that was not Idle.
	Advance(ctx context.Context, elapsed time.Duration) (Pace, error)
	// Draw returns a picture, opaque but for an overlay, which the page fits into the view. It may be the
	// same image each time, and nil keeps the last picture.
	Draw(View) *image.RGBA
	// Panel returns everything else that the page shows.
	Panel() Panel
	// Command returns the command that writes the present result to a file, which
	// is one of the panel's exports. It is asked for with every panel.
	Command(file string) (Command, error)
}

// An Heir is a room with something that must go on unbroken through Undo and Redo, such as sound.
type Heir interface {
	// Inherit is given the room that this one replaces, once the step's document is set.
	// It may change only what is passing.
	Inherit(Room)
}

// A LinkReader is a [Room] whose links mean more than they say: they are from before a change of
// its defaults, or tell of only a part of its work.
type LinkReader interface {
	// ReadLink returns the settings to give a new room for a link that is followed from a document.
	ReadLink(link, from List) List
}

// An Opener is a [Room] that must tell its document from what a person then changes.
type Opener interface {
	// Opened is called once, when all the document has been set. Only Order and Set come before it.
	Opened() error
}

// A Host is what a room may ask of its session. Only Go's work runs elsewhere than
// on the room's goroutine, and it must call none of these.
type Host interface {
	// Go runs work beside the room, and then the function that it returns, if any, as
	// if it were a method of the room. It abandons earlier work of the same name, and
	// nil does only that. Work must look at ctx.Err every few milliseconds: in a
	// browser, that is when anything else gets to run.
	Go(name string, work func(ctx context.Context) (finish func() error))
	// Emit sends an event to the room's own script.
	Emit(name string, value any, data []byte)
	// Picture gives the page a picture for a [Choice], replacing any of that name.
	Picture(name string, img image.Image)
	// Keep makes a file of data that a document is to hold, such as results. The document must hold it at once.
	Keep(title string, data []byte) *Handed
	// File returns a file that is kept, or nil. See [Files].
	File(id string) *Handed
	// Lose tells the person what a change could not keep, as in "3 of the drawn cells", and offers Undo.
	// A setting that is [Setting.Work] needs no call when all of it goes.
	Lose(what string)
	// Move is Lose for what a change has kept, but not where it was.
	Move(what string)
	// View returns the space that the page has for the picture.
	View() View
	// HasFFmpeg reports whether commands can use ffmpeg.
	HasFFmpeg() bool
}

// A Pace says when a room wants to advance again.
type Pace int

// The paces.
const (
	Idle      Pace = iota // not until something happens
	EachFrame             // once the page has shown a frame
	FlatOut               // at once
)

// Owed is the part of a step that a playing room has yet to take.
type Owed float64

// Due returns the whole steps that some time brings, at so many a second, and keeps the rest.
func (o *Owed) Due(elapsed time.Duration, rate float64) int64 {
	due, rest := math.Modf(float64(*o) + elapsed.Seconds()*rate)
	*o = Owed(rest)
	return int64(due)
}

// A View is the page's space for the picture, and the preferences of its reader.
type View struct {
	Width  int     `json:"width"` // in pixels of the screen, within limits
	Height int     `json:"height"`
	Ratio  float64 `json:"ratio"` // those pixels in one of the page's
	Dark   bool    `json:"dark"`
	Calm   bool    `json:"calm"` // reduced motion: nothing moves until it is asked to
}

const (
	maxViewSide   = 4096
	maxViewPixels = 1920 * 1200
)

func (v View) valid() bool {
	return min(v.Width, v.Height) >= 16 && max(v.Width, v.Height) <= maxViewSide &&
		v.Width*v.Height <= maxViewPixels && v.Ratio >= 0.1 && v.Ratio <= 8
}

// An Action is something that a person, or the room's own script, has done.
// Places are in pixels of the last picture, and may lie outside it.
type Action struct {
	Kind  ActionKind `json:"kind"`
	Name  string     `json:"name"`
	Value string     `json:"value"`
	X     int        `json:"x"`
	Y     int        `json:"y"`
	Steps int        `json:"steps"`
	Data  []byte     `json:"-"`
	File  *Handed    `json:"-"`
}

// An ActionKind says which fields of an [Action] count.
type ActionKind string

// The kinds of action.
const (
	Press  ActionKind = "press"  // the Button called Name
	Open   ActionKind = "open"   // File, whose Data and title are also Data and Value, is for the File control called Name
	Feed   ActionKind = "feed"   // Name, Value and Data are from the room's own script
	Tap    ActionKind = "tap"    // at X,Y; not while the gesture is Drawing
	Down   ActionKind = "down"   // at X,Y, while the gesture is Drawing
	Drag   ActionKind = "drag"   // on to X,Y
	Up     ActionKind = "up"     // at X,Y
	Pan    ActionKind = "pan"    // look X farther right and Y farther down
	Zoom   ActionKind = "zoom"   // Steps closer, about X,Y
	Stride ActionKind = "stride" // X and Y are each -1, 0 or 1, while the gesture is Walking
)
