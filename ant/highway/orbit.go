// Package highway finds and proves the periodic paths of a lone ant on the plane.
//
// Suppose that in one period the ant reads the cells F, and ends in the mode that
// it began in, moved by a drift d. The next period repeats it exactly if it finds
// the same colours at F+d, and so on. Cell f of F, k periods on, was either last
// painted j periods earlier as cell f+j·d of F, for the least such j, or has not
// been touched since now. So two finite checks decide every period to come: what
// F+j·d is left as must be what F needs, and the cells that the ant has yet to
// reach must hold it already. For those at the front, with no such j, that means
// that no painted cell lies on their line, however far ahead.
package highway

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// Forever is the reach of an orbit that never ends.
const Forever = math.MaxInt64

// An Orbit is one period of a path that may repeat. With no drift it is a cycle,
// and otherwise a highway.
type Orbit struct {
	Period  int64
	Drift   grid.Point
	Heading ant.Heading // at the start and the end
	State   uint8
	Cells   []Cell // in the order in which they are first read

	links  []link   // for each cell
	bases  pointSet // of the lines on which the cells lie
	fronts []int32  // the foremost cell of each line
	hull   grid.Box
}

// A Cell is one that a period reads.
type Cell struct {
	At            grid.Point // from where the period starts
	Before, After uint8
}

// A link is a cell's place on its line.
type link struct {
	line, k       int32 // it is k drifts from the line's base
	behind, ahead int32 // drifts to its neighbours; 0 for none
	next          int32 // the neighbour ahead
}

// link finds the cells that share a line.
func (o *Orbit) link() {
	o.links = make([]link, len(o.Cells))
	if o.Drift == (grid.Point{}) {
		return
	}
	o.bases = newPointSet(len(o.Cells))
	rearFirst := make([]int64, len(o.Cells)) // k above the cell's number
	for i, c := range o.Cells {
		base, k := o.line().Locate(c.At)
		o.links[i] = link{line: int32(o.bases.add(base)), k: int32(k)}
		rearFirst[i], o.hull = k<<32|int64(i), o.hull.Union(grid.BoxAt(c.At))
	}
	slices.Sort(rearFirst)
	o.fronts = slices.Repeat([]int32{-1}, len(o.bases.points))
	for _, key := range rearFirst {
		cell := int32(key)
		l := &o.links[cell]
		if front := o.fronts[l.line]; front >= 0 {
			rear := &o.links[front]
			l.behind = l.k - rear.k
			rear.ahead, rear.next = l.behind, cell
		}
		o.fronts[l.line] = cell
	}
}

func (o *Orbit) line() grid.Line { return grid.Line{Step: o.Drift} }

// paintedLookAhead bounds the periods for which an orbit that needs painted cells
// ahead is followed. It is never forever, since those run out.
const paintedLookAhead = 16

// Reach returns a number of periods for which the ant of w is sure to follow the
// orbit. It is [Forever] exactly if the ant never leaves it.
func (o *Orbit) Reach(w *ant.World) int64 {
	a, cells := w.Ant(0), w.Cells()
	if a.Heading != o.Heading || a.State != o.State {
		return 0
	}
	reach := int64(Forever)
	for i, c := range o.Cells {
		untouched := int64(o.links[i].ahead) // periods for which the cell is read as it is now
		switch {
		case o.Drift == grid.Point{}:
			if untouched = 1; c.After != c.Before {
				reach = min(reach, 1)
			}
		case untouched > 0 && o.Cells[o.links[i].next].After != c.Before:
			reach = min(reach, untouched)
		case untouched == 0 && c.Before != 0:
			untouched, reach = paintedLookAhead, min(reach, paintedLookAhead)
		}
		for k := range min(untouched, reach) {
			if cells.At(a.At.Add(c.At).Add(o.Drift.Mul(k))) != c.Before {
				reach = k
				break
			}
		}
		if reach == 0 {
			return 0
		}
	}
	if o.Drift == (grid.Point{}) {
		return reach
	}
	return o.clearRoad(cells, a.At, reach)
}

// clearRoad returns the periods, up to reach, before a front cell that should be
// blank is not.
func (o *Orbit) clearRoad(cells *grid.Grid, from grid.Point, reach int64) int64 {
	line, hull := o.line(), o.hull.Add(from)
	cells.Search(o.Drift, func(box grid.Box) bool {
		first, last := line.Overlaps(hull, box, reach)
		return first <= last
	}, func(p grid.Point, _ uint8) {
		base, k := line.Locate(p.Sub(from))
		if i := o.bases.find(base); i >= 0 {
			front := o.fronts[i]
			if periods := k - int64(o.links[front].k); periods >= 0 && o.Cells[front].Before == 0 {
				reach = min(reach, periods)
			}
		}
	})
	return reach
}

// Leap takes w through that many periods, from 1 up to their [Orbit.Reach], in a
// time that follows their logarithm.
func (o *Orbit) Leap(w *ant.World, periods int64) {
	a, cells := w.Ant(0), w.Cells()
	if o.Drift != (grid.Point{}) {
		// The rearmost cell of each line has the last word on it, and so makes the trail.
		trail := grid.Map{}
		for i, c := range o.Cells {
			if o.links[i].behind == 0 {
				trail[a.At.Add(c.At)] = c.After
			}
		}
		cells.Repeat(trail, o.line(), periods)
	}
	// The others have it only until the cell behind them catches up.
	for i, c := range o.Cells {
		for k := max(0, periods-int64(max(1, o.links[i].behind))); k < periods; k++ {
			cells.Set(a.At.Add(c.At).Add(o.Drift.Mul(k)), c.After)
		}
	}
	a.At = a.At.Add(o.Drift.Mul(periods))
	w.Jump(periods*o.Period, a)
}
