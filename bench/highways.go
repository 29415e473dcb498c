//go:build unix

package main

import (
	"context"
	"syscall"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
)

// highways times the proof of a long period, and sets tiles beside plain steps on longer ones. The
// command line cannot turn leaps off, so that part calls the two engines.
func highways(l *lab) {
	proof := l.race(l.formic("ant", "analyze", "RRLRLLRLLLRRRRRRR", "--steps", "1e10", "--json"))[0]
	t := newTable("period\tproof s\tMiB")
	t.row("320,374,420\t%.1f\t%.0f", proof.seconds, proof.mebibytes)
	t.print()

	t = newTable("rule\tstepping ns\ttiles ns, first 2e10\tgain\tnext 1e10\tgain")
	for _, text := range []string{"RRRLRRLLRLRRRRLLRRLRLRRR", "RRLRLLRRLRRRRRRRRRLLLLRLRR"} {
		rule, _ := ant.ParseRule(grid.Square, text) // the rules above are sound
		w, _ := ant.New(ant.Lone(rule))
		each := func(step func(context.Context, int64) (ant.Stop, error), steps int64) float64 {
			began := processorNanoseconds()
			if stop, err := step(context.Background(), steps); stop != ant.Done || err != nil {
				l.fail("%s: stop %v, %v", text, stop, err)
			}
			return float64(processorNanoseconds()-began) / float64(steps)
		}
		each(w.Step, 2e8) // past the onset
		plain, engine := each(w.Step, 3e8), leap.New(w)
		first, next := each(engine.Step, 2e10), each(engine.Step, 1e10)
		t.row("%s\t%.2f\t%.2f\t%.1f\t%.2f\t%.1f", text, plain, first, plain/first, next, plain/next)
	}
	t.print()
}

func processorNanoseconds() int64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for other arguments
	return usage.Utime.Nano() + usage.Stime.Nano()
}
