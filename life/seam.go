package life

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// Endless reports whether the world goes on for ever, either way or both.
func (s Setup) Endless() bool { return s.Topology == Plane || s.Size.X == 0 || s.Size.Y == 0 }

// A seamed gives any store the edges of a shifted torus, a tube or a strip.
//
// The store is larger than the world. Before a step, the cells that show across each joined edge are
// copied to the margin, and after it the margin is wiped. So between steps only the world has cells.
type seamed struct {
	store
	states int
	joins  []join
	margin []grid.Box
	marks  []mark // scratch
}

// A join says that some of the world's cells also show a distance away.
type join struct {
	from grid.Box
	by   grid.Point
}

// A mark is cells to be given a state, since a store may not change while its words are listed.
type mark struct {
	at    grid.Point // of bit 0
	cells uint64
	state uint8
}

func newSeamedWorld(s Setup) (*World, error) {
	if s.Shift != (grid.Point{}) && (s.Topology != Torus || s.Endless() || s.Shift.X != 0 && s.Shift.Y != 0) {
		return nil, errors.New("only one pair of a torus's edges can be shifted, and none of a tube's")
	}
	reach := int64(1)
	if s.Rule.Definition != nil {
		reach = int64(s.Rule.Definition.Range())
	}
	larger := s
	larger.Topology, larger.Size, larger.Shift = Field, s.Size.Add(grid.Point{X: 2 * reach, Y: 2 * reach}), grid.Point{}
	if s.Endless() {
		larger.Topology = Plane
	}
	w, err := New(larger)
	if err != nil {
		return nil, err
	}
	world := s.box(everywhere)
	// What is copied to the margin can give birth as far out again.
	cells := &seamed{store: w.cells, states: s.Rule.States, margin: marginOf(world, 2*reach)}
	if s.Topology == Torus {
		cells.joins = s.joins(world, reach)
	}
	return &World{setup: s, extent: s.box(w.extent), cells: cells}, nil
}

// box returns the world's cells, with any endless side as long as that of all.
func (s Setup) box(all grid.Box) grid.Box {
	box := grid.Centred(s.Size)
	if s.Size.X == 0 {
		box.Min.X, box.Max.X = all.Min.X, all.Max.X
	}
	if s.Size.Y == 0 {
		box.Min.Y, box.Max.Y = all.Min.Y, all.Max.Y
	}
	return box
}

func grown(box grid.Box, by int64) grid.Box {
	return grid.Box{Min: box.Min.Sub(grid.Point{X: by, Y: by}), Max: box.Max.Add(grid.Point{X: by, Y: by})}
}

// marginOf returns a box beyond each of a world's edges.
func marginOf(world grid.Box, width int64) []grid.Box {
	all := grown(world, width).Intersect(everywhere)
	west, east, north, south := all, all, all, all
	west.Max.X, east.Min.X = world.Min.X, world.Max.X
	north.Max.Y, south.Min.Y = world.Min.Y, world.Max.Y
	return slices.DeleteFunc([]grid.Box{west, east, north, south}, grid.Box.Empty)
}

// joins tiles the plane with copies of the world, and returns the parts of those that are within reach.
func (s Setup) joins(world grid.Box, reach int64) (joins []join) {
	// Copies lie in lines, along which they are a side apart. Each line is shifted from the last.
	along, across := grid.Point{X: 1}, grid.Point{Y: 1}
	length, breadth, shift := s.Size.X, s.Size.Y, s.Shift.X
	if s.Shift.Y != 0 {
		along, across, length, breadth, shift = across, along, breadth, length, s.Shift.Y
	}
	copies := func(side int64) int64 {
		if side == 0 {
			return 0
		}
		return reach/side + 2
	}
	for line := -copies(breadth); line <= copies(breadth); line++ {
		offset := -line * (shift % max(length, 1)) % max(length, 1)
		for i := -copies(length); i <= copies(length); i++ {
			by := across.Mul(line * breadth).Add(along.Mul(i*length + offset))
			from := grown(world, reach).Add(by.Mul(-1)).Intersect(world)
			if by != (grid.Point{}) && !from.Empty() {
				joins = append(joins, join{from, by})
			}
		}
	}
	return joins
}

func (s *seamed) clone() store {
	c := *s
	c.store, c.marks = s.store.clone(), nil
	return &c
}

func (s *seamed) advance(int64) (steps, work int64, err error) {
	for _, j := range s.joins {
		s.markCopies(j)
	}
	if err = s.paint(); err == nil {
		steps, work, err = s.store.advance(1)
	}
	for _, box := range s.margin {
		for w := range s.words(box) {
			if cells := w.painted() & w.span(box.Min.X, box.Max.X); cells != 0 {
				s.marks = append(s.marks, mark{at: w.at, cells: cells})
			}
		}
	}
	_ = s.paint() // words that have cells are there to open
	return steps, work, err
}

func (s *seamed) markCopies(j join) {
	for w := range s.words(j.from) {
		for cells := w.painted() & w.span(j.from.Min.X, j.from.Max.X); cells != 0; {
			m := mark{at: w.at.Add(j.by), cells: cells, state: 1}
			if s.states > 2 {
				m.cells, m.state = cells&-cells, w.state(bits.TrailingZeros64(cells), s.states)
			}
			s.marks, cells = append(s.marks, m), cells&^m.cells
		}
	}
}

// paint carries out the marks, each of which may lie across two words.
func (s *seamed) paint() error {
	marks := s.marks
	s.marks = marks[:0]
	for _, m := range marks {
		for m.cells != 0 {
			first := bits.TrailingZeros64(m.cells)
			m.at.X, m.cells = m.at.X+int64(first), m.cells>>first
			w, err := s.open(m.at)
			if err != nil {
				return err
			}
			bit := m.at.X - w.at.X
			w.set(m.cells<<bit, m.state, s.states)
			m.at.X, m.cells = w.at.X+64, m.cells>>(64-bit)
		}
	}
	return nil
}
