package design

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/formic-lab/formic/batch"
)

// An evaluator scores starts quickly, on one core. What it reports follows from
// its arguments alone.
type evaluator interface {
	// meet returns the cells that the ant first meets after n's own, in order and
	// within that many steps.
	meet(ctx context.Context, n *node, until int64, m *meter) []branch
	// try gives j the children of these branches, which are in order of time. Once
	// the meter runs out, it drops the rest.
	try(ctx context.Context, j *job, branches []branch)
}

func newEvaluator(o Options) evaluator {
	if o.Goal == Highway {
		return newPlane(o)
	}
	return newField(o)
}

// A meter counts the steps that a job spends.
type meter struct{ spent, most int64 }

// childCost is what the budget pays to make and rank a child, besides its steps.
const childCost = 256

// A job tries the next few children of one start.
type job struct {
	parent *node
	until  int64 // branches come before this step
	limit  int64 // of a child's steps
	record int64 // the steps to beat
	fan    int64 // the most children
	meter

	children  []node
	shortcuts []*node // starts from elsewhere in the tree that seem to beat the record
	next      *branch // the first that is left untried, or nil
}

func (j *job) run(ctx context.Context, o Options, e evaluator) {
	n, inks := j.parent, int64(o.Rule.Colours()-1)
	met := e.meet(ctx, n, j.until, &j.meter)
	var branches []branch
	for i := n.tried; i < int64(len(met))*inks && j.next == nil; i++ {
		if b := n.branch(i, met, inks, o.Goal); i < n.tried+j.fan {
			branches = append(branches, b)
		} else {
			j.next = new(b)
		}
	}
	slices.SortStableFunc(branches, func(a, b branch) int { return cmp.Compare(a.after, b.after) })
	j.children = make([]node, 0, len(branches))
	e.try(ctx, j, branches)
	j.spent += childCost * int64(1+len(j.children))
}

// A crew runs jobs on every core. Package batch does not suit them: they last about
// a millisecond, and share a tree and boards that they could not carry as bytes.
type crew struct {
	Options
	runner     batch.Runner
	evaluators []evaluator
}

// crewCells bounds the field cells of all workers together, and so their memory.
const crewCells = 8 * MaxSide * MaxSide

func (c *crew) run(ctx context.Context, jobs []job) {
	workers := min(c.runner.Slots(), len(jobs), int(crewCells/(c.Size.X*c.Size.Y*c.Size.Z)))
	for len(c.evaluators) < workers {
		c.evaluators = append(c.evaluators, newEvaluator(c.Options))
	}
	var next atomic.Int64
	var group sync.WaitGroup
	for _, e := range c.evaluators[:workers] {
		group.Go(func() {
			for i := next.Add(1); i <= int64(len(jobs)); i = next.Add(1) {
				// A copy keeps the meters of different cores off one cache line.
				j := jobs[i-1]
				j.run(ctx, c.Options, e)
				jobs[i-1] = j
			}
		})
	}
	group.Wait()
}
