package ant

import (
	"errors"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func finish(t testing.TB, w, start *World, e Ending, part int64) Stop {
	t.Helper()
	stop, _ := finishWithCycle(t, w, start, e, part)
	return stop
}

func finishWithCycle(t testing.TB, w, start *World, e Ending, part int64) (Stop, Cycle) {
	t.Helper()
	run, err := NewRun(w, start, e)
	for err == nil {
		var stop Stop
		var over bool
		if stop, over, err = run.Advance(t.Context(), part); over && err == nil {
			return stop, run.Cycle()
		}
	}
	t.Fatal(err)
	return Done, Cycle{}
}

func TestTorusRecurrenceTimes(t *testing.T) {
	times := []int64{2, 8, 66, 96, 11710, 4592, 64165598, 11502464}
	for i, want := range needs.Cases(times[:6], times) {
		side := int64(i + 1)
		w := mustMake(t, Setup{Topology: Torus, Size: grid.Point{X: side, Y: side, Z: 1}, Ants: Lone(mustParse(t, grid.Square, "RL")).Ants})
		if stop := finish(t, w, nil, Ending{Rounds: 1e9, Recur: true}, 1e9); stop != Recurred || w.Steps() != want {
			t.Errorf("side %d: reason %d after %d steps, want %d", side, stop, w.Steps(), want)
		}
	}
}

// plainEnding remembers every state and every visit.
func plainEnding(p *Plain, e Ending) (Stop, Cycle) {
	seen, visited := map[string]int64{}, map[grid.Point]bool{}
	for {
		for _, a := range p.Ants {
			if a.Away != Gone {
				visited[a.At] = true
			}
		}
		state := fingerprint(p.Ants, p.Cells)
		onset, again := seen[state]
		switch {
		case !p.anyLeft():
			return AllLeft, Cycle{}
		case e.Covered && float64(len(visited)) == p.Shape().Box.Volume():
			return Covered, Cycle{}
		case e.Recur && again:
			return Recurred, Cycle{p.Steps - onset, onset}
		case p.Steps == e.Rounds:
			return Done, Cycle{}
		}
		seen[state] = p.Steps
		p.Round()
	}
}

func TestEndingsEqualPlain(t *testing.T) {
	reasons, lateOnsets := map[Stop]int{}, 0
	for seed := range needs.Cases[uint64](300, 1500) {
		w, r := randomWorld(t, seed, 5)
		e := Ending{Rounds: 1 + r.Int64N(300), Covered: w.setup.Topology != Plane && r.IntN(2) == 0, Recur: r.IntN(4) > 0}
		plain, start := w.Plain(), w.Clone()
		want, wantCycle := plainEnding(plain, e)
		// Part of the way may lie in the past, as it does for a snapshot.
		if r.IntN(2) == 0 && plain.Steps > 0 {
			mustStep(t, w, r.Int64N(plain.Steps))
			e.Rounds -= w.Steps()
		}
		got, cycle := finishWithCycle(t, w, start, e, 1+r.Int64N(100))
		if got != want || w.Steps() != plain.Steps {
			t.Fatalf("seed %d: reason %d at %d, want %d at %d: %s", seed, got, w.Steps(), want, plain.Steps, describe(w))
		}
		if got == Recurred && cycle != wantCycle {
			t.Fatalf("seed %d: %+v, want %+v: %s", seed, cycle, wantCycle, describe(w))
		}
		reasons[want]++
		if wantCycle.Onset > 0 {
			lateOnsets++
		}
	}
	if min(reasons[Done], reasons[AllLeft], reasons[Covered], reasons[Recurred], lateOnsets) < needs.Cases(10, 50) {
		t.Errorf("some ending was hardly tried: %v", reasons)
	}
}

func TestRecurrenceBackwardsAndAgain(t *testing.T) {
	w := mustMake(t, Setup{Topology: Torus, Size: grid.Point{X: 3, Y: 3, Z: 1}, Ants: Lone(mustParse(t, grid.Square, "RL")).Ants})
	start := w.Clone()
	for _, want := range []int64{-66, -132} {
		stop, cycle := finishWithCycle(t, w, start, Ending{Rounds: -1000, Recur: true}, 7)
		if stop != Recurred || w.Steps() != want || cycle != (Cycle{Period: 66}) {
			t.Errorf("reason %d at %d with %+v, want %d", stop, w.Steps(), cycle, want)
		}
	}
}

// The plain twin is too slow for worlds of several chunks, so here the twin is the scout that observes.
func TestLoneScoutEqualsObserving(t *testing.T) {
	found := 0
	for seed := range needs.Cases[uint64](8, 200) {
		w, _ := randomWorld(t, seed, 300)
		if w.AntCount() > 1 {
			continue
		}
		e := Ending{Covered: w.setup.Topology != Plane, Recur: seed%4 > 0}
		quick, twin := newScout(w, 1, e), newScout(w, 1, e)
		twin.alone = false
		if err := errors.Join(quick.look(t.Context(), 100_000), twin.look(t.Context(), 100_000)); err != nil {
			t.Fatal(err)
		}
		outcome := func(s *scout) [4]int64 { return [4]int64{s.coveredAt, s.unvisited, s.period, s.recursAt} }
		if outcome(quick) != outcome(twin) {
			t.Fatalf("seed %d: %v, want %v: %s", seed, outcome(quick), outcome(twin), describe(w))
		}
		if twin.period > 0 || twin.coveredAt > 0 {
			found++
		}
	}
	if found < needs.Cases(1, 20) {
		t.Errorf("only %d worlds had an ending", found)
	}
}

func TestNoCycleWhileAnAntIsAwaited(t *testing.T) {
	rule := mustParse(t, grid.Square, "R")
	ants := []Ant{{Rule: rule}, {Rule: rule, At: grid.Point{X: 2}, Away: Awaited, Since: 50}}
	w := mustMake(t, Setup{Topology: Field, Size: grid.Point{X: 9, Y: 9, Z: 1}, Ants: ants})
	stop, cycle := finishWithCycle(t, w, nil, Ending{Rounds: 1000, Recur: true}, 7)
	if stop != Recurred || cycle != (Cycle{Period: 4, Onset: 50}) {
		t.Errorf("reason %d with %+v", stop, cycle)
	}
}
