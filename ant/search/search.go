package search

import (
	"context"
	"fmt"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/batch"
)

// A job is large enough to keep the lanes of a core full, and no larger, since a
// kill loses the jobs in hand.
const (
	jobSteps = 4e9
	jobCases = 16 * ant.Lanes
	jobBytes = 128 << 10
)

// A Search analyses the cases of a family.
type Search struct {
	Family *Family
	Budget Budget
	// Settled reports the cases, by index, that are to be left out. It may be nil.
	Settled func(i int) bool
}

// Check says whether the search can be run.
func (s Search) Check() error {
	if err := s.Budget.check(); err != nil {
		return err
	}
	return s.Family.check(s.Family.Lattice, s.Budget.Memory)
}

// UsualTotal returns the memory for all the cases in hand on a machine, given that for each.
func UsualTotal(memory int64) int64 { return 4 * min(max(memory, 256<<20), math.MaxInt64/4) }

// StartsWithin returns how many of the family's starts fit in so many bytes: at least 1.
func (s Search) StartsWithin(total int64) int {
	each := analysis.Overhead * max(s.Family.bytes(s.Family.Lattice), 1)
	return int(min(max(total/each, 1), math.MaxInt32))
}

// Run passes found a record for each case, a few at a time and in any order. If
// ctx ends, it passes on those that were finished and returns the context's error.
func (s Search) Run(ctx context.Context, runner batch.Runner, found func([]Record) error) error {
	return s.RunWithin(ctx, runner, UsualTotal(s.Budget.Memory), found)
}

// RunWithin is [Search.Run] with about total bytes for all the cases in hand on this
// machine. Where they would take more, fewer run at once. No result depends on it.
func (s Search) RunWithin(ctx context.Context, runner batch.Runner, total int64, found func([]Record) error) error {
	if err := s.Check(); err != nil {
		return err
	}
	awaited, sent := map[int]job{}, 0
	jobs := func(yield func([]byte) bool) {
		s.jobs(runner, func(j job) bool {
			awaited[sent], sent = j, sent+1
			var c coder
			c.job(&j)
			return yield(c.text)
		})
	}
	work := taskWithin(math.MaxInt64, total)
	return runner.Run(ctx, work, jobs, func(i int, result []byte) error {
		records, err := decode(result, (*coder).records)
		if err != nil {
			return fmt.Errorf("a result of %s cannot be read: %w", work.Name(), err)
		}
		if err := awaited[i].checkRecords(records, ctx.Err() != nil); err != nil {
			return err
		}
		delete(awaited, i)
		return found(records)
	})
}

func (s Search) jobs(runner batch.Runner, yield func(job) bool) {
	wanted := func(i int) bool { return s.Settled == nil || !s.Settled(i) }
	left := 0
	for i := range s.Family.Count {
		if wanted(i) {
			left++
		}
	}
	most := int(min(max(jobSteps/max(s.Budget.Steps, 1), 2*ant.Lanes), jobCases))
	for i := 0; left > 0; {
		// Jobs shrink towards the end, so that the workers finish together.
		workers := runner.Slots()
		size := min(most, max(left/(2*workers), min(ant.Lanes, (left+workers-1)/workers)))
		j := job{Lattice: s.Family.Lattice, Budget: s.Budget}
		for bytes := 0; len(j.Cases) < size && bytes < jobBytes; i++ {
			if wanted(i) {
				c := s.Family.Case(i)
				j.Cases, bytes = append(j.Cases, c), bytes+len(c.Rule)
			}
		}
		if left -= len(j.Cases); !yield(j) {
			return
		}
	}
}
