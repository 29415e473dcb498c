//go:build unix

package main

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

const gollyPatterns = "/usr/share/golly/Patterns"

// hashLife runs Golly's own patterns beside its HashLife, which takes all the steps as one and has
// as much memory. Both must end with the same population.
func hashLife(l *lab) {
	if _, err := os.Stat(gollyPatterns); err != nil || !hasGolly() {
		fmt.Println("Install golly, with its patterns, to compare HashLife with it.")
		return
	}
	t := newTable("pattern\tsteps\tformic\tbgolly\tratio\tby processor time\tformic MiB\tbgolly MiB")
	defer t.print()
	var byClock, byProcessor []float64
	for _, run := range []struct {
		file  string
		power int
	}{
		{"HashLife/metapixel-galaxy.mc.gz", 20},
		{"HashLife/metacatacryst.mc", 30},
		{"Life/Methuselahs/ark1.rle", 20},
		{"Life/Miscellaneous/twinprimes.rle", 17},
		{"HashLife/gotts-dots.mc", 36},
		{"HashLife/unlimited-novelty.mc", 18},
		{"HashLife/metapixel-p216-gun.mc.gz", 20},
		{"Life/Miscellaneous/fermat-primes.rle", 17},
		// These were picked after tuning.
		{"HashLife/jagged.mc", 20},
		{"HashLife/wedge-grow.mc", 30},
		{"HashLife/ruler.mc", 40},
		{"Life/Guns/vacuum-cleaner.rle", 20},
	} {
		start, steps := filepath.Join(gollyPatterns, run.file), strconv.FormatInt(1<<run.power, 10)
		times := l.race(
			l.formic("life", "--start", start, "--steps", steps, "--json"),
			[]string{"bgolly", "-a", "HashLife", "-M", "2048", "-m", steps, "-i", steps, start})
		ours, theirs := times[0], times[1]
		var report struct{ Population *big.Int }
		l.decode(ours, &report)
		said := strings.ReplaceAll(theirs.output, ",", "")
		if !strings.HasSuffix(said, fmt.Sprintf("%s: %d", steps, report.Population)) {
			l.fail("formic ends with %d cells, but bgolly says %q", report.Population, said[max(0, len(said)-60):])
		}
		clock, processor := theirs.seconds/ours.seconds, theirs.processor/ours.processor
		byClock, byProcessor = append(byClock, clock), append(byProcessor, processor)
		name, _, _ := strings.Cut(filepath.Base(run.file), ".")
		t.row("%s\t2^%d\t%.2f s\t%.2f s\t%.1f×\t%.1f×\t%.0f\t%.0f",
			name, run.power, ours.seconds, theirs.seconds, clock, processor, ours.mebibytes, theirs.mebibytes)
	}
	t.row("geometric mean\t\t\t\t%.1f×\t%.1f×", geometricMean(byClock), geometricMean(byProcessor))
}
