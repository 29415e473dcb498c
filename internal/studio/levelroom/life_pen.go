package levelroom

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
func (m *lifeMode) point(a stage.Action) error {
	to := image.Pt(a.X, a.Y)
	from := to
	state := uint8(1)
	if m.tool == "erase" {
		state = 0
	}
	switch {
	case a.Kind == stage.Tap:
		if at, ok := m.cellAt(to); ok && m.history.state(at) != 0 {
			state = 0
		}
	case a.Kind == stage.Down:
		m.pen = pen{true, to}
	case m.pen.down && (a.Kind == stage.Drag || a.Kind == stage.Up):
		from = m.pen.at
		m.pen = pen{a.Kind == stage.Drag, to}
	default:
		return nil
	}
	if m.catchingUp() {
		return nil
	}
	step := m.history.now.Steps()
	done := map[grid.Point]bool{}
	d := to.Sub(from)
	parts := 1 + int(float64(max(d.X, -d.X, d.Y, -d.Y))/max(1, m.scale(m.host.View())(m.lens.zoom)/3))
	for i := range parts + 1 {
		at, ok := m.cellAt(from.Add(d.Mul(i).Div(parts)))
		if !ok || done[at] || m.history.state(at) == state {
			continue
		}
		if len(m.edits) >= mostEdits {
			return errors.New("no more cells can be drawn: clear them, or export them and open that file")
		}
		m.edits = slices.Insert(m.edits, len(editsUpTo(m.edits, step)), edit{step, at, state})
		m.spelt = ""
		done[at] = true
	}
	if !m.playing && len(done) > 0 {
		m.hold(step)
	}
	return nil
}
