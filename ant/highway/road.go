package highway

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A Road is a highway or a cycle that is proved by two worlds a period apart, and so takes no
// room for its steps.
//
// Let the ant stay within a box for the period, and let R be that box with all its copies at
// multiples of the drift. If the later world is on R+drift what the earlier was on R, with the
// ant in the same mode, then the next period repeats this one, and leaves the same true again.
type Road struct {
	From   int64 // the clock reading of the earlier world
	Period int64 // after which the state too recurs; it need not be the least
	Drift  grid.Point
	Hull   grid.Box // that holds the ant for that period
}

// holds reports whether the worlds at the period's two ends prove the road.
func (r *Road) holds(early, late *ant.World) bool {
	if r.Drift == (grid.Point{}) {
		return alikeIn(early, late, r.Hull)
	}
	onRoad := func(box grid.Box) bool {
		first, last := grid.Line{Step: r.Drift}.Overlaps(r.Hull, box, Forever)
		return first <= last
	}
	// The last painted cell ahead has no like beyond it, but there may be too many to get that far.
	blank := true
	ahead := func(box grid.Box) bool { return blank && !box.Within(r.Hull) && onRoad(box) }
	early.Cells().Search(r.Drift, ahead, func(p grid.Point, _ uint8) { blank = blank && !ahead(grid.BoxAt(p)) })
	return blank && alike(early, late, onRoad)
}

// alikeIn reports whether two ants are in one mode, and b has about it the cells that a has in box.
// If so, they take the same steps for as long as a stays there.
func alikeIn(a, b *ant.World, box grid.Box) bool {
	if box == a.Cells().Shape().Extent() {
		return a.SameState(b)
	}
	return alike(a, b, func(other grid.Box) bool { return !other.Intersect(box).Empty() })
}

// alike compares the cells in a region of a's world, which meets says whether a box meets.
func alike(a, b *ant.World, meets func(grid.Box) bool) bool {
	antA, antB := a.Ant(0), b.Ant(0)
	same := antA.State == antB.State && antA.Heading == antB.Heading
	shift := antB.At.Sub(antA.At)
	unmatched := int64(0)
	a.Cells().Search(shift, func(box grid.Box) bool { return same && meets(box) }, func(p grid.Point, colour uint8) {
		if same && meets(grid.BoxAt(p)) {
			same = b.Cells().At(p.Add(shift)) == colour
			unmatched--
		}
	})
	back := shift.Mul(-1)
	near := func(box grid.Box) bool { return same && unmatched <= 0 && meets(box.Add(back)) }
	b.Cells().Search(shift, near, func(p grid.Point, _ uint8) {
		if near(grid.BoxAt(p)) {
			unmatched++
		}
	})
	return same && unmatched == 0
}

// Leap takes w through that many periods, in a time that follows their logarithm. Its clock must be
// one or more whole periods past From. If stop says so, or the cells would outgrow their memory, it
// reports false and changes nothing.
func (r *Road) Leap(w *ant.World, periods int64, stop func() bool) bool {
	a := w.Ant(0)
	if r.Drift != (grid.Point{}) {
		// Each period leaves its hull as the last one left its own.
		last := r.Hull.Add(r.Drift.Mul((w.Steps()-r.From)/r.Period - 1))
		if !w.Cells().Stamp(last, grid.Line{Step: r.Drift}, periods, stop) {
			return false
		}
	}
	a.At = a.At.Add(r.Drift.Mul(periods))
	w.Jump(periods*r.Period, a)
	return true
}
