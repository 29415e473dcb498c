package stage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/words"
)

const (
	maxSteps     = 100
	maxKeptBytes = 192 << 20 // in files, beyond which the oldest steps go
)

// A History plays a room's changes as steps that can be undone. A step is the room's document before
// the change, and going back to it opens a new room on that document. So a room needs no undo of its
// own, and whatever changes its document is a step.
type History struct {
	Room

	open   func() Room // abandons the last room's work
	notify func(text string)
	now    List
	undo   []List
	redo   []List
	files  map[string]*Handed
	long   map[string]*Handed // by their text

	gesture  string // the control or the stroke whose changes join in one step
	recorded bool   // whether that step is the last in undo
	harmed   bool   // whether the gesture has lost something
}

// NewHistory returns one with no room yet: call [History.Start]. Notify tells the person what a change has lost.
func NewHistory(open func() Room, notify func(text string)) *History {
	return &History{open: open, notify: notify, files: map[string]*Handed{}, long: map[string]*Handed{}}
}

// Keep implements [Host].
func (h *History) Keep(title string, data []byte) *Handed {
	file := newHanded(words.Clip(title, 200), data)
	if h.files[file.ID] == nil {
		h.files[file.ID] = file
	}
	return h.files[file.ID]
}

// File implements [Host].
func (h *History) File(id string) *Handed { return h.files[id] }

// Lose implements [Host].
func (h *History) Lose(what string) {
	h.harmed = true
	h.notify("That removed " + what + ".")
}

// Move implements [Host].
func (h *History) Move(what string) { h.notify("That moved " + what + ".") }

// Steps returns how many can be taken back.
func (h *History) Steps() int { return len(h.undo) }

// CanRedo reports whether there is one to take again.
func (h *History) CanRedo() bool { return len(h.redo) > 0 }

// Start opens the room as it was saved, if it was. Then, as a step, it follows the link, unless that is nil.
// Its error names every setting that had to be left out.
func (h *History) Start(saved []byte, link List) error {
	now, loaded := h.load(saved)
	if link == nil {
		return errors.Join(loaded, h.restore(now, "your work's"))
	}
	h.now = now
	err := h.restore(link, ofLink)
	if len(now.lasting()) > 0 && !now.SameWork(h.now) {
		h.record(now)
		h.notify("The link has replaced your work that was on show.")
	}
	return errors.Join(loaded, err)
}

const ofLink = "the link's"

// restore opens a new room on a document, whose order does not matter.
func (h *History) restore(document List, whose string) (faults error) {
	notify := h.notify
	h.notify = func(string) {} // nothing of the person's is at stake
	h.Room = h.open()
	if reader, ok := h.Room.(LinkReader); ok && whose == ofLink {
		document = reader.ReadLink(document, h.now)
	}
	order := h.Order()
	place := func(s Setting) uint { return uint(slices.Index(order, s.Name)) } // an unknown name comes last
	byPlace := func(a, b Setting) int { return cmp.Compare(place(a), place(b)) }
	for _, s := range slices.SortedStableFunc(slices.Values(document), byPlace) {
		if err := h.Room.Set(s.Name, s.Value); err != nil {
			faults = errors.Join(faults, fmt.Errorf("%s %q is left out: %w", whose, words.Clip(s.Name, 30), err))
		}
	}
	if room, ok := h.Room.(Opener); ok {
		faults = errors.Join(faults, room.Opened())
	}
	h.notify, h.now = notify, h.document()
	h.gesture, h.recorded, h.harmed = "", false, false
	return faults
}

// document returns the room's. Values that are as they were share their memory with earlier steps.
func (h *History) document() List {
	document := slices.Clone(List(h.Settings()))
	for i, s := range document {
		if k := slices.Index(h.now, s); k >= 0 {
			document[i] = h.now[k]
		}
	}
	return document
}

func (h *History) record(before List) {
	h.undo = append(h.undo[max(0, len(h.undo)+1-maxSteps):], before)
	h.redo = nil
}

// The gestures that are no control's. Changes that come from a room's work or its script are unprompted.
const stroke, unprompted = "stroke", "unprompted"

// Settle makes a step of whatever has changed the document unasked, such as a result or a MIDI knob.
// It does nothing in the middle of a stroke.
func (h *History) Settle() {
	if h.gesture != stroke {
		h.settle(unprompted)
	}
}

// settle makes a step of any change since it was last called. Those of one gesture are one step.
func (h *History) settle(gesture string) {
	before := h.now
	h.now = h.document()
	if before.SameWork(h.now) {
		return
	}
	if gesture != h.gesture || !h.recorded {
		h.record(before)
	}
	h.gesture, h.recorded = gesture, true
	if lost := before.lost(h.now); lost != nil {
		h.Lose(words.List(lost, "and"))
	}
}

// begin ends any gesture, and starts another.
func (h *History) begin(gesture string) {
	if h.gesture == stroke {
		h.settle(stroke)
	}
	h.Settle()
	h.gesture, h.recorded, h.harmed = gesture, false, false
}

// Set changes a setting, as a step. Choosing what is already chosen does nothing.
func (h *History) Set(name, value string) error {
	h.begin("set " + name)
	return h.set(name, value)
}

// Slide is Set for each later value of a drag, or of text that is being typed. They are all one step,
// and what a value on the way has lost comes back.
func (h *History) Slide(name, value string) error {
	gesture := "set " + name
	if h.gesture != gesture {
		return h.Set(name, value)
	}
	if h.harmed && h.recorded {
		faults := h.Undo()
		h.notify("")
		return errors.Join(faults, h.Set(name, value))
	}
	return h.set(name, value)
}

func (h *History) set(name, value string) error {
	if c, ok := h.Panel().Control(name); ok && c.Value == value {
		return nil
	}
	defer h.settle(h.gesture)
	return h.Room.Set(name, value)
}

// Act does what the page asks, as a step. A stroke is one, from Down to Up.
func (h *History) Act(a Action) error {
	switch a.Kind {
	case Drag, Pan, Zoom, Stride, Feed:
		return h.Room.Act(a)
	case Down:
		h.begin(stroke)
		return h.Room.Act(a)
	case Up:
		if h.gesture != stroke {
			h.begin(stroke)
		}
	case Open:
		h.begin(string(Open))
		a.File = h.Keep(a.Value, a.Data)
	default:
		h.begin(string(a.Kind))
	}
	err := h.Room.Act(a)
	h.settle(h.gesture)
	h.gesture = ""
	return err
}

// Undo takes back the last step, if there is one.
func (h *History) Undo() error { return h.travel(&h.undo, &h.redo) }

// Redo takes again the last step that was undone, if nothing has changed since.
func (h *History) Redo() error { return h.travel(&h.redo, &h.undo) }

func (h *History) travel(from, to *[]List) error {
	h.begin("")
	if len(*from) == 0 {
		return nil
	}
	last := len(*from) - 1
	document := (*from)[last]
	*from, *to = (*from)[:last], append(*to, h.now)
	earlier := h.Room
	err := h.restore(document, "the step's")
	if heir, ok := h.Room.(Heir); ok {
		heir.Inherit(earlier)
	}
	return err
}

// Reset opens the room as it is at first, as a step.
func (h *History) Reset() error {
	h.begin("")
	before := h.now
	err := h.restore(nil, "")
	if !before.SameWork(h.now) {
		h.record(before)
		h.Lose("all your work in this room")
	}
	return err
}
