//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// ruleFiles runs some of Golly's patterns, under its .rule files, beside its RuleLoader.
func ruleFiles(l *lab) {
	const rules, patterns = "/usr/share/golly/Rules/", gollyPatterns + "/"
	if _, err := os.Stat(rules); err != nil || !hasGolly() {
		fmt.Println("Install Golly to compare rule files with it.")
		return
	}
	t := newTable("Rule file's pattern\tsteps\tformic\tRuleLoader\tratio")
	defer t.print()
	for _, run := range []struct{ path, steps string }{
		{"WireWorld/primes.mc", "65536"},
		{"Loops/Langtons-Loops.rle", "16384"},
		{"Loops/SDSR-Loop.rle", "4096"},
		{"Self-Rep/Devore/Devore-rep.rle", "1048576"},
		{"Patersons-Worms/worm-1040512.rle", "1048576"},
		{"Turmites/FibonacciSpiral.rle", "1048576"},
		{"Other-Rules/HPP-demo.rle", "128"},
		{"Margolus/CrittersCircle.rle", "512"},
	} {
		start := patterns + run.path
		times := l.race(
			l.formic("life", "--start", start, "--rule-path", rules, "--steps", run.steps, "--json"),
			[]string{"bgolly", "-a", "RuleLoader", "-s", rules, "-M", "2048", "-m", run.steps, start})
		var ours struct{ Population int64 }
		l.decode(times[0], &ours)
		theirs := strings.ReplaceAll(times[1].output, ",", "")
		if !strings.HasSuffix(theirs, fmt.Sprintf("%s: %d", run.steps, ours.Population)) {
			l.fail("%s ends with %d cells, but bgolly says %q", start, ours.Population, theirs[max(0, len(theirs)-60):])
		}
		formic, golly := times[0].processor, times[1].processor
		t.row("%s\t%s\t%.2f s\t%.2f s\t%.1f×", filepath.Base(start), run.steps, formic, golly, golly/formic)
	}
}
