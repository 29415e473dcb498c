//go:build unix

package main

import (
	"fmt"
	"strconv"
	"strings"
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

// watching sets each way of running ants beside the plainest run that does the same steps.
func watching(l *lab) {
	const (
		flat  = " --world torus --size 2048 --steps 1e8"
		solid = " --lattice cube --world torus --steps 1e8 --size "
		eight = "RLR --ants 8 --world torus --size 2048 --steps 125e5"
	)
	run := func(args string) []string {
		words := strings.Fields("ant run --json " + args)
		if words[len(words)-1] == "-o" {
			words = append(words, l.path("ants.png"))
		}
		return l.formic(words...)
	}
	t := newTable("work\tns a step\tbeside\tratio\ttarget")
	for _, row := range []struct {
		name, args, floor string
		target            float64
	}{
		{"until recur", "RLR --until recur" + flat, "RLR" + flat, 2},
		{"until covered", "RLR --until covered" + flat, "RLR" + flat, 2},
		{"eight until recur", eight + " --until recur", eight, 2},
		{"eight until covered", eight + " --until covered", eight, 2},
		{"colour by age", "RLR --colour age" + flat + " -o", "RLR" + flat + " -o", 2},
		{"colour by ant", eight + " --colour ant -o", eight + " -o", 2},
		{"bounce", eight + " --collide bounce", eight, 2},
		{"block", eight + " --collide block", eight, 2},
		{"duel", eight + " --collide duel --seed 1", eight, 2},
		{"RLRN", "RLRN" + flat, "RLR" + flat, 2.5 / 1.5},
		{"worm", "worm" + flat, "RLR" + flat, 2.5 / 1.5},
		{"hex-chaos", "hex-chaos" + flat, "RLR" + flat, 2.5 / 1.5},
		{"twelve colours", "RLRNLLRRNRLU" + flat, "RLR" + flat, 2.5 / 1.5},
		{"cube of 128", "RLUUUL" + solid + "128", "RLR" + flat, 4 / 1.5},
		{"cube of 256", "RLUD" + solid + "256", "RLR" + flat, 4 / 1.5},
	} {
		times := l.race(run(row.args), run(row.floor))
		ours, floor := times[0].seconds*10, times[1].seconds*10
		t.row("%s\t%.1f\t%.1f\t%.2f\t%.2f", row.name, ours, floor, ours/floor, row.target)
	}
	t.print()
}
