package highway

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// What follows is for those who trace several ants, and so make their own symbols.

// FinalPeriod returns the least period of the longest ending of trace that holds two periods, or 0.
func FinalPeriod(trace []Symbol) int { return finalPeriod(trace) }

// Lasts reports whether a period that reads those cells of w and moves by drift will find them again
// for ever, if nothing else paints them. Their places count from the first ant.
func Lasts(w *ant.World, cells []Cell, drift grid.Point) bool {
	o := &Orbit{Drift: drift, Heading: w.Ant(0).Heading, State: w.Ant(0).State, Cells: cells}
	o.link()
	return o.Reach(w) == Forever
}
