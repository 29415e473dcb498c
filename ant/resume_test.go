package ant

import (
	"bufio"
	"bytes"
	"context"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func encodedRun(t testing.TB, w *World, e Ending, rounds int64) []byte {
	t.Helper()
	run, err := NewRun(w, nil, e)
	if err != nil {
		t.Fatal(err)
	}
	var saved bytes.Buffer
	if _, _, err := run.Advance(t.Context(), rounds); err != nil || run.Encode(&saved) != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

// The first run is shorter, or is cut off, or has ended.
func TestDecodedRunEndsAsAnUnbrokenOne(t *testing.T) {
	for seed := range needs.Cases[uint64](120, 2000) {
		w, r := randomWorld(t, seed, 5)
		e := Ending{Rounds: 1 + r.Int64N(300), Covered: w.setup.Topology != Plane && r.IntN(2) == 0, Recur: r.IntN(4) > 0}
		first := e
		first.Rounds = 1 + r.Int64N(e.Rounds)
		if w.Reversible() == nil && r.IntN(3) == 0 {
			e.Rounds, first.Rounds = -e.Rounds, -first.Rounds
		}
		saved := encodedRun(t, w.Clone(), first, r.Int64N(200))
		run, resumed, err := DecodeRun(bufio.NewReader(bytes.NewReader(saved)), 0)
		if err != nil || run.Extend(w.Steps()+e.Rounds) != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		got, _, err := run.Advance(t.Context(), 1000)
		want, cycle := finishWithCycle(t, w, nil, e, 1000)
		if want == Recurred && run.Cycle() != cycle {
			t.Fatalf("seed %d: %+v, want %+v", seed, run.Cycle(), cycle)
		}
		if err != nil || got != want || resumed.Steps() != w.Steps() || !resumed.SameState(w) {
			t.Fatalf("seed %d: reason %d at %d, want %d at %d: %v", seed, got, resumed.Steps(), want, w.Steps(), err)
		}
	}
}

func FuzzDecodeRun(f *testing.F) {
	for seed := range uint64(4) {
		w, _ := randomWorld(f, seed, 5)
		f.Add(encodedRun(f, w, Ending{Rounds: 9, Covered: w.setup.Topology != Plane, Recur: true}, 3))
	}
	f.Fuzz(func(t *testing.T, saved []byte) {
		run, w, err := DecodeRun(bufio.NewReader(bytes.NewReader(saved)), 1<<24)
		if err != nil || run.Extend(w.Steps()) != nil {
			return
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		if _, over, _ := run.Advance(ended, 1); !over {
			t.Error("it has rounds left")
		}
	})
}
