package liferoom

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

type pen struct {
	down  bool
	at    image.Point
	state int // to paint; 0 for the rule's usual one
}

// wire is Wireworld's state that is drawn most.
const wire = 3

// ink returns the state that the pen paints.
func (r *room) ink() int {
	if r.pen.state == 0 && r.Rule == wireworld() {
		return min(wire, r.states()-1)
	}
	return kit.Clamp(r.pen.state, 1, r.states()-1)
}

// inkControls returns the choice of a state, if the rule has one and the pen is in hand.
func (r *room) inkControls() []stage.Control {
	switch states := r.states(); {
	case states == 2 || r.tool != "paint":
		return nil
	case r.Rule == wireworld() && states == wire+1:
		c := stage.Segments.Of("state", "State", fmt.Sprint(r.ink()), stage.Choices("3", "1", "2")...)
		return []stage.Control{c.Relabelled("Wire", "Head", "Tail")}
	default:
		return []stage.Control{stage.Whole("state", "State", r.ink(), 1, states-1)}
	}
}

// point flips the cell that is tapped, or paints those that are dragged over.
func (r *room) point(a stage.Action) error {
	to := image.Pt(a.X, a.Y)
	from := to
	state := uint8(r.ink())
	if r.tool == "erase" {
		state = 0
	}
	switch {
	case a.Kind == stage.Tap:
		if at, ok := r.cellAt(to); ok && r.history.state(at) != 0 {
			state = 0
		}
	case a.Kind == stage.Down:
		r.pen.down, r.pen.at = true, to
	case r.pen.down && (a.Kind == stage.Drag || a.Kind == stage.Up):
		from = r.pen.at
		r.pen.down, r.pen.at = a.Kind == stage.Drag, to
	default:
		return nil
	}
	if r.catchingUp() {
		return nil
	}
	step := r.history.now.Steps()
	done := map[grid.Point]bool{}
	d := to.Sub(from)
	parts := 1 + int(float64(max(d.X, -d.X, d.Y, -d.Y))/max(1, r.scale(r.host.View())(r.lens.Zoom)/3))
	for i := range parts + 1 {
		at, ok := r.cellAt(from.Add(d.Mul(i).Div(parts)))
		if !ok || done[at] || r.history.state(at) == state {
			continue
		}
		if len(r.edits) >= mostEdits {
			return errors.New("no more cells can be drawn: clear them, or export them and open that file")
		}
		r.edits = slices.Insert(r.edits, len(editsUpTo(r.edits, step)), edit{step, at, state})
		r.spelt = ""
		r.forgetAnswer()
		done[at] = true
	}
	if !r.playing && len(done) > 0 {
		r.hold(step)
	}
	return nil
}
