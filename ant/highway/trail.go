package highway

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"sort"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A watch keeps some worlds of the past, so that any moment since is a short walk away. They
// hold only the cells near the ant and ahead of it, which is all that it needs while it keeps on.

// legsInAge is about how many worlds are kept each time that the age doubles, once strides are at their longest.
const legsInAge = 16

type trailState struct {
	Depth        int64      // of the cells behind the ant that are remembered
	Home         grid.Point // where the watch began
	Known        grid.Box   // outside which cells are forgotten
	Legs         []leg
	ForgottenSum uint64 // the part of the cells' sum that the watched world has lost
}

// A leg is the time from one kept world to the next.
type leg struct {
	From  int64
	Hull  grid.Box // that holds the ant
	Loose bool     // the hull has yet to be worked out
}

// cover notes where the ant has been, and reports whether it is all remembered.
func (t *Watch) cover(touched grid.Box) bool {
	if last := len(t.Legs) - 1; last >= 0 {
		t.Legs[last].Hull = t.Legs[last].Hull.Union(touched)
	}
	return touched.Within(t.Known)
}

// endStride forgets what lies far behind the ant, and keeps the world if it must or it is time to.
func (t *Watch) endStride(w *ant.World, must bool) {
	t.Known = t.narrowed(t.Known, w)
	last := len(t.Legs) - 1
	if must || last >= 0 && t.Clock-t.Legs[last].From >= max((t.Clock-t.Born)/legsInAge, 4*longestStride) {
		t.keep(w, t.Known, false)
	}
}

// Forget blanks the cells of the watched world that lie far behind the ant, and returns how many
// were painted. If the ant turns back to them, the watch is [Lost], and so is the world.
func (t *Watch) Forget(w *ant.World) (painted int64) {
	cells := w.Cells()
	sum, painted := cells.Sum(), cells.Population()
	cells.Crop(t.Known)
	t.ForgottenSum += sum - cells.Sum()
	return painted - cells.Population()
}

// narrowed returns known without what lies far behind the ant of w.
func (t *Watch) narrowed(known grid.Box, w *ant.World) grid.Box {
	narrow := func(at, home int64, least, past *int64) {
		if at-home > t.Depth {
			*least = max(*least, at-t.Depth)
		} else if home-at > t.Depth {
			*past = min(*past, at+t.Depth)
		}
	}
	at := w.Ant(0).At
	narrow(at.X, t.Home.X, &known.Min.X, &known.Max.X)
	narrow(at.Y, t.Home.Y, &known.Min.Y, &known.Max.Y)
	narrow(at.Z, t.Home.Z, &known.Min.Z, &known.Max.Z)
	return known
}

// keep starts a leg with a copy of the known cells of w.
func (t *Watch) keep(w *ant.World, known grid.Box, loose bool) {
	i := t.legAt(w.Steps()) + 1
	if i > 0 && t.Legs[i-1].From == w.Steps() {
		return
	}
	kept := w.Clone()
	if known != w.Cells().Shape().Extent() {
		kept.Cells().Crop(known)
		kept.Cells().Compact()
	}
	t.past, t.Legs = slices.Insert(t.past, i, kept), slices.Insert(t.Legs, i, leg{From: w.Steps(), Loose: loose})
}

// remembers reports whether no cell of a road is forgotten in the worlds at its ends.
func (t *Watch) remembers(r *Road) bool {
	if t.ForCycle() {
		return true
	}
	all, next := t.past[0].Cells().Shape().Extent(), r.Hull.Add(r.Drift)
	cut := func(drift, least, past, allLeast, allPast int64) bool {
		return drift < 0 && least != allLeast || drift > 0 && past != allPast
	}
	return next.Within(t.Known) &&
		!cut(r.Drift.X, t.Known.Min.X, t.Known.Max.X, all.Min.X, all.Max.X) &&
		!cut(r.Drift.Y, t.Known.Min.Y, t.Known.Max.Y, all.Min.Y, all.Max.Y) &&
		!cut(r.Drift.Z, t.Known.Min.Z, t.Known.Max.Z, all.Min.Z, all.Max.Z)
}

// legAt returns the leg in which a clock reading falls, or -1.
func (t *Watch) legAt(clock int64) int {
	return sort.Search(len(t.Legs), func(i int) bool { return t.Legs[i].From > clock }) - 1
}

// hull returns the hulls of the legs from one clock reading to another, as one box.
func (t *Watch) hull(from, to int64) (hull grid.Box) {
	for _, l := range t.Legs[t.legAt(from) : t.legAt(to-1)+1] {
		hull = hull.Union(l.Hull)
	}
	return hull
}

// Encode writes the watch.
func (t *Watch) Encode(out io.Writer) error {
	err := ant.EncodeFields(out, t.watchState)
	for _, w := range t.past {
		if err == nil {
			err = w.Encode(out)
		}
	}
	return err
}

// DecodeWatch reads what [Watch.Encode] wrote. Each of its worlds may take that much memory.
func DecodeWatch(in *bufio.Reader, memory int64) (*Watch, error) {
	t := &Watch{}
	if err := ant.DecodeFields(in, &t.watchState); err != nil {
		return nil, err
	}
	if t.opening() < 1 || int64(len(t.Openings)) != t.opening() || int64(len(t.Samples)) != t.Stride/t.opening() ||
		t.Prints == nil || !slices.IsSorted([]int64{t.Born, t.Marked, t.Opened, t.Clock, t.Opened + t.Stride}) {
		return nil, errors.New("the watch for a highway makes no sense")
	}
	for hash, clock := range t.Prints {
		t.store(hash, clock)
	}
	for range t.Legs {
		w, err := ant.DecodeWorld(in, memory)
		if err != nil {
			return nil, err
		}
		t.past = append(t.past, w)
	}
	return t, nil
}
