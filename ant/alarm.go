package ant

import (
	"slices"

	"github.com/formic-lab/formic/grid"
)

// trap is the least byte on which the kernels of a lone ant stop. Laid over a cell's colour for a
// while, it tells of the ant's arrival there, at no cost to other steps.
const trap = grid.Fence - 1

// mostProbes bounds the cells that are compared before an alarm rings.
const mostProbes = 32

// An alarm halts a world after any round that may be an ending: when an ant has come to the
// witness, or when the ants, and the cells of the probes, are as they were at the mark.
type alarm struct {
	witness *grid.Point // or nil
	mark    *World      // or nil
	probes  []probe
}

// A probe is a cell that has differed from the mark's, and so is likely to again.
type probe struct {
	at     grid.Point
	marked uint8
}

// learn makes a false alarm less likely to come again.
func (a *alarm) learn(w *World) (differs bool) {
	p, differs := w.cells.Difference(a.mark.cells)
	if differs {
		a.probes = slices.Insert(a.probes[:min(len(a.probes), mostProbes-1)], 0, probe{p, a.mark.cells.At(p)})
	}
	return differs
}

// A setAlarm is an alarm on a world's cursors, and lasts as long as they do.
type setAlarm struct {
	*alarm
	witnessAt grid.Cursor
	probed    [mostProbes]*uint8
	mask      uint8

	// These are for a lone ant.
	markAt  grid.Cursor
	markRow uint32
	hidden  [2]uint8 // the colours under the traps at the witness and the mark
}

// set returns nil if a is nil.
func (a *alarm) set(w *World) *setAlarm {
	if a == nil {
		return nil
	}
	s := &setAlarm{alarm: a, mask: w.forwards[0].colourMask()}
	if a.witness != nil {
		s.witnessAt = w.cells.Seek(*a.witness)
	}
	for i, p := range a.probes {
		s.probed[i] = cellAt(w.cells.Seek(p.at))
	}
	return s
}

func (s *setAlarm) probesAgree() bool {
	for i, p := range s.probes {
		if *s.probed[i]&s.mask != p.marked {
			return false
		}
	}
	return true
}

// ringsFor reports whether the round that a crowd has just taken may be an ending.
func (s *setAlarm) ringsFor(c *crowd, direction int64) bool {
	if s.witness != nil {
		for i := range c.walkers {
			if k := &c.walkers[i]; k.at.Index == s.witnessAt.Index && k.at.Chunk == s.witnessAt.Chunk {
				return true
			}
		}
	}
	if s.mark == nil || len(c.walkers) == 0 {
		return false
	}
	for i := range c.walkers {
		k := &c.walkers[i]
		marked, row := &s.mark.setup.Ants[k.ant], k.row
		if direction < 0 {
			row = k.m.mode(row).turnedRound
		}
		if c.cells.Where(k.at) != marked.At || row != k.m.Row(marked.State, marked.Heading) {
			return false
		}
	}
	return s.probesAgree()
}

// layTraps covers the witness, and the cell of the ant at the mark. That ant goes by m.
func (s *setAlarm) layTraps(w *World, m *Machine, ant int, mirrored bool) {
	if s.mark != nil && s.mark.setup.Ants[ant].Away == Present {
		a := s.mark.setup.Ants[ant]
		if mirrored {
			w.turnBack(&a)
		}
		s.markAt, s.markRow = w.cells.Seek(a.At), m.Row(a.State, a.Heading)
	}
	s.swapTraps(func(cell, hidden *uint8) {
		*hidden, *cell = *cell, trap
		for i := range s.probes {
			if s.probed[i] == cell {
				s.probed[i] = hidden
			}
		}
	})
}

func (s *setAlarm) liftTraps() { s.swapTraps(func(cell, hidden *uint8) { *cell = *hidden }) }

func (s *setAlarm) swapTraps(swap func(cell, hidden *uint8)) {
	if s.witnessAt.Chunk != nil {
		swap(cellAt(s.witnessAt), &s.hidden[0])
	}
	if s.markAt.Chunk != nil && s.markAt != s.witnessAt {
		swap(cellAt(s.markAt), &s.hidden[1])
	}
}

// under returns the colour under the trap at a cursor, or nil if there is none.
func (s *setAlarm) under(at grid.Cursor) *uint8 {
	switch {
	case s == nil:
		return nil
	case at == s.witnessAt:
		return &s.hidden[0]
	case at == s.markAt:
		return &s.hidden[1]
	}
	return nil
}

// ringsAt reports whether a lone ant's arrival may be an ending.
func (s *setAlarm) ringsAt(at grid.Cursor, row uint32) bool {
	return at == s.witnessAt || at == s.markAt && row == s.markRow && s.probesAgree()
}
