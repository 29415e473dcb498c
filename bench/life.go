//go:build unix

package main

import (
	"fmt"
	"strings"
)

// soups runs Life beside Golly's QuickLife, in processor time. Both read the same file, and
// must end with the same population.
func soups(l *lab) {
	if !hasGolly() {
		fmt.Println("Install bgolly to compare Life with it.")
		return
	}
	t := newTable("Life soup\tsteps\tformic\tQuickLife\tratio")
	defer t.print()
	for _, soup := range []struct{ world, size, steps string }{
		{"torus", "2048", "500"},
		{"plane", "64", "20000"},
		{"plane", "256", "10000"},
		{"plane", "1024", "5000"},
		{"plane", "1024", "30000"},
		{"plane", "2048", "1000"},
	} {
		start := l.path(soup.world + ".rle")
		l.once(l.formic("life", "--world", soup.world, "--size", soup.size, "--seed", "1", "--steps", "0", "-o", start))
		// bgolly prints its populations, and is no quicker when silenced with -q.
		times := l.race(
			l.formic("life", "--start", start, "--steps", soup.steps, "--json"),
			[]string{"bgolly", "-a", "QuickLife", "-m", soup.steps, "-i", soup.steps, start})
		var ours struct{ Population int64 }
		l.decode(times[0], &ours)
		theirs := strings.ReplaceAll(times[1].output, ",", "")
		if !strings.HasSuffix(theirs, fmt.Sprintf("%s: %d", soup.steps, ours.Population)) {
			l.fail("formic ends with %d cells, but bgolly says %q", ours.Population, theirs[max(0, len(theirs)-60):])
		}
		formic, golly := times[0].processor, times[1].processor
		t.row("%s %s\t%s\t%.3f s\t%.3f s\t%.1f×", soup.size, soup.world, soup.steps, formic, golly, golly/formic)
	}
}
