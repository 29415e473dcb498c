//go:build unix

package main

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
)

// leaping sets regular growth beside Golly, whose hashing suits it too.
func leaping(l *lab) {
	t := newTable("rule\tformic s\tMiB\tbgolly s\tMiB\t× bgolly")
	for _, rule := range []string{"fibonacci", "triangle"} {
		commands := [][]string{l.formic("ant", "run", rule, "--steps", "1e9", "--json")}
		if hasGolly() {
			commands = append(commands, l.golly(rule, 0, 1e9))
		}
		times, peer := l.race(commands...), "not installed\t\t"
		if hasGolly() {
			peer = fmt.Sprintf("%.1f\t%.0f\t%.1f", times[1].seconds, times[1].mebibytes, times[1].seconds/times[0].seconds)
		}
		t.row("%s\t%.2f\t%.0f\t%s", rule, times[0].seconds, times[0].mebibytes, peer)
	}
	far := l.race(l.formic("ant", "run", "--steps", "1e18", "--json"))[0]
	t.row("RL, 1e18 steps\t%.3f\t%.0f\t\t\t", far.seconds, far.mebibytes)
	t.print()
}

// counters gives Golly far fewer steps than formic, so that it ends.
func counters(l *lab) {
	t := newTable("counter\tformic s, 1e18 steps\tMiB\tbgolly s, 1e7 steps\tMiB")
	for _, rule := range []string{"RRN", "RNN"} {
		commands := [][]string{l.formic("ant", "run", rule, "--steps", "1e18", "--json")}
		if hasGolly() {
			commands = append(commands, l.golly(rule, 0, 1e7))
		}
		times, peer := l.race(commands...), "not installed\t"
		if hasGolly() {
			peer = fmt.Sprintf("%.1f\t%.0f", times[1].seconds, times[1].mebibytes)
		}
		t.row("%s\t%.2f\t%.0f\t%s", rule, times[0].seconds, times[0].mebibytes, peer)
	}
	t.print()
}

// chaos shows what trying to leap costs where it is no use. The command line cannot
// turn leaps off, so this calls the two engines.
func chaos(l *lab) {
	const steps = 5e8
	t := newTable("rule\tstepping ns\tleaping ns\tratio")
	for _, text := range []string{"RLR", "LLRR", "LRRRRRLLR", "RLRN"} {
		best := [2]float64{math.Inf(1), math.Inf(1)}
		for i := range 2 * repeats {
			rule, _ := ant.ParseRule(grid.Square, text) // the rules above are sound
			w, _ := ant.New(ant.Lone(rule))
			step := w.Step
			if i%2 == 1 {
				step = leap.New(w).Step
			}
			runtime.GC()
			began := time.Now()
			if _, err := step(context.Background(), steps); err != nil {
				l.fail("%v", err)
			}
			best[i%2] = min(best[i%2], float64(time.Since(began))/steps)
		}
		t.row("%s\t%.2f\t%.2f\t%.2f", text, best[0], best[1], best[1]/best[0])
	}
	t.print()
}
