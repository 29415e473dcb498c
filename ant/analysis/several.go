package analysis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// The verdicts that take several ants.
const (
	Apart Verdict = "apart" // each has a highway or a cycle, but they do not keep together
	Dead  Verdict = "dead"  // of one ant, from its onset on
)

// MaxAnts is the most ants in an analysis.
const MaxAnts = 1024

const (
	fewestTraced = 1024    // rounds
	mostTraced   = 1 << 24 // steps of all the ants together
	// stayed marks the symbol of a step that another ant kept from moving. It is part of what is seen.
	stayed highway.Symbol = 1 << 15
)

func checkAnts(w *ant.World) error {
	s := w.Setup()
	has := func(why ant.Absence) bool {
		return slices.ContainsFunc(s.Ants, func(a ant.Ant) bool { return a.Away == why })
	}
	if s.Topology != ant.Plane || !has(ant.Present) || has(ant.Awaited) {
		return errors.New("only ants on the plane can be analysed")
	}
	if len(s.Ants) > MaxAnts {
		return fmt.Errorf("an analysis takes at most %s ants", words.Number(MaxAnts))
	}
	return nil
}

// analyzeSeveral is [Analyze] for several ants. It runs in stages that double, each ending with a trace
// from which it guesses a gait for each ant, and then tries to prove them all.
func analyzeSeveral(ctx context.Context, w *ant.World, opts Options) (r Report, err error) {
	r.start = w.Clone()
	began, stop := w.Steps(), ant.Done
	longest := max(min(mostTraced, w.Cells().Limit()/32)/int64(w.AntCount()), fewestTraced)
	var gaits []*gait
	for _, steps := range stages(opts.Steps) {
		traced := min(max(steps/8, fewestTraced), longest, began+steps-w.Steps())
		for end := began + steps - traced; w.Steps() < end && stop == ant.Done && err == nil; {
			stop, err = w.Step(ctx, min(end-w.Steps(), longest))
			if opts.Progress != nil {
				opts.Progress(w.Steps() - began)
			}
		}
		if stop == ant.Done && err == nil {
			gaits, stop, err = guessGaits(ctx, w, traced)
		}
		r.Growth = append(r.Growth, Census{w.Steps() - began, w.Cells().Population()})
		if stop != ant.Done || err != nil {
			break
		}
		if gaitsLast(ctx, w, gaits, steps) {
			if stop, err = r.resolveSeveral(ctx, w, gaits); stop == ant.Done && err == nil {
				return r, nil
			}
			break
		}
	}
	r.Result = Result{Verdict: Unresolved, Steps: w.Steps() - began, Ants: lastSeen(w, began, gaits)}
	if ctx.Err() != nil {
		r.Limit = "interrupted"
	} else if stop == ant.OutOfMemory {
		r.Limit = "memory"
	}
	return r, cmp.Or(ctx.Err(), err)
}

// stages returns the halves of a budget, least first.
func stages(budget int64) []int64 {
	halves := []int64{budget}
	for budget /= 2; budget >= 2*fewestTraced; budget /= 2 {
		halves = append(halves, budget)
	}
	slices.Reverse(halves)
	return halves
}

// traceSeveral takes n rounds, and shows the symbol of each ant's steps.
func traceSeveral(
	ctx context.Context, w *ant.World, n int64, see func(s *ant.Step, symbol highway.Symbol),
) (ant.Stop, error) {
	ants := w.Ants()
	return w.Observe(ctx, n, func(s *ant.Step) bool {
		a := &ants[s.Ant]
		see(s, symbolOf(a, s.Read, s.At))
		a.At, a.Heading, a.State = s.At, s.Heading, s.State
		return true
	})
}

// symbolOf is the symbol of a step in which a reads that colour, and ends at that cell.
func symbolOf(a *ant.Ant, colour uint8, to grid.Point) highway.Symbol {
	symbol := highway.Symbol(a.State)<<16 | highway.Symbol(a.Heading)<<8 | highway.Symbol(colour)
	if to == a.At {
		symbol |= stayed
	}
	return symbol
}

