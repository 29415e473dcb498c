//go:build unix

package main

import (
	"context"
	"syscall"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
)

// naming times a search, and names each unresolved rule's growth a second time to learn that part.
func naming(l *lab) {
	ctx, t := context.Background(), newTable("family\tsteps\tnaming ÷ the rest")
	check := func(err error) {
		if err != nil {
			l.fail("%v", err)
		}
	}
	letters, err := search.Letters(grid.Square, search.Range{2, 9}, []ant.Turn{ant.Left, ant.Right})
	check(err)
	turns := []ant.Turn{ant.Left, ant.Right, ant.None, ant.About}
	tables, err := search.Tables(grid.Square, search.Range{1, 1}, search.Range{3, 4}, turns)
	check(err)
	for _, family := range []*search.Family{letters, tables} {
		world := func(i int) (*ant.World, error) { return family.Case(i%family.Count).World(ctx, grid.Square, 0) }
		for _, steps := range []int64{1e3, 1e5, 1e7} {
			var named, repeated time.Duration
			done := func(i int, r analysis.Result, end *ant.World) {
				if r.Observed == nil {
					return
				}
				began := processorTime()
				start, err := world(i)
				check(err)
				watch := growth.NewWatch(start)
				watch.Until(ctx, r.Observed.Watched)
				watched := processorTime()
				watch.Name(ctx, end)
				named += processorTime() - watched
				repeated += processorTime() - began
			}
			began, passes := processorTime(), int(min(1e7/steps, 10))
			check(analysis.Batch(ctx, passes*family.Count, world, steps, done))
			rest := processorTime() - began - repeated - named
			t.row("%s\t%.0e\t%.2f", family, float64(steps), named.Seconds()/rest.Seconds())
		}
	}
	t.print()
}

func processorTime() time.Duration {
	var used syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &used) // it fails only for a bad argument
	return time.Duration(used.Utime.Nano() + used.Stime.Nano())
}
