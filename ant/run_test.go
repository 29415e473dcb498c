package ant

import (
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

// observedEnding finds the first ending of a closed world that can be undone, by looking at every step.
func observedEnding(t *testing.T, start *World, e Ending) (Stop, *World) {
	w, stop := start.Clone(), Done
	visited, changed := map[grid.Point]bool{}, map[grid.Point]bool{}
	for _, a := range w.Ants() {
		visited[a.At] = true
	}
	see := func(s *Step) bool {
		visited[s.At] = true
		if changed[s.Cell] = true; s.Wrote == start.cells.At(s.Cell) {
			delete(changed, s.Cell)
		}
		return true
	}
	for stop == Done && w.Steps() != e.Rounds {
		if e.Covered && float64(len(visited)) == w.cells.Shape().Box.Volume() {
			break
		}
		stop, _ = w.Observe(t.Context(), e.Rounds>>63|1, see)
		if e.Recur && len(changed) == 0 && w.sameAnts(start) {
			return Recurred, w
		}
	}
	if e.Covered && float64(len(visited)) == w.cells.Shape().Box.Volume() {
		stop = Covered
	}
	return stop, w
}

// The plain twin is too slow for long runs, and does not go backwards.
func TestLongEndingsEqualObserving(t *testing.T) {
	reasons := map[Stop]int{}
	for seed := range needs.Cases[uint64](80, 1500) {
		w, r := randomWorld(t, seed, []int64{12, 40, 300}[seed%3])
		if w.Reversible() != nil || w.setup.Topology < Torus {
			continue
		}
		e := Ending{Rounds: (1 + r.Int64N(20_000)) * (1 - 2*r.Int64N(2)), Covered: r.IntN(3) > 0, Recur: r.IntN(3) > 0}
		want, twin := observedEnding(t, w, e)
		run, _ := NewRun(w, nil, e)
		if r.IntN(3) == 0 {
			run.Engine = w.Step
		}
		got, over := Done, false
		for !over {
			got, over, _ = run.Advance(t.Context(), 1+r.Int64N(5000))
		}
		if got != want || w.Steps() != twin.Steps() || !w.SameState(twin) {
			t.Fatalf("seed %d: reason %d at %d, want %d at %d: %s", seed, got, w.Steps(), want, twin.Steps(), describe(w))
		}
		reasons[want]++
	}
	if min(reasons[Done], reasons[Covered], reasons[Recurred]) < needs.Cases(1, 20) {
		t.Errorf("some ending was hardly tried: %v", reasons)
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
