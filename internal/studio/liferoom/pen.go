package liferoom

import (
	"errors"
	"image"
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
)

type pen struct {
	down bool
	at   image.Point
}

// point flips the cell that is tapped, or paints those that are dragged over.
func (r *room) point(a stage.Action) error {
	to := image.Pt(a.X, a.Y)
	from := to
	state := uint8(1)
	if r.tool == "erase" {
		state = 0
	}
	switch {
	case a.Kind == stage.Tap:
		if at, ok := r.cellAt(to); ok && r.history.state(at) != 0 {
			state = 0
		}
	case a.Kind == stage.Down:
		r.pen = pen{true, to}
	case r.pen.down && (a.Kind == stage.Drag || a.Kind == stage.Up):
		from = r.pen.at
		r.pen = pen{a.Kind == stage.Drag, to}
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
		done[at] = true
	}
	if !r.playing && len(done) > 0 {
		r.hold(step)
	}
	return nil
}
