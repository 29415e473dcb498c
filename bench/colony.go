//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// matches plays full games beside the plain simulator. Other people's files are not
// kept here: $ENTRIES names a folder of .ant files, which are played in pairs, and the
// organisers' sample is used if it lies in ../shared.
func matches(l *lab) {
	board := l.path("board.world")
	l.once(l.formic("colony", "world", "--seed", "1", "-o", board))
	l.once(l.formic("colony", "build", "forager", "-o", l.path("forager.ant")))
	brains := []string{l.path("forager.ant"), l.path("forager.ant")}
	if sample := "../shared/colony/official/sample.ant"; fileExists(sample) {
		brains = append(brains, sample, sample)
	}
	if folder := os.Getenv("ENTRIES"); folder != "" {
		entries, _ := filepath.Glob(filepath.Join(folder, "*.ant"))
		brains = append(brains, entries[:len(entries)&^1]...)
	}
	t := newTable("red\tblack\tformic ms\tMiB\tbaseline ms\t× baseline\t--profile ms")
	for pair := range slices.Chunk(brains, 2) {
		ours := append([]string{"env", "GOMAXPROCS=1"}, l.formic("colony", "match", pair[0], pair[1], "--board", board, "--json")...)
		plain := l.baseline("colony", pair[0], pair[1], board, "12345", "100000")
		times := l.race(ours, plain, ours, plain, ours, plain)
		var got struct{ Red, Black struct{ Food, Alive int } }
		l.decode(times[0], &got)
		if answer := fmt.Sprintf("red=%d black=%d red_alive=%d black_alive=%d", got.Red.Food, got.Black.Food, got.Red.Alive, got.Black.Alive); answer != times[1].output {
			l.fail("formic gives %s, and the baseline %s", answer, times[1].output)
		}
		quick := min(times[0].processor, times[2].processor, times[4].processor)
		slow := min(times[1].processor, times[3].processor, times[5].processor)
		name := func(path string) string { return strings.TrimSuffix(filepath.Base(path), ".ant") }
		profiled := slices.Concat(ours, []string{"--profile"})
		again := l.race(profiled, profiled, profiled)
		t.row("%s\t%s\t%.0f\t%.0f\t%.0f\t%.1f\t%.0f", name(pair[0]), name(pair[1]), 1e3*quick, times[0].mebibytes,
			1e3*slow, slow/quick, 1e3*min(again[0].processor, again[1].processor, again[2].processor))
	}
	t.print()

	tournament := func(cores int) []string {
		return append([]string{"env", fmt.Sprint("GOMAXPROCS=", cores)}, l.formic("colony", "tournament", "forager", "wanderer", "--boards", "16", "--json")...)
	}
	times := l.race(tournament(1), tournament(runtime.NumCPU()))
	fmt.Printf("\nA tournament on %d cores is %.2f times as fast as on one.\n", runtime.NumCPU(), times[0].seconds/times[1].seconds)
}

func fileExists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
