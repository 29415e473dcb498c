package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

type job struct {
	Lattice grid.Lattice `json:"lattice"`
	Budget  Budget       `json:"budget"`
	Cases   []Case       `json:"cases"`
}

// Task returns the work that a runner on another machine must be able to do. It gives
// each case the memory that its job asks for.
func Task() batch.Task { return taskWithin(math.MaxInt64, math.MaxInt64) }

// TaskWithin is [Task], but refuses a job that asks for more than so many bytes for a
// case. To give it less might change the result. Its jobs together keep to [UsualTotal].
func TaskWithin(memory int64) batch.Task { return taskWithin(memory, UsualTotal(memory)) }

func taskWithin(memory, total int64) batch.Func[job, []Record] {
	allowance := analysis.NewAllowance(total)
	return batch.NewFunc("ant.search", func(ctx context.Context, j job) ([]Record, error) {
		if j.Budget.Memory > memory {
			return nil, fmt.Errorf("the search asks for %d MiB for each rule or soup, and the worker allows %d: lower the search's --memory, or raise the worker's", j.Budget.Memory>>20, memory>>20)
		} else if err := j.check(); err != nil {
			return nil, err
		}
		return analyse(ctx, j, allowance)
	})
}

func (j job) check() error {
	if j.Lattice > grid.Cube || len(j.Cases) > jobCases {
		return fmt.Errorf("a job has a known lattice, and at most %d cases", jobCases)
	} else if err := j.Budget.check(); err != nil {
		return err
	}
	for _, c := range j.Cases {
		if err := c.check(j.Lattice, j.Budget.Memory); err != nil {
			return fmt.Errorf("case %d: %w", c.N, err)
		}
	}
	return nil
}

func analyse(ctx context.Context, j job, allowance *analysis.Allowance) (records []Record, err error) {
	var startBytes int64
	for _, c := range j.Cases {
		startBytes = max(startBytes, c.bytes(j.Lattice))
	}
	world := func(i int) (*ant.World, error) {
		w, err := j.Cases[i].World(ctx, j.Lattice, j.Budget.Memory)
		if err != nil {
			return nil, fmt.Errorf("case %d: %w", j.Cases[i].N, err)
		}
		return w, nil
	}
	done := func(i int, result analysis.Result, w *ant.World) {
		r := Record{Case: j.Cases[i], Result: result}
		if result.Limit == "memory" {
			r.Memory = j.Budget.Memory
		}
		if r.Unnamed() {
			r.Name, _ = name(ctx, w, r.Period) // if that is interrupted, [Record.Named] can do it later
		}
		records = append(records, r)
		w.Cells().Release()
	}
	err = allowance.Batch(ctx, len(j.Cases), startBytes, world, j.Budget.Steps, done)
	if errors.Is(err, ctx.Err()) {
		return records, nil
	}
	return records, err
}

// checkRecords holds a worker to one sound record for each case. Only if the job was
// cut short may some be missing.
func (j job) checkRecords(records []Record, cutShort bool) error {
	left := slices.Clone(j.Cases)
	for _, r := range records {
		i := slices.Index(left, r.Case)
		if i < 0 || !r.Sound() || r.Steps > j.Budget.Steps || r.Memory > j.Budget.Memory {
			return errors.New("a worker's record does not fit its job")
		}
		left = slices.Delete(left, i, i+1)
	}
	if len(left) > 0 && !cutShort {
		return fmt.Errorf("a worker left out case %d", left[0].N)
	}
	return nil
}
