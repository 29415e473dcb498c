package life

import (
	"context"
	"iter"
	"math/bits"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// A frame is a place in a pattern that moves with it. Where the pattern is symmetric, the place is
// known only up to a multiple of the fold, which is 0 along an axis that does not wrap.
type frame struct {
	origin, fold grid.Point
	liveGround   bool
}

// Fingerprint returns a number that is the same for worlds that [World.Match], and seldom for others.
// The error is [grid.ErrTooLarge] for a pattern that is too large to compare cell by cell.
func (w *World) Fingerprint(ctx context.Context) (uint64, error) {
	f, err := w.frame(ctx)
	if err != nil {
		return 0, err
	}
	sum := uint64(0)
	if f.liveGround {
		sum++
	}
	for s := range w.strips(ctx) {
		row := splitmix.Next(uint64(modulo(s.y-f.origin.Y, f.fold.Y))) + uint64(s.state)
		for cells := s.cells; cells != 0; cells &= cells - 1 {
			x := modulo(s.x+int64(bits.TrailingZeros64(cells))-f.origin.X, f.fold.X)
			sum += splitmix.Scramble(row + uint64(x)<<8)
		}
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
	if err != nil || w.Population() != later.Population() || from.liveGround != to.liveGround || from.fold != to.fold {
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

// A strip is some cells of one state, among the 64 from x in row y.
type strip struct {
	x, y  int64
	cells uint64
	state uint8
}

// strips is Painted, many cells at a time where that is easy. It is cut short if ctx ends.
func (w *World) strips(ctx context.Context) iter.Seq[strip] {
	return func(yield func(strip) bool) {
		var seen uint16
		if w.on || w.setup.Rule.States > 2 {
			for p, state := range w.Painted() {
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

// paintedWhile is Painted, cut short if ctx ends.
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

// frame takes the first cell on the plane. A torus has none, so there it takes the column and the
// row from which their sums come first in dictionary order.
func (w *World) frame(ctx context.Context) (f frame, err error) {
	s, sides := w.Setup(), w.wrappedSides()
	if 4*(sides.X+sides.Y) > s.Memory || w.on && w.Population() > s.Memory {
		return f, grid.ErrTooLarge
	}
	switch s.Topology {
	case Plane:
		f.liveGround = s.Rule.LiveGround(int64(w.phase()))
		for f.origin = range w.paintedWhile(ctx) {
			break
		}
	case Torus:
		f.origin = w.Edges().Min
		columns, rows := make([]uint32, sides.X), make([]uint32, sides.Y)
		for s := range w.strips(ctx) {
			rows[s.y-f.origin.Y] += uint32(bits.OnesCount64(s.cells)) * uint32(s.state)
			for cells := s.cells; cells != 0; cells &= cells - 1 {
				columns[s.x-f.origin.X+int64(bits.TrailingZeros64(cells))] += uint32(s.state)
			}
		}
		var first grid.Point
		first.X, f.fold.X = leastRotation(columns)
		first.Y, f.fold.Y = leastRotation(rows)
		f.origin = f.origin.Add(first)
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
