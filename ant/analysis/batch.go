package analysis

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
)

// shortRequest is the steps below which a hunt does not wait for a lane.
const shortRequest = 512

// A request is a hunt's wish to have a world stepped.
type request struct {
	world *ant.World
	steps int64
	stop  *ant.Stop
}

// A hunter takes one world after another, and is suspended whenever it has steps to be taken.
type hunter struct {
	request
	index  int
	own    *ant.World // a request may be for a copy
	resume func() (request, bool)
	cancel func()
}

// Batch analyses n worlds on one core, with the results that [Analyze] would give.
// It takes the steps of [ant.Lanes] worlds by turns, so give it a few dozen. It
// calls done in any order, with each world as the analysis left it.
func Batch(
	ctx context.Context, n int, world func(i int) (*ant.World, error),
	steps int64, done func(i int, r Result, w *ant.World),
) error {
	return NewAllowance(math.MaxInt64).Batch(ctx, n, 0, world, steps, done)
}

// Batch is [Batch] within the allowance. A new world's cells take up to startBytes.
func (a *Allowance) Batch(
	ctx context.Context, n int, startBytes int64, world func(i int) (*ant.World, error),
	steps int64, done func(i int, r Result, w *ant.World),
) (err error) {
	var hunters, idle []*hunter
	room, release := a.share(ctx)
	defer release()
	defer func() {
		for _, h := range slices.Concat(hunters, idle) {
			h.cancel()
		}
	}()
	newHunter := func() *hunter {
		h := &hunter{}
		world := func(i int) (_ *ant.World, err error) {
			h.own, err = world(i)
			return h.own, err
		}
		h.resume, h.cancel = iter.Pull(func(yield func(request) bool) {
			for more := true; more; more = yield(request{}) {
				if failed := huntInLane(ctx, h.index, world, steps, done, yield); err == nil {
					err = failed
				}
			}
		})
		return h
	}
	for next := 0; err == nil; {
		// Hunts whose steps have been taken go on until they ask for more, or end.
		for i := 0; i < len(hunters) || i < ant.Lanes && next < n && err == nil; {
			if i == len(hunters) {
				if !room.admit(cellBytes(hunters), max(startBytes, 1)) {
					break
				}
				if len(idle) == 0 {
					idle = append(idle, newHunter())
				}
				hunters, idle = append(hunters, idle[len(idle)-1]), idle[:len(idle)-1]
				hunters[i].index, next = next, next+1
			}
			if h := hunters[i]; h.steps > 0 {
				i++
			} else if h.request, _ = h.resume(); h.steps == 0 {
				h.own = nil
				hunters, idle = slices.Delete(hunters, i, i+1), append(idle, h)
			}
		}
		if len(hunters) == 0 || err != nil {
			break
		}
		served := hunters
		if room.await(cellBytes(hunters)) {
			served = hunters[:1]
		}
		err = serve(ctx, served)
	}
	return err
}

// cellBytes is never 0 for a hunt in hand.
func cellBytes(hunters []*hunter) (bytes int64) {
	for _, h := range hunters {
		bytes += max(h.own.Cells().Bytes(), 1)
	}
	return bytes
}

func huntInLane(ctx context.Context, i int, world func(int) (*ant.World, error), steps int64, done func(int, Result, *ant.World), yield func(request) bool) error {
	w, err := world(i)
	if err == nil && !w.Alone() {
		err = errors.New("each world of a batch is one ant on the plane")
	} else if err == nil {
		err = Check(w, steps)
	}
	if err != nil {
		return err
	}
	var stop ant.Stop
	report, err := newChase(w, func(w *ant.World, n int64) (ant.Stop, error) {
		stop = ant.Done
		if n < shortRequest {
			return w.Step(ctx, n)
		} else if !yield(request{w, n, &stop}) {
			return ant.Interrupted, context.Canceled
		}
		return stop, nil
	}).hunt(ctx, steps)
	if err == nil {
		done(i, report.Result, w)
		report.start.Cells().Release()
	}
	return err
}

// serve takes some of the steps that have been asked for.
func serve(ctx context.Context, hunters []*hunter) (err error) {
	// With few lanes in use, one world at a time is quicker.
	if h := hunters[0]; len(hunters) <= 2 || len(hunters) < ant.Lanes-1 && h.world.Machine().Zigzags() {
		*h.stop, err = h.world.Step(ctx, h.steps)
		h.steps = 0
		return err
	}
	var worlds [ant.Lanes]*ant.World
	var steps [ant.Lanes]int64
	for i, h := range hunters {
		worlds[i], steps[i] = h.world, h.steps
	}
	full := ant.StepSideBySide(worlds[:len(hunters)], steps[:len(hunters)])
	for i, h := range hunters {
		if h.steps = steps[i]; full[i] && h.steps > 0 {
			*h.stop, h.steps = ant.OutOfMemory, 0
		}
	}
	return ctx.Err()
}
