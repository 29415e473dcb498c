package ant

import (
	"context"
	"math"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
)

// A scout runs a copy of a world ahead, to find the rounds at which it is
// covered and recurs, so that the world itself can stop exactly there.
//
// It keeps a sum that changes by one term for each step, and compares it with
// the sum at a marked round. A match is confirmed cell by cell. A closed world
// that can be undone must first return to its start, so the mark stays there.
// In any other the mark moves up whenever the rounds double (Brent's method),
// which finds a cycle within three times the rounds that it takes to close.
type scout struct {
	start, ahead *World
	direction    int64
	alone        bool // one ant goes forwards, and has a kernel of its own
	exhausted    bool

	visited   *grid.Grid // nil unless that is asked for
	unvisited int64
	coveredAt int64 // -1 until known

	mark             *World // nil unless recurrence is asked for
	markMoves        bool
	sum, markSum     uint64
	antTerms         []uint64
	period, recursAt int64 // 0 until known
}

func newScout(start *World, direction int64, e Ending) *scout {
	s := &scout{start: start.Clone(), ahead: start.Clone(), direction: direction, coveredAt: -1}
	s.alone = s.suitsLoneKernel()
	if e.Covered {
		s.visited, s.unvisited = grid.New(start.cells.Shape()), int64(start.cells.Shape().Box.Volume())
	}
	for i, a := range start.setup.Ants {
		s.antTerms = append(s.antTerms, antTerm(i, a.At, a.Heading, a.State))
		if s.visited != nil && a.Away == Present {
			s.visit(a.At, 0)
		}
	}
	if e.Recur {
		open := start.setup.Topology == Field || start.setup.Topology == Cylinder
		s.mark, s.markMoves = s.start, start.Reversible() != nil || open && len(start.setup.Ants) > 1
	}
	return s
}

func placeHash(p grid.Point) uint64 {
	return uint64(p.X)*0xA0761D6478BD642F + uint64(p.Y)*0xE7037ED1A0B428DB + uint64(p.Z)*0x8EBC6AF09C88C6E3
}

func antTerm(i int, at grid.Point, heading Heading, state uint8) uint64 {
	return splitmix.Next(placeHash(at) ^ (uint64(i+1)<<16 | uint64(heading)<<8 | uint64(state)))
}

func (s *scout) visit(p grid.Point, round int64) {
	if !p.In(s.visited.Shape().Box) {
		return
	}
	if cell := cellAt(s.visited.Seek(p)); *cell == 0 {
		*cell = 1
		if s.unvisited--; s.unvisited == 0 {
			s.coveredAt, s.visited = round, nil
		}
	}
}

func (s *scout) rounds(w *World) int64 { return (w.Steps() - s.start.Steps()) * s.direction }

func (s *scout) finished() bool {
	return s.exhausted || s.period > 0 || s.visited == nil && s.mark == nil
}

// look goes on until every ending up to that round is known.
func (s *scout) look(ctx context.Context, horizon int64) error {
	if s.markMoves {
		horizon = 3*min(horizon, MaxSteps/4) + 1
	}
	for !s.finished() && s.rounds(s.ahead) < horizon {
		until := horizon
		if s.markMoves {
			if s.rounds(s.ahead) > 2*s.rounds(s.mark) {
				s.mark, s.markSum = s.ahead.Clone(), s.sum
			}
			until = min(until, 2*s.rounds(s.mark)+1)
		}
		stop, err := s.step(ctx, until-s.rounds(s.ahead))
		if err != nil || stop == Interrupted {
			return err
		}
		s.exhausted = stop == AllLeft || stop == OutOfMemory
		if s.mark != nil && s.sum == s.markSum && s.repeats(s.mark, s.ahead) {
			// This is quick beside the search, and must not be left half done.
			return s.closeCycle(context.WithoutCancel(ctx))
		}
	}
	return nil
}

func (s *scout) step(ctx context.Context, rounds int64) (Stop, error) {
	if !s.alone {
		return s.ahead.Observe(ctx, rounds*s.direction, s.see)
	}
	if err := s.ahead.CheckSteps(rounds); err != nil {
		return Done, err
	}
	return s.stepAlone(ctx, rounds), nil
}

// repeats reports whether late is early again. That is no cycle while an ant is yet to come back.
func (s *scout) repeats(early, late *World) bool {
	_, untilReturn := early.muster(s.direction)
	return untilReturn == math.MaxInt64 && early.SameState(late)
}

func (s *scout) see(step *Step) bool {
	if s.visited != nil {
		s.visit(step.At, (step.Round-s.start.Steps())*s.direction)
	}
	if s.mark == nil {
		return s.visited != nil
	}
	term := antTerm(step.Ant, step.At, step.Heading, step.State)
	s.sum += term - s.antTerms[step.Ant] + (uint64(step.Wrote)-uint64(step.Read))*splitmix.Next(placeHash(step.Cell))
	s.antTerms[step.Ant] = term
	return s.sum != s.markSum
}

// closeCycle finds the first round whose state comes again a period later, by
// bisection between the start and the mark.
func (s *scout) closeCycle(ctx context.Context) error {
	period := s.rounds(s.ahead) - s.rounds(s.mark)
	advanced := func(w *World, rounds int64) (*World, error) {
		w = w.Clone()
		_, err := w.Step(ctx, rounds*s.direction)
		return w, err
	}
	first := s.rounds(s.mark)
	if first > 0 {
		early := s.start
		late, err := advanced(early, period)
		if err != nil {
			return err
		}
		if s.repeats(early, late) {
			first = 0
		}
		for first-s.rounds(early) > 1 {
			half := (first - s.rounds(early)) / 2
			a, _ := advanced(early, half) // the scout has taken these steps
			if b, _ := advanced(late, half); s.repeats(a, b) {
				first = s.rounds(a)
			} else {
				early, late = a, b
			}
		}
	}
	s.period, s.recursAt = period, first+period
	return nil
}
