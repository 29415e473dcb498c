package ant

import (
	"context"
	"math"

	"github.com/formic-lab/formic/grid"
)

// A scout runs ahead of a world, to find the rounds at which it is covered and recurs, so that the
// world can stop exactly there. It steps at full speed, and looks closely only when an [alarm] rings.
//
// The world is not covered before an ant comes to the witness, which is any cell not yet visited.
// It recurs when it is again as it was at the mark. A closed world that can be undone must first
// return to its start, so the mark stays there. In any other the mark moves up whenever the rounds
// double (Brent's method), which finds a cycle within three times the rounds that it takes to close.
type scout struct {
	start, ahead *World
	direction    int64
	exhausted    bool
	alarm

	visited   *record // nil unless that is asked for
	unvisited int64
	searched  int64 // the cells, in reading order, that are known to be visited
	coveredAt int64 // -1 until known

	markMoves        bool
	period, recursAt int64 // 0 until known
}

func newScout(start *World, direction int64, e Ending) *scout {
	s := &scout{start: start.Clone(), ahead: start.Clone(), direction: direction, coveredAt: -1}
	if e.Covered {
		s.visited, s.unvisited = newVisits(grid.New(start.cells.Shape())), int64(start.cells.Shape().Box.Volume())
		s.countVisits()
	}
	if e.Recur {
		open := start.setup.Topology == Field || start.setup.Topology == Cylinder
		s.mark, s.markMoves = s.start, start.Reversible() != nil || open && len(start.setup.Ants) > 1
	}
	return s
}

func newVisits(cells *grid.Grid) *record {
	return &record{stamps: cells, owners: 1, stamp: func(uint8, int) uint8 { return 1 }}
}

// countVisits adds the cells on which the ants stand to those that they have painted.
func (s *scout) countVisits() {
	for _, a := range s.ahead.setup.Ants {
		if a.Away == Present {
			s.visited.set(a.At, 1)
		}
	}
	s.unvisited, s.visited.fresh = s.unvisited-s.visited.fresh, 0
	if s.unvisited <= 0 {
		s.coveredAt, s.visited = s.rounds(s.ahead), nil
	}
}

// firstUnvisited returns a witness.
func (s *scout) firstUnvisited() *grid.Point {
	box := s.ahead.cells.Shape().Box
	for size := box.Size(); ; s.searched++ {
		row := s.searched / size.X
		p := box.Min.Add(grid.Point{X: s.searched % size.X, Y: row % size.Y, Z: row / size.Y})
		if !p.In(box) {
			return nil // a stored count was wrong
		}
		if s.visited.stamps.At(p) == 0 {
			witness := p // so that only this one is allocated
			return &witness
		}
	}
}

func (s *scout) rounds(w *World) int64 { return (w.Steps() - s.start.Steps()) * s.direction }

// finished reports whether the first ending is known. A world that has recurred visits no new cell.
func (s *scout) finished() bool { return s.exhausted || s.period > 0 || s.coveredAt >= 0 }

// look goes on until every ending up to that round is known.
func (s *scout) look(ctx context.Context, horizon int64) error {
	if s.markMoves {
		horizon = 3*min(horizon, MaxSteps/4) + 1
	}
	for !s.finished() && s.rounds(s.ahead) < horizon {
		until := horizon
		if s.markMoves {
			if s.rounds(s.ahead) > 2*s.rounds(s.mark) {
				s.mark, s.probes = s.ahead.Clone(), nil
			}
			until = min(until, 2*s.rounds(s.mark)+1)
		}
		stop, err := s.step(ctx, until-s.rounds(s.ahead))
		if err != nil || stop == Interrupted {
			return err
		}
		s.exhausted = stop == AllLeft || stop == OutOfMemory
		if stop == Halted && s.mark != nil && s.mark.sameAnts(s.ahead) && !s.learn(s.ahead) && s.repeats(s.mark, s.ahead) {
			// This is quick beside the search, and must not be left half done.
			return s.closeCycle(context.WithoutCancel(ctx))
		}
	}
	return nil
}

// step takes up to so many rounds, and none past an ending.
func (s *scout) step(ctx context.Context, rounds int64) (Stop, error) {
	if s.visited == nil {
		return s.ahead.run(ctx, rounds*s.direction, watchers{alarm: &s.alarm})
	}
	present, untilReturn := s.ahead.muster(s.direction)
	rounds = min(rounds, untilReturn)
	// An ant may come to one witness after another, so by turns it goes as far as is safe without one.
	if s.witness == nil {
		s.witness = s.firstUnvisited()
	} else if s.visited.stamps.At(*s.witness) != 0 {
		s.witness, rounds = nil, min(rounds, max(1, s.unvisited/int64(max(1, present))))
	}
	defer s.countVisits()
	return s.visited.step(ctx, s.ahead, rounds*s.direction, &s.alarm)
}

// repeats reports whether late is early again. That is no cycle while an ant is yet to come back.
func (s *scout) repeats(early, late *World) bool {
	_, untilReturn := early.muster(s.direction)
	return untilReturn == math.MaxInt64 && early.SameState(late)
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
