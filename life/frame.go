package life

import (
	"context"
	"iter"
	"math/bits"
	"slices"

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

// place returns where a cell is from the origin, going down and perhaps round the torus.
func (f *frame) place(x, y int64) (across, down int64) {
	x, y = x-f.origin.X, y-f.origin.Y
	if y < 0 {
		return x - f.shift, y + f.sides.Y
	}
	return x, y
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
	rows, top := make([]uint32, f.sides.Y), -(f.sides.Y / 2)
	if len(rows) > 0 {
		for s := range w.strips(ctx) {
			for _, cells := range s.words {
				rows[s.y-top] += uint32(bits.OnesCount64(cells)) << s.layer
			}
		}
		f.origin.Y, f.fold.Y = leastRotation(rows)
		f.origin.Y += top
	}
	if width := f.sides.X; width > 0 {
		// With no one row to start from, columns that are a shift apart cannot be told apart.
		for rest := modulo(f.shift, width); rest != 0 && f.fold.Y < f.sides.Y; {
			width, rest = rest, width%rest
		}
		// The fullest rows move with the pattern, and are nearly always enough to tell the columns apart.
		var x int64
		if len(rows) > 0 {
			most := slices.Max(rows)
			x, f.fold.X = leastRotation(w.columnSums(ctx, &f, width, func(y int64) bool { return rows[y-top] == most }))
		}
		if f.fold.X < width {
			x, f.fold.X = leastRotation(w.columnSums(ctx, &f, width, func(int64) bool { return true }))
		}
		f.origin.X = x
	}
	return f, ctx.Err()
}

// columnSums adds up the cells of some rows in each column, modulo a width.
func (w *World) columnSums(ctx context.Context, f *frame, width int64, counts func(y int64) bool) []uint32 {
	sums := make([]uint32, width)
	for s := range w.strips(ctx) {
		if !counts(s.y) {
			continue
		}
		for i, cells := range s.words {
			for x, _ := f.place(s.at(i)); cells != 0; cells &= cells - 1 {
				sums[modulo(x+int64(bits.TrailingZeros64(cells)), width)] += 1 << s.layer
			}
		}
	}
	return sums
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

// paintedWhile is Painted, turned. It is cut short if ctx ends.
func (w *World) paintedWhile(ctx context.Context) iter.Seq2[grid.Point, uint8] {
	return func(yield func(grid.Point, uint8) bool) {
		var seen uint16
		for p, state := range w.Painted() {
			if seen++; seen == 0 && ctx.Err() != nil || !yield(w.turn(p), state) {
				return
			}
		}
	}
}
