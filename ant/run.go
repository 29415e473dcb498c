package ant

import (
	"context"
	"errors"

	"github.com/formic-lab/formic/grid"
)

// MaxReplay is the most steps, counting all ants, that are taken again to learn
// what a snapshot's past holds. A longer past is ignored.
const MaxReplay = 1e9

// An Ending says when a [Run] is over. It also ends when no ant is left.
type Ending struct {
	Rounds  int64 // at most; negative runs backwards
	Covered bool  // once an ant has stood on every cell
	Recur   bool  // at the first state that repeats an earlier one
}

// Check says whether w can be run to this ending.
func (e Ending) Check(w *World) error {
	if e.Covered && w.setup.Topology == Plane {
		return errors.New("the plane has no end, so it is never covered: give the world a size")
	}
	return w.CheckSteps(e.Rounds)
}

// A Run takes a world to its ending, in as many parts as the caller likes.
type Run struct {
	// Engine, unless it is nil, takes the steps in place of the world's Step: it may observe or leap, say.
	// A copy must then run ahead to find the ending. Set it before the first step.
	Engine func(ctx context.Context, n int64) (Stop, error)

	world     *World
	direction int64
	end       int64 // on the clock
	endsAs    Stop
	scout     *scout
	found     finding // the first ending that is known, even if it lies beyond the end
	cycle     Cycle
}

// A Cycle says that the state at the clock reading Onset is the first to come again, and does so
// after Period rounds and no fewer. Only states since the start given to [NewRun] count.
type Cycle struct {
	Period int64 `json:"period"`
	Onset  int64 `json:"onset"`
}

// A finding is an ending at a clock reading. Its reason is Done until there is one.
type finding struct {
	at  int64
	why Stop
}

// NewRun starts a run of w. If w has come from an earlier state, start may be
// that state: visits and repeats since then count. Otherwise it is nil.
func NewRun(w, start *World, e Ending) (*Run, error) {
	if err := e.Check(w); err != nil {
		return nil, err
	}
	r := &Run{world: w, direction: 1, end: w.Steps() + e.Rounds}
	if e.Rounds < 0 {
		r.direction = -1
	}
	if e.Recur = e.Recur && !w.NeverRecurs(); e.Covered || e.Recur {
		r.scout = newScout(Past(w, start, r.direction), r.direction, e)
	}
	return r, nil
}

// Past returns start if w can be reached from it in that direction within
// [MaxReplay], and otherwise w.
func Past(w, start *World, direction int64) *World {
	if start != nil {
		if rounds := (w.Steps() - start.Steps()) * direction; rounds > 0 && rounds <= MaxReplay/int64(len(w.setup.Ants)) {
			return start
		}
	}
	return w
}

// NeverRecurs reports whether w is known to have no cycle: it is one ant that
// turns both left and right, and no other way, through its colours in order, on
// a square plane or field. Were its path bounded, a corner cell of the part that
// it visits for ever would sooner or later turn it outwards.
func (w *World) NeverRecurs() bool {
	r := w.setup.Ants[0].Rule
	if len(w.setup.Ants) > 1 || w.setup.Topology > Field || r.lattice != grid.Square || r.text[0] == '{' {
		return false
	}
	var made [turnCount]bool
	for _, m := range r.table[0] {
		made[m.Turn] = true
	}
	return made == [turnCount]bool{Left: true, Right: true}
}

// Cycle returns that of a run which has ended as [Recurred].
func (r *Run) Cycle() Cycle { return r.cycle }

// Remaining returns the most rounds that the run may still take.
func (r *Run) Remaining() int64 { return r.roundsTo(r.end) }

func (r *Run) roundsTo(clock int64) int64 { return (clock - r.world.Steps()) * r.direction }

// settle brings the end forward to the ending that has been found.
func (r *Run) settle() {
	if r.found.why != Done && r.roundsTo(r.found.at) <= r.Remaining() {
		r.end, r.endsAs = r.found.at, r.found.why
	}
}

// Advance takes up to n rounds, and reports whether the run is over and why.
// After [Interrupted] it may be called again.
func (r *Run) Advance(ctx context.Context, n int64) (stop Stop, over bool, err error) {
	engine := r.Engine
	if engine == nil {
		engine = r.world.Step
	}
	for n = min(n, r.Remaining()); ; {
		part, before := n, r.world.Steps()
		if r.scout != nil {
			// Small parts keep the world close behind the scout, in case of an interrupt.
			part = min(n, max(16, stepsBetweenLooks/int64(len(r.world.setup.Ants))))
			stop, err = r.scoutAhead(ctx, part)
			n = min(n, (r.end-before)*r.direction)
			part = min(part, n)
		}
		if stop == Done && err == nil {
			stop, err = engine(ctx, before+part*r.direction-r.world.Steps())
		}
		if stop == AllLeft {
			r.found, r.scout = finding{r.world.Steps(), stop}, nil
		}
		if stop != Done || err != nil {
			return stop, true, err
		}
		if n -= part; n == 0 {
			break
		}
	}
	if r.Remaining() > 0 {
		return Done, false, nil
	}
	return r.endsAs, true, nil
}

// scoutAhead brings the run's end forward if an ending lies in the next rounds. Where the scout need
// not pass the ending and nothing else need see the steps, it takes the world itself along.
func (r *Run) scoutAhead(ctx context.Context, rounds int64) (Stop, error) {
	s := r.scout
	if r.Engine == nil && !s.markMoves && r.world.setup.Topology != Plane && s.ahead.Steps() == r.world.Steps() {
		s.ahead = r.world
	}
	now := s.rounds(r.world)
	if err := s.look(ctx, now+rounds); err != nil {
		return Done, err
	}
	consider := func(round int64, why Stop) {
		if at := s.start.Steps() + round*r.direction; r.found.why == Done || r.roundsTo(at) < r.roundsTo(r.found.at) {
			r.found = finding{at, why}
			r.settle()
		}
	}
	if s.coveredAt >= 0 {
		consider(max(now, s.coveredAt), Covered)
	}
	if s.period > 0 && s.recursAt > now {
		consider(s.recursAt, Recurred)
	} else if s.period > 0 {
		consider(now+s.period-(now-s.recursAt)%s.period, Recurred)
	}
	if s.period > 0 {
		r.cycle = Cycle{s.period, s.start.Steps() + (s.recursAt-s.period)*r.direction}
	}
	if s.finished() {
		r.scout = nil
	}
	switch {
	case s.exhausted && s.ahead == r.world:
		return AllLeft, nil
	case ctx.Err() != nil:
		return Interrupted, nil //nolint:nilerr // an interruption is a stop, and not a fault
	}
	return Done, nil
}
