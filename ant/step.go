package ant

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A Stop is the reason why stepping ended.
type Stop uint8

// The reasons.
const (
	Done        Stop = iota // all the steps asked for were taken
	AllLeft                 // no ant is left in the world
	Interrupted             // the context ended
	OutOfMemory             // the plane outgrew its memory
	Covered                 // every cell has been visited
	Recurred                // the whole state has been seen before
	Halted                  // an observer asked for it
)

// A Step tells an observer what one ant has just done or undone.
type Step struct {
	Round       int64 // the clock once the round is over
	Ant         int
	Cell        grid.Point // that was painted
	Read, Wrote uint8
	At          grid.Point // of the ant afterwards
	Heading     Heading
	State       uint8
}

// stepsBetweenLooks bounds the time for which a context goes unchecked.
const stepsBetweenLooks = 1 << 21

// Step runs n rounds, or undoes -n, and says why it stopped. It always stops
// between rounds. If it returns an error, it has changed nothing.
func (w *World) Step(ctx context.Context, n int64) (Stop, error) { return w.Observe(ctx, n, nil) }

// Observe is like [World.Step], but slower: it shows each step to see, which
// must not use the world. Once see returns false, the round is the last.
func (w *World) Observe(ctx context.Context, n int64, see func(*Step) bool) (Stop, error) {
	return w.run(ctx, n, watchers{see: see})
}

// watchers follow a run. Any may be nil.
type watchers struct {
	see    func(*Step) bool
	record *record // which must suit the world
	alarm  *alarm
}

func (w *World) run(ctx context.Context, n int64, by watchers) (Stop, error) {
	if err := w.CheckSteps(n); err != nil {
		return Done, err
	}
	direction := int64(1)
	if n < 0 {
		direction = -1
	}
	for end := w.setup.Steps + n; w.setup.Steps != end; {
		if ctx.Err() != nil {
			return Interrupted, nil //nolint:nilerr // an interruption is a stop, and not a fault
		}
		present, untilReturn := w.muster(direction)
		if present == 0 && untilReturn == math.MaxInt64 {
			return AllLeft, nil
		}
		rounds := min((end-w.setup.Steps)*direction, untilReturn)
		stop := Done
		if direction < 0 {
			w.dismissArrivals()
		}
		switch {
		case present == 0:
			w.setup.Steps += rounds * direction
		case present == 1 && by.see == nil && direction > 0:
			ant := slices.IndexFunc(w.setup.Ants, func(a Ant) bool { return a.Away == Present })
			stop = w.walkAlone(ant, min(rounds, stepsBetweenLooks), false, by)
		case len(w.setup.Ants) == 1 && by.see == nil:
			w.mirror()
			stop = w.walkAlone(0, min(rounds, stepsBetweenLooks), true, by)
			w.mirror()
		default:
			stop = w.walkTogether(ctx, present, rounds, direction, by)
		}
		if by.record != nil && !by.record.collect(w) {
			stop = Halted
		}
		w.admitAwaited()
		if !w.cells.Tidy() && stop == Done && w.setup.Steps != end {
			stop = OutOfMemory
		}
		if stop != Done {
			return stop, nil
		}
	}
	if n > 0 && !w.canStep(direction) {
		return AllLeft, nil
	}
	return Done, nil
}

// CheckSteps returns the error with which [World.Step] would refuse n.
func (w *World) CheckSteps(n int64) error {
	if n < -2*MaxSteps || n > 2*MaxSteps || w.setup.Steps+n < -MaxSteps || w.setup.Steps+n > MaxSteps {
		return fmt.Errorf("that would take the clock beyond %g steps, which is as far as it goes", MaxSteps)
	}
	if w.setup.Topology == Plane {
		for i, a := range w.setup.Ants {
			far := max(a.At.X, -a.At.X, a.At.Y, -a.At.Y, a.At.Z, -a.At.Z)
			if far+max(n, -n) > grid.Reach {
				return fmt.Errorf("ant %d could pass %g cells from the origin, where the plane ends: ask for at most %d steps", i+1, grid.Reach, grid.Reach-far)
			}
		}
	}
	if n < 0 {
		return w.Reversible()
	}
	return nil
}

// canStep reports whether any ant is left to step forwards (direction 1) or
// back (-1).
func (w *World) canStep(direction int64) bool {
	present, untilReturn := w.muster(direction)
	return present > 0 || untilReturn < math.MaxInt64
}

// active reports whether an ant takes part in the next round in that direction.
func (w *World) active(a *Ant, direction int64) bool {
	if direction > 0 {
		return a.Away == Present
	}
	return a.Away == Present && !w.justArrived(a) || a.Away == Gone && a.Since == w.setup.Steps
}

// justArrived reports whether an ant has an open edge behind it, and so no step
// to undo.
func (w *World) justArrived(a *Ant) bool {
	_, open := w.behind(a)
	return !open && w.setup.Topology != Walls
}

func (w *World) dismissArrivals() {
	for i := range w.setup.Ants {
		if a := &w.setup.Ants[i]; a.Away == Present && w.justArrived(a) {
			a.Away, a.Since = Awaited, w.setup.Steps
		}
	}
}

// muster counts the ants that take part in the next round, and the rounds until
// an absent one does.
func (w *World) muster(direction int64) (present int, untilReturn int64) {
	untilReturn = math.MaxInt64
	for i := range w.setup.Ants {
		switch a := &w.setup.Ants[i]; {
		case w.active(a, direction):
			present++
		case a.Away == Awaited && direction > 0, a.Away == Gone && direction < 0:
			untilReturn = min(untilReturn, (a.Since-w.setup.Steps)*direction)
		}
	}
	return present, untilReturn
}

func (w *World) admitAwaited() {
	for i := range w.setup.Ants {
		if a := &w.setup.Ants[i]; a.Away == Awaited && a.Since == w.setup.Steps {
			a.Away, a.Since = Present, 0
		}
	}
}
