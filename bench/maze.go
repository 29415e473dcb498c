//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
)

// mazes times Wilson's algorithm at two sizes, with the way found and measured. The
// first walk's length is a matter of luck, so the times are summed over some seeds.
func mazes(l *lab) {
	const seeds = 3
	maze := func(size, seed int, more ...string) []string {
		command := l.formic("maze", "--size", fmt.Sprint(size), "--seed", fmt.Sprint(seed), "--json")
		return append(append([]string{"env", "GOMAXPROCS=1"}, command...), more...)
	}
	t := newTable("Wilson, seed\t1000² ms\tMiB\t4000² ms\tMiB\t× as long")
	var small, large float64
	for seed := 1; seed <= seeds; seed++ {
		times := l.race(maze(1000, seed), maze(4000, seed))
		var got struct{ Cells, Passages int }
		if l.decode(times[1], &got); got.Cells != 4000*4000 || got.Passages != got.Cells-1 {
			l.fail("the maze is no tree: %s", times[1].output)
		}
		a, b := times[0], times[1]
		t.row("%d\t%.0f\t%.0f\t%.0f\t%.0f\t%.1f", seed, 1e3*a.seconds, a.mebibytes, 1e3*b.seconds, b.mebibytes, b.seconds/a.seconds)
		small, large = small+a.seconds, large+b.seconds
	}
	t.row("mean\t%.0f\t\t%.0f\t\t%.1f", 1e3*small/seeds, 1e3*large/seeds, large/small)
	t.print()

	fmt.Println()
	t = newTable("1000², seed 1\tms\tMiB\t× kruskal")
	algorithms := []string{
		"kruskal", "prim", "maze", "mazectric", "prim-cells", "prim-simple", "backtracker", "aldous-broder",
	}
	var commands [][]string
	for _, algorithm := range algorithms {
		commands = append(commands, maze(1000, 1, "--algorithm", algorithm))
	}
	times := l.race(commands...)
	for i, cost := range times {
		t.row("%s\t%.0f\t%.0f\t%.1f", algorithms[i], 1e3*cost.seconds, cost.mebibytes, cost.seconds/times[0].seconds)
	}
	t.print()

	fmt.Println()
	mazeBooks(l)
}

// mazeBooks times books with answers beside making their mazes alone.
func mazeBooks(l *lab) {
	t := newTable("A book\tms\tMiB\t× its mazes alone")
	for _, flags := range []string{
		"--count 20 --size 30x42", "--count 200 --size 30x42", "--count 200 --size 30x42 --difficulty rising",
		"--count 200 --graph hex --size 20",
	} {
		alone := l.formic(strings.Fields("maze --seed 1 --json " + flags)...)
		times := l.race(slices.Concat(alone, []string{"--answers", "-o", l.path("book.pdf")}), alone)
		t.row("%s\t%.0f\t%.0f\t%.1f", flags, 1e3*times[0].seconds, times[0].mebibytes, times[0].seconds/times[1].seconds)
	}
	t.print()
}
