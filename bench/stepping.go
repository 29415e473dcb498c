//go:build unix

package main

import (
	"fmt"
	"strconv"
)

type antResult struct {
	Population int64
	Ants       []struct{ X, Y int64 }
}

func stepping(l *lab) {
	const steps = 5e8
	count := strconv.Itoa(steps)
	t := newTable("rule\ttorus\tformic ns\tplain ns\ttuned ns\tbgolly ns\t× plain\t× tuned\t× bgolly")
	var overPlain, overTuned []float64
	for _, work := range []struct {
		rule string
		side int64
		// Golly would take hours over all the steps. It is far quicker on the
		// plane, so it gets that wherever the pattern is the same there.
		gollySide, gollySteps int64
	}{{"RLR", 4096, 0, 1 << 21}, {"LLRR", 4096, 0, 1 << 21}, {"LRRRRRLLR", 4096, 0, 1 << 21}, {"RL", 1024, 1024, 1 << 16}} {
		side := fmt.Sprint(work.side)
		commands := [][]string{
			l.formic("ant", "run", work.rule, "--world", "torus", "--size", side, "--steps", count, "--json"),
			l.baseline("ant", "plain", work.rule, count, side),
			l.baseline("ant", "tuned", work.rule, count, side),
		}
		if hasGolly() {
			commands = append(commands, l.golly(work.rule, work.gollySide, work.gollySteps))
		}
		times := l.race(commands...)
		var got antResult
		l.decode(times[0], &got)
		if answer := fmt.Sprint(got.Population, got.Ants[0].X, got.Ants[0].Y); answer != times[1].output || answer != times[2].output {
			l.fail("%s: formic gives %s, and the baselines %s and %s", work.rule, answer, times[1].output, times[2].output)
		}
		ours, plain, tuned := times[0].seconds*1e9/steps, times[1].seconds*1e9/steps, times[2].seconds*1e9/steps
		peer, overPeer := "not installed", ""
		if hasGolly() {
			ns := times[3].seconds * 1e9 / float64(work.gollySteps)
			peer, overPeer = fmt.Sprintf("%.0f", ns), fmt.Sprintf("%.0f", ns/ours)
		}
		overPlain, overTuned = append(overPlain, plain/ours), append(overTuned, tuned/ours)
		t.row("%s\t%d\t%.2f\t%.2f\t%.2f\t%s\t%.2f\t%.2f\t%s", work.rule, work.side, ours, plain, tuned, peer, plain/ours, tuned/ours, overPeer)
	}
	t.row("geometric mean\t\t\t\t\t\t%.2f\t%.2f\t", geometricMean(overPlain), geometricMean(overTuned))
	t.print()
}

// scaling sets the plane beside the torus, and a run beside one ten times as long.
func scaling(l *lab) {
	run := func(rule, steps string, more ...string) []string {
		return l.formic(append([]string{"ant", "run", rule, "--steps", steps, "--json"}, more...)...)
	}
	t := newTable("rule\tplane ÷ 4096 torus, 5e8 steps\t÷ 16384 torus\t1e9 ÷ 1e8 steps\tMiB at 1e9")
	for _, rule := range []string{"RLR", "LLRR", "LRRRRRLLR"} {
		torus := func(side string) []string { return run(rule, "5e8", "--world", "torus", "--size", side) }
		times := l.race(run(rule, "5e8"), torus("4096"), torus("16384"), run(rule, "1e9"), run(rule, "1e8"))
		ratio := func(a, b int) float64 { return times[a].seconds / times[b].seconds }
		t.row("%s\t%.2f\t%.2f\t%.1f\t%.0f", rule, ratio(0, 1), ratio(0, 2), ratio(3, 4), times[3].mebibytes)
	}
	t.print()
}

// watching sets a run that looks for an ending beside one that does not.
func watching(l *lab) {
	t := newTable("rule\tuntil recur ÷ plain\tuntil covered ÷ plain")
	for _, rule := range []string{"RLR", "RLRN"} {
		run := func(more ...string) []string {
			args := []string{"ant", "run", rule, "--world", "torus", "--size", "2048", "--steps", "1e8", "--json"}
			return l.formic(append(args, more...)...)
		}
		times := l.race(run(), run("--until", "recur"), run("--until", "covered"))
		t.row("%s\t%.1f\t%.1f", rule, times[1].seconds/times[0].seconds, times[2].seconds/times[0].seconds)
	}
	t.print()
}
