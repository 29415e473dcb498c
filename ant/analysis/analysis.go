// Package analysis says what becomes of one ant or several on the plane: a highway
// or a cycle, with a proof, or else what has been seen.
package analysis

import (
	"context"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
)

// A Verdict is what has been proved.
type Verdict string

// The verdicts.
const (
	Highway    Verdict = "highway"
	Cycle      Verdict = "cycle"
	Unresolved Verdict = "unresolved"
)

// A Result is the outcome of an analysis.
type Result struct {
	Verdict Verdict `json:"verdict"`
	// Period is the least number of steps after which the colours read and the
	// heading repeat, and Onset the clock reading from which they do.
	Period int64   `json:"period,omitzero"`
	Onset  int64   `json:"onset"`
	Drift  []int64 `json:"drift,omitzero"` // in a period

	// The rest is for the unresolved.
	Steps    int64     `json:"steps,omitzero"` // that were looked at
	Limit    string    `json:"limit,omitzero"` // "memory" or "interrupted", if that cut them short
	Observed *Observed `json:"observed,omitzero"`

	// Ants has a result for each of several ants, which have no Observed. The period of them all is
	// the least common multiple of theirs, or 0 if that is past the clock's end, and the onset is the
	// latest. An unresolved ant has the period and drift, if any, that it was last seen to repeat.
	Ants []Result `json:"ants,omitzero"`
}

// Options adjust [Analyze].
type Options struct {
	Steps    int64             // the budget
	Progress func(steps int64) // told now and then how many have been taken; may be nil
	// Pause, if it is not nil, is shown the state of a lone ant's analysis now and then, to store it. From is a
	// state that was stored with the same world and budget, to go on from. It is used up.
	Pause func(State)
	From  State
}

// A Report is a result with what it rests on.
type Report struct {
	Result
	// Growth is the population at steps that about double.
	Growth []Census
	// Returning says that the returns go on, so that the symmetry is that at the last.
	Returning bool

	start *ant.World
	proof *proof
	chase *chase
}

// A Census is the population after some steps.
type Census struct{ Steps, Population int64 }

// Check says whether w can be analysed with that budget.
func Check(w *ant.World, steps int64) error {
	if err := checkAnts(w); err != nil {
		return err
	} else if steps < 0 {
		return fmt.Errorf("the budget is %d steps: it cannot be negative", steps)
	}
	return w.CheckSteps(steps)
}

// Analyze steps w until it is resolved or the budget is spent, and leaves it there, except that an ant
// on a long trail goes on in a copy after 2³¹ steps. docs/ant-analyze.md says which periods are found.
//
// If ctx ends, the report is unresolved and the error is the context's.
func Analyze(ctx context.Context, w *ant.World, opts Options) (Report, error) {
	if err := Check(w, opts.Steps); err != nil {
		return Report{}, err
	}
	if !w.Alone() {
		return analyzeSeveral(ctx, w, opts)
	}
	c := newChase(w, nil)
	if opts.From.chase != nil {
		c.resume(opts.From.chase)
	}
	c.pause = func() {
		if opts.Progress != nil {
			opts.Progress(c.age())
		}
		if opts.Pause != nil {
			opts.Pause(State{c})
		}
	}
	first := leap.New(w)
	c.step = func(world *ant.World, n int64) (stop ant.Stop, err error) {
		if world != w {
			return leap.New(world).Step(ctx, n)
		}
		if c.watch != nil {
			return first.Step(ctx, n)
		}
		for end, part := w.Steps()+n, int64(1<<24); w.Steps() < end && stop == ant.Done && err == nil; {
			before := first.Work()
			stop, err = first.Step(ctx, min(part, end-w.Steps()))
			c.pause()
			if first.Work()-before < 1<<23 { // it is leaping
				part = 4 * min(part, ant.MaxSteps)
			}
		}
		return stop, err
	}
	return c.hunt(ctx, opts.Steps)
}
