package life

import (
	"context"
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A frame is a place in a pattern that moves with it, for comparing patterns wherever they are.
// Where the pattern is symmetric, the place is known only up to a multiple of the fold.
type frame struct {
	origin, fold grid.Point
	sides        grid.Point // of a torus; this and the fold are 0 along an axis that does not wrap
	shift        int64      // what going once round the rows adds to x
	liveGround   bool
}

// turn swaps x and y on a torus that is shifted along y, so that frames know only shifts along x.
func (w *World) turn(p grid.Point) grid.Point {
	if w.setup.Shift.Y != 0 {
		return grid.Point{X: p.Y, Y: p.X}
	}
	return grid.Point{X: p.X, Y: p.Y}
}

// place returns where a strip is from the origin, going down and perhaps round the torus.
func (f *frame) place(s strip) grid.Point {
	p := grid.Point{X: s.x - f.origin.X, Y: s.y - f.origin.Y}
	if p.Y < 0 {
		p.X, p.Y = p.X-f.shift, p.Y+f.sides.Y
	}
	return p
}

// wrap returns the same point for all that stand for one cell.
func (f *frame) wrap(p grid.Point) grid.Point {
	y := modulo(p.Y, f.sides.Y)
	if y != p.Y {
		p.X += (p.Y - y) / f.sides.Y * f.shift
	}
	return grid.Point{X: modulo(p.X, f.sides.X), Y: y}
}

// frame starts at the first cell along an endless axis. Round a torus there is no first, so it starts
// at the row, and then the column, from which their sums come first in dictionary order.
func (w *World) frame(ctx context.Context) (f frame, err error) {
	s := w.Setup()
	if s.Topology == Torus {
		f.sides = w.turn(s.Size)
		f.shift = (s.Shift.X + s.Shift.Y) % max(1, f.sides.X)
	}
	if f.sides.X+f.sides.Y > s.Memory/4 || w.on && w.Population() > s.Memory {
		return f, grid.ErrTooLarge
	}
	f.liveGround = s.Endless() && s.Rule.LiveGround(int64(w.phase()))
	switch {
	case s.Topology == Plane:
		for f.origin = range w.paintedWhile(ctx) {
			break
		}
	case s.Size.X == 0:
		f.origin.X = w.Bounds().Min.X
	case s.Size.Y == 0:
		f.origin.Y = w.Bounds().Min.Y
	}
	if f.sides.Y > 0 {
		rows, top := make([]uint32, f.sides.Y), -(f.sides.Y / 2)
		for s := range w.strips(ctx) {
			rows[s.y-top] += uint32(bits.OnesCount64(s.cells)) * uint32(s.state)
		}
		f.origin.Y, f.fold.Y = leastRotation(rows)
		f.origin.Y += top
	}
	if width := f.sides.X; width > 0 {
		// With no one row to start from, columns that are a shift apart cannot be told apart.
		for rest := modulo(f.shift, width); rest != 0 && f.fold.Y < f.sides.Y; {
			width, rest = rest, width%rest
		}
		columns := make([]uint32, width)
		for s := range w.strips(ctx) {
			for x, cells := f.place(s).X, s.cells; cells != 0; cells &= cells - 1 {
				columns[modulo(x+int64(bits.TrailingZeros64(cells)), width)] += uint32(s.state)
			}
		}
		f.origin.X, f.fold.X = leastRotation(columns)
	}
	return f, ctx.Err()
}

// leastRotation returns where to start a ring of numbers so that they come first in dictionary
// order, and how far apart such places are. Where two starts first differ, the greater is ruled
// out, and so are those up to the difference.
func leastRotation(ring []uint32) (start, period int64) {
	n := int64(len(ring))
	start, rival := 0, int64(1)
	for same := int64(0); rival < n; {
		a, b := ring[modulo(start+same, n)], ring[modulo(rival+same, n)]
		switch {
		case same == n:
			return start, rival - start
		case a == b:
			same++
		case a < b:
			rival, same = rival+same+1, 0
		default:
			start = max(rival, start+same+1)
			rival, same = start+1, 0
		}
	}
	return start, n
}

// modulo returns x as a number from 0 up to n, or as it is if n is 0.
func modulo(x, n int64) int64 {
	if n == 0 {
		return x
	}
	x += x >> 63 & n
	if uint64(x) < uint64(n) {
		return x
	}
	x %= n
	return x + x>>63&n
}

// A strip is some cells of one state, among the 64 from x in row y.
type strip struct {
	x, y  int64
	cells uint64
	state uint8
}

// strips is Painted, turned, and many cells at a time where that is easy. It is cut short if ctx ends.
func (w *World) strips(ctx context.Context) iter.Seq[strip] {
	return func(yield func(strip) bool) {
		var seen uint16
		if w.on && w.memo.Bits() {
			for at, row := range w.memo.Rows(everywhere) {
				s := strip{at.X, at.Y, uint64(binary.LittleEndian.Uint16(row)), 1}
				if seen++; seen == 0 && ctx.Err() != nil || !yield(s) {
					return
				}
			}
			return
		}
		if w.on || w.setup.Rule.States > 2 || w.setup.Shift.Y != 0 {
			for p, state := range w.Painted() {
				p = w.turn(p)
				if seen++; seen == 0 && ctx.Err() != nil || !yield(strip{p.X, p.Y, 1, state}) {
					return
				}
			}
			return
		}
		for word := range w.cells.words(everywhere) {
			s := strip{word.at.X, word.at.Y, word.painted(), 1}
			if seen++; seen == 0 && ctx.Err() != nil || s.cells != 0 && !yield(s) {
				return
			}
		}
	}
}

// paintedWhile is strips, a cell at a time.
func (w *World) paintedWhile(ctx context.Context) iter.Seq2[grid.Point, uint8] {
	return func(yield func(grid.Point, uint8) bool) {
		for s := range w.strips(ctx) {
			for cells := s.cells; cells != 0; cells &= cells - 1 {
				if !yield(grid.Point{X: s.x + int64(bits.TrailingZeros64(cells)), Y: s.y}, s.state) {
					return
				}
			}
		}
	}
}
