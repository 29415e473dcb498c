package ant

import (
	"errors"

	"github.com/formic-lab/formic/grid"
)

// walkAlone takes up to n steps of an ant that has the world to itself, which may be mirrored. It stops
// early if the ant leaves, the cells need tidying or the alarm rings.
func (w *World) walkAlone(ant int, n int64, mirrored bool, by watchers) Stop {
	a, m, g := &w.setup.Ants[ant], by.record.machine(w.forwards[ant], ant), w.cells
	at, row := g.Seek(a.At), m.Row(a.State, a.Heading)
	alarm := by.alarm.set(w)
	if alarm != nil {
		alarm.layTraps(w, m, ant, mirrored)
		defer alarm.liftTraps()
	}
	left, rung, strides := n, false, m.stridesFor(n)
	for open := true; open && left > 0 && !rung; {
		switch colour := alarm.under(at); {
		case colour != nil:
			// The true ant comes to a cell as its mirror leaves it.
			rung = at == alarm.witnessAt
			e := m.Table[row+uint32(*colour)]
			*colour, at.Index, row, left = e.Colour, at.Index+int(e.Offset), e.Row, left-1
		case m.zigzag != nil && left >= zigzagBatch:
			z := zigzagWalk{at.Chunk, at.Index, Heading(row >> m.rowBits), left}
			zigzag(m.zigzag, &z)
			at, row, left = grid.Cursor{Chunk: z.chunk, Index: z.index}, m.Row(0, z.heading), z.steps
		case strides != nil:
			s := strideWalk{at.Chunk, at.Index, &strides[row>>m.rowBits], left}
			walkStrides(&s, 1<<m.rowBits)
			at, row, left = grid.Cursor{Chunk: s.chunk, Index: s.index}, s.mode.row, s.steps
		default:
			at.Index, row, left = walk(m.Table, at.Chunk.Cells, at.Index, row, left)
		}
		if *cellAt(at) == grid.Fence {
			at, row, open = w.cross(m, at, row)
		}
		rung = rung || alarm != nil && alarm.ringsAt(at, row)
		if g.Untidy() {
			break
		}
	}
	w.setup.Steps += n - left
	w.settle(a, m, at, row)
	if rung {
		return Halted
	}
	return Done
}

// cross takes an ant that may be on a fence to its next cell. It reports false,
// and leaves the ant outside, at an open edge.
func (w *World) cross(m *Machine, at grid.Cursor, row uint32) (grid.Cursor, uint32, bool) {
	at, open := w.cells.Cross(at)
	if !open && w.setup.Topology == Walls {
		row = m.mode(row).turnedRound
		at.Index += m.mode(row).offset
		open = true
	}
	return at, row, open
}

// settle stores an ant's place and mode. Outside the world it is gone.
func (w *World) settle(a *Ant, m *Machine, at grid.Cursor, row uint32) {
	a.At = w.cells.Where(at)
	a.State, a.Heading = m.Mode(row)
	if !a.At.In(w.cells.Shape().Extent()) {
		a.Away, a.Since = Gone, w.setup.Steps
	}
}

// Mirror turns a world of one ant into its reverse, in which stepping forwards
// undoes steps and the clock reads the negative. A second call turns it back.
// This lets an engine that only runs forwards go both ways.
//
// An ant that turns round and moves is on the cell that it last painted, and
// from there the inverse rule retraces its steps.
func (w *World) Mirror() error {
	if len(w.setup.Ants) > 1 || !w.active(&w.setup.Ants[0], -1) {
		return errors.New("only a lone ant with a step behind it has a mirror")
	}
	err := w.Reversible()
	if err == nil {
		w.mirror()
	}
	return err
}

func (w *World) mirror() {
	a := &w.setup.Ants[0]
	w.forwards, w.back, w.setup.Steps = w.back, w.forwards, -w.setup.Steps
	a.Rule, a.Away, a.Since = w.forwards[0].rule, Present, 0
	w.turnBack(a)
}

// turnBack turns an ant round and moves it. At a wall it would turn round a second time, and stay.
func (w *World) turnBack(a *Ant) {
	if behind, open := w.behind(a); open {
		a.At, a.Heading = behind, a.Heading.Turned(w.Lattice(), About)
	}
}

func (w *World) behind(a *Ant) (cell grid.Point, open bool) {
	return w.cells.Shape().Enter(w.setup.lastCell(*a))
}
