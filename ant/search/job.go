package search

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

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

// A task takes a job and gives its records, as JSON.
type task struct {
	memory    int64
	allowance *analysis.Allowance
}

func taskWithin(memory, total int64) task { return task{memory, analysis.NewAllowance(total)} }

func (task) Name() string { return "ant.search" }

func (t task) Work(ctx context.Context, data []byte) ([]byte, error) {
	j, err := decode(data, (*coder).job)
	if err != nil {
		return nil, fmt.Errorf("a job for %s cannot be read: %w", t.Name(), err)
	}
	if j.Budget.Memory > t.memory {
		return nil, fmt.Errorf("the search asks for %d MiB for each rule or soup, and the worker allows %d: "+
			"lower the search's --memory, or raise the worker's", j.Budget.Memory>>20, t.memory>>20)
	}
	if err := j.check(); err != nil {
		return nil, err
	}
	records, err := analyse(ctx, j, t.allowance)
	if err != nil {
		return nil, err
	}
	result := coder{text: make([]byte, 0, 256*len(records))}
	result.records(&records)
	return result.text, nil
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
	records = make([]Record, 0, len(j.Cases))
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
// cut short may some be missing. The cases are in order.
func (j job) checkRecords(records []Record, cutShort bool) error {
	met := make([]bool, len(j.Cases))
	for _, r := range records {
		i := sort.Search(len(j.Cases), func(i int) bool { return j.Cases[i].N >= r.N })
		if i == len(j.Cases) || met[i] || j.Cases[i] != r.Case ||
			!r.Sound() || r.Steps > j.Budget.Steps || r.Memory > j.Budget.Memory {
			return errors.New("a worker's record does not fit its job")
		}
		met[i] = true
	}
	if i := slices.Index(met, false); i >= 0 && !cutShort {
		return fmt.Errorf("a worker left out case %d", j.Cases[i].N)
	}
	return nil
}
