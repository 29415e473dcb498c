package design

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// record returns the steps to beat.
func (s *search) record() int64 {
	if !s.Goal.Met(s.best.Outcome) {
		return math.MaxInt64
	}
	return s.best.Steps
}

// promises reports whether a start seems better than the best.
func (s *search) promises(n *node) bool { return n.beats(s.Goal, s.record()) }

func (n *node) beats(goal Goal, record int64) bool {
	if goal == Stay {
		return n.steps > record
	}
	return n.done && n.steps < record
}

// confirm judges the starts that promise most, until none promises more than the best.
func (s *search) confirm(ctx context.Context, nodes []*node) error {
	nodes = slices.DeleteFunc(nodes, func(n *node) bool { return !s.promises(n) })
	slices.SortStableFunc(nodes, func(a, b *node) int {
		if s.Goal == Stay {
			a, b = b, a
		}
		return cmp.Compare(a.steps, b.steps)
	})
	for _, n := range nodes {
		if !s.promises(n) {
			break
		}
		steps, within := s.patience, ctx
		switch {
		case s.Goal == Highway:
			// A proof needs this long where the highway runs close to older cells.
			steps = min(steps, 2*n.steps+8192*n.period)
		case n.done && n.steps <= leastPatience:
			// This is quick, and an interrupt should not lose it.
			within = context.WithoutCancel(ctx)
		}
		outcome, spent, err := s.judge(within, n.cells(), steps)
		if s.best.Spent += spent; err != nil || within.Err() != nil {
			return err
		}
		if s.Goal.better(outcome, s.best.Outcome) {
			s.best.Cells, s.best.Outcome = n.cells(), outcome
		}
		n.steps, n.done = outcome.Steps, s.Goal.Met(outcome)
		if n.setRank(s.Goal, n.steps); s.over(ctx) {
			break
		}
	}
	return nil
}