// guessGaits takes n rounds, and returns the gait with which each living ant ends them.
func guessGaits(ctx context.Context, w *ant.World, n int64) (gaits []*gait, stop ant.Stop, err error) {
	traces := make([][]highway.Symbol, w.AntCount())
	for i := range traces {
		traces[i] = make([]highway.Symbol, 0, n)
	}
	stop, err = traceSeveral(ctx, w, n, func(s *ant.Step, symbol highway.Symbol) {
		traces[s.Ant] = append(traces[s.Ant], symbol)
	})
	for i, a := range w.Ants() {
		if a.Away == ant.Present && stop == ant.Done {
			gaits = append(gaits, newGait(i, a, traces[i]))
		}
	}
	return gaits, stop, err
}

// lastSeen is what is known of each ant when nothing is proved.
func lastSeen(w *ant.World, began int64, gaits []*gait) []Result {
	ants := make([]Result, w.AntCount())
	for i, a := range w.Ants() {
		ants[i].Verdict = Unresolved
		if a.Away == ant.Dead {
			ants[i] = Result{Verdict: Dead, Onset: max(a.Since, began)}
		}
	}
	for _, g := range gaits {
		if seen := &ants[g.index]; g.steady && seen.Verdict == Unresolved {
			period, drift := g.seen()
			seen.Period, seen.Drift = period, coordinates(w.Lattice(), drift)
		}
	}
	return ants
}

// resolveSeveral fills in the result, given gaits that the ants of w keep for ever.
func (r *Report) resolveSeveral(ctx context.Context, w *ant.World, gaits []*gait) (ant.Stop, error) {
	began := r.start.Steps()
	r.Ants = lastSeen(w, began, nil)
	from, byAnt := began, make([]*gait, w.AntCount())
	for _, g := range gaits {
		byAnt[g.index] = g
		r.Ants[g.index].Onset = began
	}
	// An ant's onset follows the last step that is out of its gait.
	stop, err := traceSeveral(ctx, r.start.Clone(), w.Steps()-began, func(s *ant.Step, symbol highway.Symbol) {
		g := byAnt[s.Ant]
		if g == nil {
			return
		}
		if due := g.symbols[g.period()-1-(w.Steps()-s.Round)%g.period()]; symbol != due {
			from = s.Round
			if symbol.Seen() != due.Seen() {
				r.Ants[s.Ant].Onset = s.Round
			}
		}
	})
	if stop != ant.Done || err != nil {
		return stop, err
	}
	stretch := int64(1)
	r.Period, r.Onset = 1, began
	for _, g := range gaits {
		own := &r.Ants[g.index]
		period, drift := g.seen()
		own.Verdict, own.Period, own.Drift = g.verdict(), period, coordinates(w.Lattice(), drift)
		r.Period, stretch = commonMultiple(r.Period, period), commonMultiple(stretch, g.period())
	}
	for _, own := range r.Ants {
		r.Onset = max(r.Onset, own.Onset)
	}
	if slices.ContainsFunc(gaits, func(g *gait) bool { return !g.keepsPace(gaits[0]) }) {
		r.Verdict = Apart
		return ant.Done, nil
	}
	first := r.Ants[gaits[0].index]
	r.Verdict = first.Verdict
	if stretch == 0 {
		r.Period = 0
		return ant.Done, nil
	}
	for _, v := range first.Drift {
		r.Drift = append(r.Drift, v*(r.Period/first.Period))
	}
	r.proof = &proof{orbit: &highway.Orbit{Period: stretch}, from: max(from, r.Onset)}
	return ant.Done, nil
}

// commonMultiple returns the least, or 0 if that is past the clock's end or either number is 0.
func commonMultiple(a, b int64) int64 {
	if a == 0 || b == 0 {
		return 0
	}
	a /= commonFactor(a, b)
	if a > ant.MaxSteps/b {
		return 0
	}
	return a * b
}

func commonFactor(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
