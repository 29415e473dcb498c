package leap

import (
	"context"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

const (
	firstDepth = 1 << 12 // of the cells behind the ant that a watch remembers
	// fewestPeriods is about what a leap along a road costs.
	fewestPeriods = 32
)

// A traveller is the memo for an ant that keeps on in one direction, with no short period. It goes
// by tiles and watches for a long period, and leaps once that is proved.
type traveller struct {
	seen   grid.Point // the ant's place when it was last asked about
	seenAt int64      // on the clock
	taken  int64      // steps
	depth  int64

	walker highway.Walker
	watch  *highway.Watch
	road   *highway.Road
	heavy  bool // a leap along the road has not fitted the memory
}

func (t *traveller) suits(w *ant.World, _ int64) bool {
	move, since := w.Ant(0).At.Sub(t.seen), w.Steps()-t.seenAt
	t.seen, t.seenAt = w.Ant(0).At, w.Steps()
	far := max(move.X, -move.X, move.Y, -move.Y, move.Z, -move.Z)
	// Chaos wanders too, but leaves many more chunks in use than a line across it has.
	if far < 1024 || since <= 0 || !highway.Travels(move, since) || int64(w.Cells().Thawed()) > far/4 {
		return false
	}
	// Spirals and wedges fill their bounds, and a road does not.
	size := w.Cells().Bounds().Size()
	length := max(size.X, size.Y, size.Z, 1)
	return w.Cells().Population()/length < length/16
}

// leaps reports whether that many steps of w would be leapt.
func (t *traveller) leaps(w *ant.World, steps int64) bool {
	r := t.road
	return r != nil && !t.heavy && w.Steps() >= r.From+r.Period && steps/r.Period >= fewestPeriods
}

// leap goes to the end of the period, or from there along the road for up to n steps.
func (t *traveller) leap(ctx context.Context, w *ant.World, n int64) (stop ant.Stop) {
	r := t.road
	if into := (w.Steps() - r.From) % r.Period; into > 0 {
		_, stop = t.walker.Walk(ctx, w, r.Period-into)
		return stop
	}
	leapt := r.Leap(w, n/r.Period, func() bool { return ctx.Err() != nil })
	if !leapt && ctx.Err() != nil {
		return ant.Interrupted
	}
	t.heavy = !leapt
	if t.heavy {
		w.Cells().Compact()
	}
	return ant.Done
}

func (t *traveller) run(w *ant.World, steps, work int64) (taken, worked int64, fits bool) {
	began, before := w.Steps(), t.walker.Work
	var stop ant.Stop
	steps = min(steps, 2*work)
	if t.road != nil {
		_, stop = t.walker.Walk(context.Background(), w, steps)
	} else {
		stop = t.look(w, steps)
	}
	taken = w.Steps() - began
	t.taken += taken
	return taken, max(t.walker.Work-before, taken/8, 1), stop != ant.OutOfMemory
}

// look takes n steps under a watch. That begins again after other means have taken a step, which is ever more seldom.
func (t *traveller) look(w *ant.World, n int64) (stop ant.Stop) {
	if t.watch == nil || t.watch.Clock != w.Steps() || t.watch.Outcome != highway.Watching {
		t.depth = max(t.depth, firstDepth)
		t.watch = highway.NewWatch(w, w.Steps()-t.taken-highway.WatchAge, t.depth)
	}
	watch := t.watch
	for end := w.Steps() + n; w.Steps() < end && stop == ant.Done && watch.Outcome == highway.Watching; {
		stop = watch.Advance(context.Background(), w, end, t.walker.Walk)
	}
	switch watch.Outcome {
	case highway.Proved:
		road := watch.Road
		t.road, t.watch = &road, nil
	case highway.Lost:
		t.depth = min(t.depth<<4, grid.MaxCoordinate>>4)
	}
	return stop
}
