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
	"cmp"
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
	k             int64 // drifts from the line's base
	behind, ahead int64 // drifts to its neighbours; 0 for none
	next          int32 // the neighbour ahead
}

// link finds the cells that share a line.
func (o *Orbit) link() {
	o.links = make([]link, len(o.Cells))
	if o.Drift == (grid.Point{}) {
		return
	}
	// Each line's cells are chained in any order, and then sorted.
	o.bases = newPointSet(len(o.Cells))
	o.fronts = make([]int32, 0, cap(o.bases.points))
	for i, c := range o.Cells {
		base, k := o.line().Locate(c.At)
		line := o.bases.add(base)
		if line == len(o.fronts) {
			o.fronts = append(o.fronts, -1)
		}
		o.links[i], o.fronts[line] = link{k: k, next: o.fronts[line]}, int32(i)
		if !c.At.In(o.hull) {
			o.hull = o.hull.Union(grid.BoxAt(c.At))
		}
	}
	cells := make([]int32, 0, 32)
	for line, last := range o.fronts {
		for cells = cells[:0]; last >= 0; last = o.links[last].next {
			cells = append(cells, last)
		}
		slices.SortFunc(cells, func(a, b int32) int { return cmp.Compare(o.links[b].k, o.links[a].k) })
		o.fronts[line] = cells[0]
		for i, cell := range cells[1:] {
			front, rear := &o.links[cells[i]], &o.links[cell]
			rear.ahead, rear.next, front.behind = front.k-rear.k, cells[i], front.k-rear.k
		}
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
		untouched := o.links[i].ahead // periods for which the cell is read as it is now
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
			if periods := k - o.links[front].k; periods >= 0 && o.Cells[front].Before == 0 {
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
		for k := max(0, periods-max(1, o.links[i].behind)); k < periods; k++ {
			cells.Set(a.At.Add(c.At).Add(o.Drift.Mul(k)), c.After)
		}
	}
	a.At = a.At.Add(o.Drift.Mul(periods))
	w.Jump(periods*o.Period, a)
}
