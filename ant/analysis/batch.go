package analysis

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
)

const (
	// shortRequest is the steps below which a hunt does not wait for a lane.
	shortRequest = 512
	// A trace is mostly of a copy, which the allowance does not count. So a large one does not wait either.
	mostTracedBytes = 1 << 20
)

// A request is a hunt's wish to have a world stepped.
type request struct {
	world *ant.World
	steps int64    // that are left
	trace []uint32 // of all the steps, or nil
	stop  ant.Stop
}

// A hunter takes one world after another, and is suspended whenever it has steps to be taken.
type hunter struct {
	request
	index  int
	own    *ant.World // a request may be for a copy
	resume func() (struct{}, bool)
	cancel func()
	yield  func(struct{}) bool
}

// ask waits until the request is met, and reports false if the batch ends first.
func (h *hunter) ask(r request) bool {
	h.request = r
	return h.yield(struct{}{})
}

func (h *hunter) traceInLane(w *ant.World, trace []uint32) int {
	before := w.Steps()
	if len(trace) < shortRequest || w.Cells().Bytes() > mostTracedBytes ||
		!h.ask(request{world: w, steps: int64(len(trace)), trace: trace}) && w.Steps() == before {
		return w.Trace(trace)
	}
	return int(w.Steps() - before)
}

// untraced returns the room for the steps that are left, or nil.
func (r *request) untraced() []uint32 {
	if r.trace == nil {
		return nil
	}
	return r.trace[len(r.trace)-int(r.steps):]
}

// Batch analyses n worlds on one core, with the results that [Analyze] would give.
// It takes the steps of [ant.Lanes] worlds by turns, so give it a few dozen. It
// calls done in any order, with each world as the analysis left it, and has then finished with that world.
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
	ctx, end := context.WithCancel(ctx)
	defer func() {
		end()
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
		h.resume, h.cancel = iter.Pull(func(yield func(struct{}) bool) {
			h.yield = yield
			for more := true; more; more = h.ask(request{}) {
				if failed := h.hunt(ctx, world, steps, done); err == nil {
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
			} else if h.resume(); h.steps == 0 {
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

func (h *hunter) hunt(
	ctx context.Context, world func(int) (*ant.World, error), steps int64, done func(int, Result, *ant.World),
) error {
	w, err := world(h.index)
	if err == nil && !w.Alone() {
		err = errors.New("each world of a batch is one ant on the plane")
	} else if err == nil {
		err = Check(w, steps)
	}
	if err != nil {
		return err
	}
	c := newChase(w, func(w *ant.World, n int64) (ant.Stop, error) {
		if n < shortRequest {
			return w.Step(ctx, n)
		}
		if !h.ask(request{world: w, steps: n}) {
			return ant.Interrupted, context.Canceled
		}
		return h.stop, nil
	})
	c.trace = h.traceInLane
	defer c.keepOpening()()
	defer c.start.Cells().Release()
	report, err := c.hunt(ctx, steps)
	if err == nil {
		done(h.index, report.Result, w)
	}
	return err
}

// serve takes some of the steps that have been asked for.
func serve(ctx context.Context, hunters []*hunter) (err error) {
	// With few lanes in use, one world at a time is quicker.
	switch h, n := hunters[0], len(hunters); {
	case h.trace != nil && n <= 2:
		h.world.Trace(h.untraced())
		h.steps = 0
		return ctx.Err()
	case h.trace == nil && (n <= 2 || n < ant.Lanes-1 && h.world.Machine().Zigzags()):
		h.stop, err = h.world.Step(ctx, h.steps)
		h.steps = 0
		return err
	}
	var worlds [ant.Lanes]*ant.World
	var steps [ant.Lanes]int64
	var traces [ant.Lanes][]uint32
	tracing := false
	for i, h := range hunters {
		worlds[i], steps[i], traces[i] = h.world, h.steps, h.untraced()
		tracing = tracing || h.trace != nil
	}
	var full [ant.Lanes]bool
	if n := len(hunters); tracing {
		full = ant.TraceSideBySide(worlds[:n], steps[:n], traces[:n])
	} else {
		full = ant.StepSideBySide(worlds[:n], steps[:n])
	}
	for i, h := range hunters {
		h.steps = steps[i]
		if full[i] && h.steps > 0 {
			h.stop, h.steps = ant.OutOfMemory, 0
		} else if h.trace != nil && h.world.Cells().Untidy() && h.steps < int64(len(h.trace)) {
			h.steps = 0 // a trace stops early for that
		}
	}
	return ctx.Err()
}
