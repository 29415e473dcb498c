package design

import (
	"context"
	"math"
	"slices"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/splitmix"
)

const (
	// mostJobs in a round. It is fixed, so that the workers make no difference.
	mostJobs = 64
	// The children that one job tries.
	leastFan, mostFan = 12, 512
	// poolRoom is the starts that all pools together keep.
	poolRoom = 1 << 16
	// leastPatience is the fewest steps after which a start is given up as unresolved.
	leastPatience = 1e6
)

// A search sweeps the tree from the root down, and spends an equal share on the
// best starts of each depth. The sweeps grow, so that there is soon an answer with
// all its cells, and each goes on from the pools that the last one left.
type search struct {
	crew
	best  Result
	pools []pool  // by the number of cells
	costs []int64 // of one child, when each pool was last expanded
	// patience is how far a start is followed in the end, and horizon how far in this
	// sweep, unless the goal is to stay.
	patience, horizon int64
	roots             uint64 // times that the search has set out from the empty start
	crowded           bool   // a pool has been full since then
}

// Search returns the best start that it finds. The options alone decide the result,
// whatever the runner, unless the context ends: it then returns the best so far. It
// ends early once no start is left to try, or none can be seen to do better.
func Search(ctx context.Context, runner batch.Runner, o Options) (Result, error) {
	if err := o.Check(); err != nil {
		return Result{}, err
	}
	var err error
	s := &search{crew: newCrew(runner, o), pools: make([]pool, o.Cells), costs: make([]int64, o.Cells)}
	s.patience = min(max(o.Budget/16, leastPatience), MaxSteps)
	if s.best.Empty, s.best.Spent, err = o.judge(ctx, nil, s.patience); err != nil {
		return Result{}, err
	}
	s.best.Outcome, s.best.Tried = s.best.Empty, 1
	for allowance := max(o.Budget/256, 1); !s.over(ctx) && s.widen(allowance); allowance = min(8*allowance, o.Budget) {
		if err := s.sweep(ctx, min(allowance, o.Budget-s.best.Spent)); err != nil {
			return Result{}, err
		}
	}
	s.best.Interrupted = ctx.Err() != nil
	return s.best, nil
}

func (s *search) over(ctx context.Context) bool {
	unbeatable := s.Goal == Stay && s.best.Fate != Left || s.best.Fate == Built && s.best.Steps == 0
	return unbeatable || s.Cells == 0 || s.best.Spent >= s.Budget || ctx.Err() != nil
}

// widen moves the horizon out for a sweep, and reports whether anything is left to try.
func (s *search) widen(allowance int64) bool {
	old, waiting := s.horizon, slices.ContainsFunc(s.pools, func(p pool) bool { return len(p) > 0 })
	if s.horizon = max(old, 4096, allowance/int64(64*s.Cells)); !waiting {
		s.horizon = max(s.horizon, 8*old)
	}
	s.horizon = min(s.horizon, s.patience)
	// Starts that were given up at the old horizon, or crowded out of a pool, may
	// yet beat the best. A new salt takes other paths from the root.
	if old == 0 || s.Goal != Stay && old < min(s.horizon, s.record()) || !waiting && s.crowded {
		empty := s.best.Empty
		s.roots, s.crowded = s.roots+1, false
		s.keep(0, []*node{{salt: splitmix.Scramble(splitmix.Scramble(s.Seed) + s.roots), steps: empty.Steps, done: s.Goal.Met(empty), period: empty.Period}})
		return true
	}
	return waiting
}

func (s *search) sweep(ctx context.Context, allowance int64) error {
	end := s.best.Spent + allowance
	for depth := range s.pools {
		// Nothing is put by for depths that may never be reached.
		depths := min(s.Cells-depth, max(len(s.best.Cells)-depth, 0)+16)
		share := s.best.Spent + max(1, (end-s.best.Spent)/int64(depths))
		var each int64 // steps that a job of the last round cost
		for s.best.Spent < share && len(s.pools[depth]) > 0 && !s.over(ctx) {
			jobs := s.plan(depth, share-s.best.Spent)
			if err := s.run(ctx, jobs, each); err != nil {
				return err
			} else if err := s.gather(ctx, depth, jobs); err != nil {
				return err
			}
			if each = meanCost(jobs); s.Progress != nil {
				s.Progress(s.best.Spent)
			}
		}
	}
	return nil
}

// plan takes from a pool the jobs that should cost about so many steps.
func (s *search) plan(depth int, steps int64) (jobs []job) {
	p, bar := &s.pools[depth], s.bar(depth+1)
	for ; steps > 0 && len(*p) > 0 && len(jobs) < mostJobs; *p = (*p)[1:] {
		j := job{parent: (*p)[0], record: s.record(), bar: bar, next: none}
		j.until, j.limit = s.reach(j.parent)
		cost := s.costs[depth]
		if cost == 0 {
			cost = max(1, j.until)
		}
		j.fan = min(max(steps/cost, leastFan), mostFan)
		steps -= j.fan * cost
		jobs = append(jobs, j)
	}
	for i := range jobs {
		jobs[i].most = (s.Budget - s.best.Spent) / int64(len(jobs))
	}
	return jobs
}

// reach returns the step before which n's children branch, and the step at which
// they are given up.
func (s *search) reach(n *node) (until, limit int64) {
	if s.Goal == Stay {
		return n.steps, min(s.patience, 4*s.best.Steps+4096)
	}
	// A child a little worse than its parent, or than the best, may have better children.
	until, limit = s.horizon, s.horizon
	if n.done {
		until, limit = min(until, n.steps), min(limit, n.steps+n.steps/4)
	}
	if s.Goal.Met(s.best.Outcome) {
		until, limit = min(until, s.best.Steps), min(limit, 2*s.best.Steps+64)
	}
	if s.Goal == Leave {
		return until, limit
	}
	// The first period may itself be laid out in cells, and three must be seen.
	period := max(n.period, s.best.Period)
	return until + period, limit + 3*period + 2*motto
}

func (s *search) room() int { return max(poolRoom/s.Cells, 2*mostJobs) }

func (s *search) keep(depth int, nodes []*node) {
	if depth < len(s.pools) && len(nodes) > 0 {
		s.pools[depth].add(nodes, s.room())
		s.crowded = s.crowded || len(s.pools[depth]) == s.room()
	}
}

// bar returns the rank below which a start has a place in the pool of that depth.
func (s *search) bar(depth int) int64 {
	if depth == len(s.pools) {
		return math.MinInt64
	} else if p := s.pools[depth]; len(p) == s.room() {
		return p[len(p)-1].rank
	}
	return math.MaxInt64
}

// gather takes in the results of a round.
func (s *search) gather(ctx context.Context, depth int, jobs []job) error {
	var parents, children, claims []*node
	var spent, tried int64
	for _, j := range jobs {
		spent, tried = spent+j.spent, tried+j.tried
		claims = append(claims, j.shortcuts...)
		if j.parent.tried += j.fan; j.next != none {
			j.parent.setRank(s.Goal, j.next)
			parents = append(parents, j.parent)
		}
		for _, child := range j.kept {
			child.setRank(s.Goal, child.steps)
		}
		children = append(children, j.kept...)
	}
	s.best.Spent, s.best.Tried, s.costs[depth] = s.best.Spent+spent, s.best.Tried+tried, spent/max(1, tried)
	err := s.confirm(ctx, append(claims, children...))
	s.keep(depth, parents)
	s.keep(depth+1, children)
	return err
}
