//go:build unix

package main

import (
	"context"
	"math"
	"os"
	"runtime"
	"slices"
	"strconv"
	"time"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/cave"
)

// caves grows a 4096² cave beside the plain program, which joins nothing and prints one
// number. No command does as little as that, so the first row times the library.
func caves(l *lab) {
	ours := func(args ...string) []string {
		return append([]string{"env", "GOMAXPROCS=1"}, l.formic(append([]string{"cave", "--size", "4096", "--seed", "1", "--json"}, args...)...)...)
	}
	room := l.path("room.txt")
	if err := os.WriteFile(room, []byte("####.####\n#.......#\n#..#.#...\n#.......#\n#########\n"), 0o600); err != nil {
		l.fail("%v", err)
	}
	contents := append(slices.Repeat([]string{"--prefab", room}, 100), "--spawn", "goblin:10k,chest:1k")
	times := l.race(l.baseline("cave", "4096"), ours("--connect", "none"), ours(), ours(contents...),
		ours("--fill", "60%"), ours("-o", l.path("cave.png")))
	var raw, joined level.Measures
	var furnished struct {
		level.Measures
		Rooms  []level.Room
		Things []level.Things
	}
	l.decode(times[3], &furnished)
	if furnished.Regions != 1 || len(furnished.Rooms) != 100 || len(furnished.Things) != 2 {
		l.fail("the cave with rooms and things lacks some, or is in pieces")
	}
	l.decode(times[1], &raw)
	l.decode(times[2], &joined)
	if share, err := strconv.ParseFloat(times[0].output, 64); err != nil || math.Abs(share-raw.FloorShare) > 0.005 {
		l.fail("formic's cave is %.4f floor, and the baseline's %s", raw.FloorShare, times[0].output)
	} else if joined.Regions != 1 || joined.PathLength == 0 {
		l.fail("the connected cave cannot be played: %s", times[2].output)
	}

	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	library := math.Inf(1)
	for range repeats {
		began := time.Now()
		c, err := cave.Generate(context.Background(), cave.Options{Width: 4096, Height: 4096, Seed: 1, Connect: cave.None})
		if err != nil || c.Floor() != raw.Floor {
			l.fail("the library's cave is not the command's: %v", err)
		}
		library = min(library, time.Since(began).Seconds())
	}

	plain := times[0].seconds
	t := newTable("4096² cave\tformic ms\tMiB\tbaseline ms\t× baseline\trequired")
	t.row("unconnected, in the library\t%.1f\t\t%.0f\t%.1f\t10", 1e3*library, 1e3*plain, plain/library)
	t.row("unconnected, with --json\t%.0f\t%.0f\t%.0f\t%.1f\t", 1e3*times[1].seconds, times[1].mebibytes, 1e3*plain, plain/times[1].seconds)
	t.row("connected, with ends and --json\t%.0f\t%.0f\t%.0f\t%.2f\t2", 1e3*times[2].seconds, times[2].mebibytes, 1e3*plain, plain/times[2].seconds)
	t.print()
	t = newTable("4096² cave\tformic ms\tMiB\tplain ms\t× its time\tat most")
	beside := func(name string, run timing, most int) {
		t.row("%s\t%.0f\t%.0f\t%.0f\t%.2f\t%d",
			name, 1e3*run.seconds, run.mebibytes, 1e3*times[2].seconds, run.seconds/times[2].seconds, most)
	}
	beside("with 100 rooms and 11,000 things", times[3], 2)
	beside("with --fill 60%", times[4], 3)
	beside("with -o cave.png", times[5], 3)
	t.print()

	bred := l.once(l.formic("evolve", "--seed", "1", "--json"))
	t = newTable("breeding\tprocessor s\tat most")
	t.row("evolve\t%.1f\t4", bred.processor)
	t.print()
}
