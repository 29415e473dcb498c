package life

import (
	"context"
	"iter"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// A frame is a place in a pattern that moves with it. Where the pattern is symmetric, the place is
// known only up to a multiple of the fold, which is 0 along an axis that does not wrap.
type frame struct {
	origin, fold grid.Point
	population   int64
	liveGround   bool
}

// Fingerprint returns a number that is the same for worlds that [World.Match], and seldom for others.
// The error is [grid.ErrTooLarge] if a byte for each live cell would not fit the memory.
func (w *World) Fingerprint(ctx context.Context) (uint64, error) {
	f, err := w.frame(ctx)
	if err != nil {
		return 0, err
	}
	sum := uint64(0)
	if f.liveGround {
		sum++
	}
	for p, state := range w.paintedWhile(ctx) {
		p = wrapped(p.Sub(f.origin), f.fold)
		sum += splitmix.Scramble(splitmix.Next(uint64(p.Y)) + uint64(p.X)<<8 + uint64(state))
	}
	return sum, ctx.Err()
}

// Match reports whether a later state of the world has the same cells, on the same ground, and how
// far they have moved. On a field they must stay in place. On a torus the drift is the shortest that fits.
func (w *World) Match(ctx context.Context, later *World) (drift grid.Point, ok bool, err error) {
	from, err := w.frame(ctx)
	if err != nil {
		return drift, false, err
	}
	to, err := later.frame(ctx)
	if err != nil || from.population != to.population || from.liveGround != to.liveGround || from.fold != to.fold {
		return drift, false, err
	}
	cells := grid.New(grid.Shape{})
	for p, state := range later.paintedWhile(ctx) {
		cells.Set(p, state)
	}
	sides, corner := w.wrappedSides(), w.Edges().Min
	fits := func(move grid.Point) bool {
		for p, state := range w.paintedWhile(ctx) {
			if cells.At(wrapped(p.Add(move).Sub(corner), sides).Add(corner)) != state {
				return false
			}
		}
		return true
	}
	length := func(p grid.Point) int64 { return max(p.X, -p.X) + max(p.Y, -p.Y) }
	by := to.origin.Sub(from.origin)
	for y := range moves(by.Y, from.fold.Y, sides.Y) {
		for x := range moves(by.X, from.fold.X, sides.X) {
			move := grid.Point{X: x, Y: y}
			if ok && length(move) >= length(drift) || ctx.Err() != nil {
				break
			}
			if fits(move) {
				drift, ok = move, true
			}
		}
	}
	return drift, ok, ctx.Err()
}

// moves yields, shortest first, the moves round a side that differ from one by a multiple of the fold.
func moves(one, fold, side int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if side == 0 {
			yield(one)
			return
		}
		ahead := modulo(one, fold)
		for back := ahead - fold; ahead-back <= side; {
			move := ahead
			if ahead <= -back {
				ahead += fold
			} else {
				move, back = back, back-fold
			}
			if !yield(move) {
				return
			}
		}
	}
}

// paintedWhile is Painted, cut short if ctx ends.
func (w *World) paintedWhile(ctx context.Context) iter.Seq2[grid.Point, uint8] {
	return func(yield func(grid.Point, uint8) bool) {
		var seen uint16
		for p, state := range w.Painted() {
			if seen++; seen == 0 && ctx.Err() != nil || !yield(p, state) {
				return
			}
		}
	}
}

// wrappedSides returns the world's size along the axes that wrap, and 0 along the others.
func (w *World) wrappedSides() grid.Point {
	if s := w.Setup(); s.Topology == Torus {
		return grid.Point{X: s.Size.X, Y: s.Size.Y}
	}
	return grid.Point{}
}

func wrapped(p, sides grid.Point) grid.Point {
	return grid.Point{X: modulo(p.X, sides.X), Y: modulo(p.Y, sides.Y)}
}

// modulo returns x as a number from 0 up to n, or as it is if n is 0.
func modulo(x, n int64) int64 {
	if n == 0 {
		return x
	}
	if x += x >> 63 & n; uint64(x) < uint64(n) {
		return x
	}
	x %= n
	return x + x>>63&n
}

// frame takes the corner of the bounds on the plane. A torus has no corner, so there it takes the
// column and the row from which their sums come first in dictionary order.
func (w *World) frame(ctx context.Context) (frame, error) {
	s, sides := w.Setup(), w.wrappedSides()
	f := frame{population: w.Population()}
	if f.population > s.Memory-4*(sides.X+sides.Y) {
		return f, grid.ErrTooLarge
	}
	switch s.Topology {
	case Plane:
		f.origin, f.liveGround = w.Bounds().Min, s.Rule.LiveGround(s.Generation&1+w.Steps()&1)
	case Torus:
		columns, rows := make([]uint32, sides.X), make([]uint32, sides.Y)
		for p, state := range w.paintedWhile(ctx) {
			p = wrapped(p, sides)
			columns[p.X] += uint32(state)
			rows[p.Y] += uint32(state)
		}
		f.origin.X, f.fold.X = leastRotation(columns)
		f.origin.Y, f.fold.Y = leastRotation(rows)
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
