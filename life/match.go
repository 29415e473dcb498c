package life

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// Fingerprint returns a number that is the same for worlds that [World.Match], and seldom for others.
// The error is [grid.ErrTooLarge] for a world with edges that is too large to compare cell by cell.
func (w *World) Fingerprint(ctx context.Context) (uint64, error) {
	if w.setup.Topology == Plane && w.Population() >= manyCells {
		return treePrint(w.Tree(), w.Bounds().Min), ctx.Err()
	}
	f, err := w.frame(ctx)
	if err != nil {
		return 0, err
	}
	var sum wideSum
	if f.liveGround {
		sum.low++
	}
	for s := range w.strips(ctx) {
		sum = f.add(sum, &s)
	}
	return sum.low ^ splitmix.Scramble(sum.high), ctx.Err()
}

type wideSum struct{ high, low uint64 }

func (s wideSum) plus(a, b uint64) wideSum {
	high, low := bits.Mul64(a, b)
	low, carry := bits.Add64(s.low, low, 0)
	return wideSum{s.high + high + carry, low}
}

// add adds each cell's bit times a key for its word in the frame, so it does not matter how
// the cells are grouped into strips.
func (f *frame) add(sum wideSum, s *strip) wideSum {
	width := cmp.Or(f.fold.X, math.MaxInt64)
	var row uint64
	var x int64
	for i, cells := range s.words {
		if i == 0 || s.down {
			across, down := f.place(s.at(i))
			x, row = modulo(across, f.fold.X), splitmix.Next(uint64(modulo(down, f.fold.Y)))+uint64(s.layer)
		}
		if x <= width-64 {
			if cells != 0 {
				key := row + uint64(x&^63)
				sum = sum.plus(cells<<(x&63), splitmix.Scramble(key))
				sum = sum.plus(cells>>1>>(^x&63), splitmix.Scramble(key+64))
			}
			x += 64
			continue
		}
		for at := x; cells != 0; { // the word goes round the fold
			at = modulo(at, width)
			n := min(64-at&63, width-at)
			sum = sum.plus(cells&(1<<n-1)<<(at&63), splitmix.Scramble(row+uint64(at&^63)))
			cells >>= n
			at += n
		}
		x = modulo(x+64, width)
	}
	return sum
}

// Match reports whether a later state of the world has the same cells, on the same ground, and how far
// they have moved. They may not move towards a dead edge. Round a torus, the drift is the shortest
// that fits and is at most half of each side.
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
		cells.Set(from.wrap(p), state)
	}
	fits := func(move grid.Point) bool {
		for p, state := range w.paintedWhile(ctx) {
			if cells.At(from.wrap(p.Add(move))) != state {
				return false
			}
		}
		return true
	}
	length := func(p grid.Point) int64 { return max(p.X, -p.X) + max(p.Y, -p.Y) }
	by := to.origin.Sub(from.origin)
	for y := range moves(by.Y, from.fold.Y, from.sides.Y) {
		turns := (y - by.Y) / max(1, from.sides.Y)
		for x := range moves(by.X-turns*from.shift, from.fold.X, from.sides.X) {
			move := grid.Point{X: x, Y: y}
			if ok && length(move) >= length(drift) || ctx.Err() != nil {
				break
			}
			if fits(move) {
				drift, ok = move, true
			}
		}
	}
	return w.turn(drift), ok, ctx.Err()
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
