package design

import (
	"cmp"
	"context"
	"slices"
)

// An evaluator scores starts quickly, on one core. What it reports follows from
// its arguments alone.
type evaluator interface {
	// meet returns the cells that the ant first meets after n's own, in order and
	// within that many steps. They last until the next call.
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
	bar    int64 // a child that ranks below it is kept
	fan    int64 // the most children
	meter

	children  []node // all that were tried; they do not travel
	tried     int64
	kept      []*node
	shortcuts []*node // starts from elsewhere in the tree that seem to beat the record
	next      int64   // the step of the first branch that is left untried, or none
}

const none = -1

func (j *job) run(ctx context.Context, o Options, e evaluator) {
	n, inks := j.parent, int64(o.Rule.Colours()-1)
	met := e.meet(ctx, n, j.until, &j.meter)
	branches := make([]branch, 0, min(j.fan, int64(len(met))*inks))
	j.next = none
	for i := n.tried; i < int64(len(met))*inks && j.next == none; i++ {
		if b := n.branch(i, met, inks, o.Goal); i < n.tried+j.fan {
			branches = append(branches, b)
		} else {
			j.next = b.after
		}
	}
	slices.SortStableFunc(branches, func(a, b branch) int { return cmp.Compare(a.after, b.after) })
	j.children = slices.Grow(j.children, len(branches))
	e.try(ctx, j, branches)
	j.tried = int64(len(j.children))
	j.spent += childCost * (1 + j.tried)
}

// sift keeps the starts that the search has a use for: few, once its pools are full.
func (j *job) sift(goal Goal) {
	for i := range j.children {
		child := &j.children[i]
		if child.setRank(goal, child.steps); child.rank < j.bar || child.beats(goal, j.record) {
			j.kept = append(j.kept, child)
		}
	}
	j.shortcuts = slices.DeleteFunc(j.shortcuts, func(n *node) bool { return !n.beats(goal, j.record) })
}
