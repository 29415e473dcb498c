//go:build unix

package main

import (
	"fmt"
	"strings"
)

// otherRules runs soups under Hensel's rules and Larger than Life beside bgolly, in processor time.
// Both read the same file, and must end with the same population.
func otherRules(l *lab) {
	if !hasGolly() {
		fmt.Println("Install bgolly to compare rules with it.")
		return
	}
	const larger = "Larger than Life"
	t := newTable("Rule\tsoup\tsteps\tformic\tbgolly\tratio")
	defer t.print()
	for i, soup := range []struct{ rule, algorithm, world, size, steps string }{
		{"tlife", "QuickLife", "torus", "1024", "500"},
		{"just-friends", "QuickLife", "plane", "512", "20000"},
		{"12/2-a/3", "Generations", "plane", "256", "1000"},
		{"bosco", larger, "torus", "512", "1000"},
		{"bosco", larger, "plane", "512", "300"},
		{"R10,C0,M1,S65..110,B65..88,NN", larger, "torus", "512", "200"},
		{"R10,C0,M1,S100..175,B100..135,NC", larger, "torus", "512", "50"},
		{"R100,C0,M1,S10350..20200,B9350..12360,NM", larger, "torus", "1024", "50"},
	} {
		start := l.path(fmt.Sprint("rule", i, ".rle"))
		l.once(l.formic("life", soup.rule, "--world", soup.world, "--size", soup.size, "--soup", "0.5", "--seed", "1",
			"--steps", "0", "-o", start))
		golly := []string{"bgolly", "-a", soup.algorithm, "-m", soup.steps, "-i", soup.steps, start}
		times := l.race(l.formic("life", "--start", start, "--steps", soup.steps, "--json"), golly)
		var ours struct{ Population int64 }
		l.decode(times[0], &ours)
		theirs := strings.ReplaceAll(times[1].output, ",", "")
		if !strings.HasSuffix(theirs, fmt.Sprintf("%s: %d", soup.steps, ours.Population)) {
			l.fail("%s ends with %d cells, but bgolly says %q", soup.rule, ours.Population, theirs[max(0, len(theirs)-60):])
		}
		t.row("%s\t%s %s\t%s\t%.2f s\t%.2f s\t%.1f×", soup.rule, soup.size, soup.world, soup.steps,
			times[0].processor, times[1].processor, times[1].processor/times[0].processor)
	}
}
