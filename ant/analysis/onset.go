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
const tracedSteps = 1024

// resolve fills in the result, given a period that repeats for ever from the clock
// reading proved.
func (r *Report) resolve(ctx context.Context, orbit *highway.Orbit, period []highway.Symbol, proved int64, step stepper) error {
	advanced := func(w *ant.World, to int64) (*ant.World, error) {
		w = w.Clone()
		stop, err := step(w, to-w.Steps())
		if stop == ant.OutOfMemory {
			err = grid.ErrTooLarge
		}
		return w, cmp.Or(err, ctx.Err())
	}
	// Once the ant is on the orbit it stays there, so bisection finds when it got on. What is seen may
	// repeat sooner than the ant's states do, and start to earlier: they fall into step within as many
	// periods as there are states. So each world that is tried is a copy of one that far behind.
	rule := r.start.Ant(0).Rule
	lead := int64(0)
	if rule.States() > 1 {
		lead = int64(rule.States()) * orbit.Period
	}
	early := r.start.Clone()
	defer func() { early.Cells().Release() }()
	off, on := (proved-early.Steps())/orbit.Period+1, int64(0) // in periods before proved
	for off-on > max(1, tracedSteps/orbit.Period) {
		middle := (off + on) / 2
		clock := proved - middle*orbit.Period
		behind, err := advanced(early, max(early.Steps(), clock-lead))
		w := behind
		if err == nil && lead > 0 {
			w, err = advanced(behind, clock)
		}
		if err != nil {
			return err
		}
		onOrbit := orbit.Reach(w) == highway.Forever
		if w != behind {
			w.Cells().Release()
		}
		if onOrbit {
			on = middle
		} else {
			off, early, behind = middle, behind, early
		}
		behind.Cells().Release()
	}
	proved -= on * orbit.Period

	clock := early.Steps()
	r.Onset = clock
	joined, phase := clock, int((clock-proved)%orbit.Period+orbit.Period)%len(period)
	if _, err := highway.Trace(ctx, early, proved-clock, func(symbols []highway.Symbol) {
		for _, s := range symbols {
			clock++
			if s != period[phase] {
				joined = clock
			}
			if s.Seen() != period[phase].Seen() {
				r.Onset = clock
			}
			if phase++; phase == len(period) {
				phase = 0
			}
		}
	}); err != nil || clock != proved {
		return cmp.Or(err, ctx.Err(), grid.ErrTooLarge)
	}
	r.Verdict, r.Period, r.proof = Highway, leastPeriod(period), &proof{orbit, joined + (proved-joined)%orbit.Period}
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
