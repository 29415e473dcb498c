package analysis

import (
	"cmp"
	"context"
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

// resolveShort fills in the result, given the period that a probe has proved.
func (c *chase) resolveShort(ctx context.Context, r *Report) error {
	rule, m, period := c.start.Ant(0).Rule, c.start.Machine(), c.Period
	if c.orbit == nil {
		c.orbit = highway.NewOrbit(rule, period)
	}
	orbit := c.orbit
	w, proved, err := c.bracket(ctx)
	if err != nil {
		return err
	}
	defer w.Cells().Release()
	r.Onset = w.Steps()
	joined := w.Steps() // from which the states too repeat
	_, err = c.trace.Follow(ctx, w, proved-w.Steps(), func(trace []uint32) {
		// Only the last step that differs matters, so the search is from the end.
		phase := len(period) - 1 - int((proved-w.Steps())%orbit.Period)
		for i, clock := len(trace)-1, w.Steps(); i >= 0; i, clock = i-1, clock-1 {
			if s := highway.SymbolOf(m, trace[i]); s != period[phase] {
				joined = max(joined, clock)
				if s.Seen() != period[phase].Seen() {
					r.Onset = clock
					return
				}
			}
			if phase--; phase < 0 {
				phase = len(period) - 1
			}
		}
	})
	if err != nil || w.Steps() != proved {
		return cmp.Or(err, ctx.Err(), grid.ErrTooLarge)
	}
	r.Verdict, r.Period = Highway, leastPeriod(period)
	r.proof = &proof{orbit, joined + (proved-joined)%orbit.Period}
	if orbit.Drift == (grid.Point{}) {
		r.Verdict = Cycle
	}
	for _, v := range coordinates(rule.Lattice(), orbit.Drift) {
		r.Drift = append(r.Drift, v/(orbit.Period/r.Period))
	}
	return nil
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
