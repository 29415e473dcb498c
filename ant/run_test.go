package ant

import (
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func finish(t testing.TB, w, start *World, e Ending, part int64) Stop {
	t.Helper()
	run, err := NewRun(w, start, e)
	for err == nil {
		var stop Stop
		var over bool
		if stop, over, err = run.Advance(t.Context(), part); over && err == nil {
			return stop
		}
	}
	t.Fatal(err)
	return Done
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
func plainEnding(p *Plain, e Ending) Stop {
	seen, visited := map[string]bool{}, map[grid.Point]bool{}
	for {
		for _, a := range p.Ants {
			if a.Away != Gone {
				visited[a.At] = true
			}
		}
		state := fingerprint(p.Ants, p.Cells)
		switch {
		case !p.anyLeft():
			return AllLeft
		case e.Covered && float64(len(visited)) == p.Shape().Box.Volume():
			return Covered
		case e.Recur && seen[state]:
			return Recurred
		case p.Steps == e.Rounds:
			return Done
		}
		seen[state] = true
		p.Round()
	}
}

func TestEndingsEqualPlain(t *testing.T) {
	reasons := map[Stop]int{}
	for seed := range needs.Cases[uint64](300, 1500) {
		w, r := randomWorld(t, seed, 5)
		e := Ending{Rounds: 1 + r.Int64N(300), Covered: w.setup.Topology != Plane && r.IntN(2) == 0, Recur: r.IntN(4) > 0}
		plain, start := w.Plain(), w.Clone()
		want := plainEnding(plain, e)
		// Part of the way may lie in the past, as it does for a snapshot.
		if r.IntN(2) == 0 && plain.Steps > 0 {
			mustStep(t, w, r.Int64N(plain.Steps))
			e.Rounds -= w.Steps()
		}
		if got := finish(t, w, start, e, 1+r.Int64N(100)); got != want || w.Steps() != plain.Steps {
			t.Fatalf("seed %d: reason %d at %d, want %d at %d: %s", seed, got, w.Steps(), want, plain.Steps, describe(w))
		}
		reasons[want]++
	}
	if min(reasons[Done], reasons[AllLeft], reasons[Covered], reasons[Recurred]) < needs.Cases(10, 50) {
		t.Errorf("some ending was hardly tried: %v", reasons)
	}
}

func TestRecurrenceBackwardsAndAgain(t *testing.T) {
	w := mustMake(t, Setup{Topology: Torus, Size: grid.Point{X: 3, Y: 3, Z: 1}, Ants: Lone(mustParse(t, grid.Square, "RL")).Ants})
	start := w.Clone()
	for _, want := range []int64{-66, -132} {
		if stop := finish(t, w, start, Ending{Rounds: -1000, Recur: true}, 7); stop != Recurred || w.Steps() != want {
			t.Errorf("reason %d at %d, want %d", stop, w.Steps(), want)
		}
	}
}
