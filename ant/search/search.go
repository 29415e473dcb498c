package search

import (
	"context"
	"errors"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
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
	if s.Budget.Steps < 0 || s.Budget.Steps > ant.MaxSteps || s.Budget.Memory < 1 {
		return errors.New("a search needs some memory, and from 0 to 2e18 steps")
	} else if s.Family.Soup == (Soup{}) {
		return nil
	}
	box, err := s.Family.box()
	if err != nil {
		return err
	}
	if needed := (grid.Shape{Solid: s.Family.Lattice == grid.Cube, Box: box}).Bytes(); needed > float64(s.Budget.Memory) {
		return &ant.MemoryError{Needed: needed, Allowed: float64(s.Budget.Memory)}
	}
	return nil
}

// Run passes found a record for each case, a few at a time and in any order. If
// ctx ends, it passes on those that were finished and returns the context's error.
func (s Search) Run(ctx context.Context, runner batch.Runner, found func([]Record) error) error {
	if err := s.Check(); err != nil {
		return err
	}
	jobs := func(yield func(job) bool) { s.jobs(runner, yield) }
	return task.Each(ctx, runner, jobs, func(_ int, records []Record) error { return found(records) })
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

type job struct {
	Lattice grid.Lattice `json:"lattice"`
	Budget  Budget       `json:"budget"`
	Cases   []Case       `json:"cases"`
}

var task = batch.NewFunc("ant.search", analyse)

// Task returns the work that a runner on another machine must be able to do.
func Task() batch.Task { return task }

func analyse(ctx context.Context, j job) (records []Record, err error) {
	world := func(i int) (*ant.World, error) {
		w, err := j.Cases[i].World(ctx, j.Lattice, j.Budget.Memory)
		if err != nil {
			return nil, fmt.Errorf("case %d: %w", j.Cases[i].N, err)
		}
		return w, nil
	}
	err = analysis.Batch(ctx, len(j.Cases), world, j.Budget.Steps, func(i int, result analysis.Result, _ *ant.World) {
		r := Record{Case: j.Cases[i], Result: result}
		if result.Limit == "memory" {
			r.Memory = j.Budget.Memory
		}
		records = append(records, r)
	})
	if errors.Is(err, ctx.Err()) {
		return records, nil
	}
	return records, err
}
