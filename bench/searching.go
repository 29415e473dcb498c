//go:build unix

package main

import (
	"fmt"
	"runtime"
	"strings"
)

// searching counts only the steps of unresolved rules, but all of the time.
func searching(l *lab) {
	smallSearches(l)
	const plainSteps, gatherRounds = 2e8, 2e7
	search := func(cores int, family ...string) []string {
		return append([]string{"env", fmt.Sprint("GOMAXPROCS=", cores)}, l.formic(append([]string{"ant", "search", "--json"}, family...)...)...)
	}
	works := []struct {
		name    string
		cores   int
		command []string
	}{
		{"L and R, 10 colours", 1, search(1, "--colours", "10")},
		{"L and R, 10 colours", runtime.NumCPU(), search(runtime.NumCPU(), "--colours", "10")},
		{"1 state, 4 colours", 1, search(1, "--states", "1", "--colours", "4")},
	}
	commands := [][]string{l.baseline("ant", "plain", "RLR", fmt.Sprint(int(plainSteps)), "4096")}
	for _, work := range works {
		commands = append(commands, work.command)
	}
	if runtime.GOARCH == "amd64" {
		gather := l.built("gather", "cc", "-O2", "-mavx2", "-o", l.path("gather"), "bench/baselines/gather.c")
		commands = append(commands, []string{gather, fmt.Sprint(int(gatherRounds))})
	}
	times := l.race(commands...)
	t, plain := newTable("work\tcores\tns a step and core\t× plain"), times[0].seconds*1e9/plainSteps
	row := func(name string, cores int, ns float64) { t.row("%s\t%d\t%.2f\t%.1f", name, cores, ns, plain/ns) }
	row("plain, RLR", 1, plain)
	for i, work := range works {
		var got struct{ Unresolved, Steps float64 }
		l.decode(times[i+1], &got)
		row(work.name, work.cores, times[i+1].seconds*1e9*float64(work.cores)/(got.Unresolved*got.Steps))
	}
	if runtime.GOARCH == "amd64" {
		row("AVX2 gathers", 1, times[len(times)-1].seconds*1e9/(16*gatherRounds))
	}
	t.print()
}

// smallSearches shows what a case costs besides its steps, where those are few.
func smallSearches(l *lab) {
	const steps = 2e8
	works := []struct {
		args   string
		target float64 // µs
	}{
		{"--colours 14 --steps 1k", 20},
		{"RL --soups 5000 --size 8", 45},
		{"--colours 13 --steps 1e4", 0},
		{"--colours 12 --steps 1e5", 0},
		{"--states 2 --colours 2 --steps 1k", 0},
	}
	commands := [][]string{l.formic("ant", "run", "RLR", "--steps", fmt.Sprint(int(steps)), "--json")}
	for _, work := range works {
		commands = append(commands, l.formic(strings.Fields("ant search --json "+work.args)...))
	}
	times := l.race(commands...)
	t := newTable("search\tµs a case\tin steps of RLR\t× target")
	for i, work := range works {
		var got struct{ Count float64 }
		l.decode(times[i+1], &got)
		each, ratio := times[i+1].processor/got.Count, ""
		if work.target > 0 {
			ratio = fmt.Sprintf("%.2f", each*1e6/work.target)
		}
		t.row("%s\t%.0f\t%.0f\t%s", work.args, each*1e6, each*steps/times[0].processor, ratio)
	}
	t.print()
}
