package analysis

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

// A proof is an orbit, and the first clock reading in its phase from which the
// ant follows it for ever.
type proof struct {
	orbit *highway.Orbit
	from  int64
}

// tracedSteps are sooner compared one by one than bisected.
const tracedSteps = 8192

// bracket returns a world from before the onset, and a clock reading a little later, in the period's phase,
// at which the ant is on its orbit. Once it is, it stays there, so bisection finds them.
func (c *chase) bracket(ctx context.Context) (early *ant.World, onOrbit int64, err error) {
	advanced := func(w *ant.World, to int64) (*ant.World, error) {
		w = w.Clone()
		stop, err := c.step(w, to-w.Steps())
		if stop == ant.OutOfMemory {
			err = grid.ErrTooLarge
		}
		return w, cmp.Or(err, ctx.Err())
	}
	period := c.orbit.Period
	early = c.start.Clone()
	off, on := (c.ProvedAt-early.Steps())/period+1, int64(0) // in periods before it was proved
	for off-on > max(1, tracedSteps/period) {
		middle := (off + on) / 2
		w, err := advanced(early, c.ProvedAt-middle*period)
		if err != nil {
			return nil, 0, err
		}
		if c.orbit.Reach(w) == highway.Forever {
			on = middle
		} else {
			off, early, w = middle, w, early
		}
		w.Cells().Release()
	}
	// What is seen may repeat sooner than the ant's states do, and start to earlier.
	// The states fall into step within as many periods as there are states.
	if states := int64(early.Ant(0).Rule.States()); states > 1 {
		early.Cells().Release()
		early, err = advanced(c.start, max(c.start.Steps(), c.ProvedAt-(off+states)*period))
	}
	return early, c.ProvedAt - on*period, err
}

// showOnset shows see, in order, the steps from began, which is not after the onset, until the ant is on its orbit.
// Each stretch comes with the clock reading before it.
func (c *chase) showOnset(ctx context.Context, see func(trace []uint32, from int64)) (began int64, err error) {
	if trace := c.opening.until(c.ProvedAt); trace != nil {
		see(trace, c.start.Steps())
		return c.start.Steps(), nil
	}
	w, onOrbit, err := c.bracket(ctx)
	if err != nil {
		return 0, err
	}
	defer w.Cells().Release()
	began = w.Steps()
	_, err = c.trace.Follow(ctx, w, onOrbit-w.Steps(), func(trace []uint32) {
		see(trace, w.Steps()-int64(len(trace)))
	})
	if err != nil || w.Steps() != onOrbit {
		return 0, cmp.Or(err, ctx.Err(), grid.ErrTooLarge)
	}
	return began, nil
}

// resolveShort fills in the result, given the period that a probe has proved.
func (c *chase) resolveShort(ctx context.Context, r *Report) error {
	rule, m, period := c.start.Ant(0).Rule, c.start.Machine(), c.Period
	if c.orbit == nil {
		c.orbit = highway.NewOrbit(rule, period)
	}
	orbit := c.orbit
	places := make([]uint32, len(period))
	for i, s := range period {
		state, heading, colour := s.Parts()
		places[i] = m.Row(state, heading) + uint32(colour)
	}
	onset, joined := int64(math.MinInt64), int64(math.MinInt64) // from joined the states too repeat
	began, err := c.showOnset(ctx, func(trace []uint32, from int64) {
		// Only the last step that differs matters, so the search is from the end.
		for {
			i, phase := lastDifference(trace, places, c.ProvedAt-from-int64(len(trace)))
			if i < 0 {
				return
			}
			joined = max(joined, from+int64(i)+1)
			if highway.SymbolOf(m, trace[i]).Seen() != period[phase].Seen() {
				onset = from + int64(i) + 1
				return
			}
			trace = trace[:i]
		}
	})
	if err != nil {
		return err
	}
	r.Onset, joined = max(onset, began), max(joined, began)
	r.Verdict, r.Period = Highway, leastPeriod(period)
	r.proof = &proof{orbit, joined + (c.ProvedAt-joined)%orbit.Period}
	if orbit.Drift == (grid.Point{}) {
		r.Verdict = Cycle
	}
	for _, v := range coordinates(rule.Lattice(), orbit.Drift) {
		r.Drift = append(r.Drift, v/(orbit.Period/r.Period))
	}
	return nil
}

// lastDifference returns the last step of trace that is not as in period, or -1, and its place there.
// The trace ends so many steps before a period does.
func lastDifference(trace, period []uint32, early int64) (i, phase int) {
	phase = len(period) - 1 - int(early%int64(len(period)))
	for i = len(trace) - 1; i >= 0; phase = len(period) - 1 {
		for ; i >= 0 && phase >= 0; i, phase = i-1, phase-1 {
			if trace[i] != period[phase] {
				return i, phase
			}
		}
	}
	return -1, 0
}

// leastPeriod returns the least period of what is seen.
func leastPeriod(period []highway.Symbol) int64 {
	n := len(period)
	for p := 1; p <= n/2; p++ {
		if n%p == 0 && slices.EqualFunc(period[p:], period[:n-p], func(a, b highway.Symbol) bool { return a.Seen() == b.Seen() }) {
			return int64(p)
		}
	}
	return int64(n)
}

func coordinates(l grid.Lattice, p grid.Point) []int64 {
	if l == grid.Cube {
		return []int64{p.X, p.Y, p.Z}
	}
	return []int64{p.X, p.Y}
}
