package highway_test

import (
	"bufio"
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// follow watches w up to a clock reading in uneven parts, forgets its trail, and now and then stores the watch.
func follow(t *testing.T, watch *highway.Watch, w *ant.World, until int64, r *rand.Rand) *highway.Watch {
	t.Helper()
	var walker highway.Walker
	for watch.Outcome == highway.Watching && w.Steps() < until {
		watch.Advance(t.Context(), w, w.Steps()+1+r.Int64N(500), walker.Walk)
		if r.IntN(50) > 0 {
			continue
		}
		watch.Forget(w)
		var stored bytes.Buffer
		err := watch.Encode(&stored)
		if err == nil {
			watch, err = highway.DecodeWatch(bufio.NewReader(&stored), 0)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return watch
}

func stepped(t *testing.T, w *ant.World, to int64) *ant.World {
	t.Helper()
	w = w.Clone()
	if _, err := w.Step(t.Context(), to-w.Steps()); err != nil {
		t.Fatal(err)
	}
	return w
}

// TestWatchEqualsProbe holds the two proofs equal on short periods, and a leap along a road equal to steps.
func TestWatchEqualsProbe(t *testing.T) {
	proved := map[analysis.Verdict]int{}
	for seed := range needs.Cases[uint64](10, 130) {
		r := rand.New(rand.NewPCG(seed, 2))
		start := anttest.RandomLone(t, r)
		want, err := analysis.Analyze(t.Context(), start.Clone(), analysis.Options{Steps: 5000})
		if err != nil || want.Verdict == analysis.Unresolved || want.Period > 200 {
			continue
		}
		w := stepped(t, start, start.Steps()+want.Onset+5000+r.Int64N(5000))
		watch := highway.NewWatch(w, start.Steps(), 1024)
		if want.Verdict == analysis.Cycle {
			watch = highway.NewCycleWatch(w, start.Steps())
		}
		if watch = follow(t, watch, w, w.Steps()+20_000, r); watch.Outcome != highway.Proved {
			continue // a slow ant may not yet be clear of its chaos
		}
		proved[want.Verdict]++
		got, stop := watch.Settle(t.Context(), start, new(highway.Walker).Walk, func() {})
		drift := slices.Concat(want.Drift, []int64{0})
		if stop != ant.Done || got.Period != want.Period || got.Onset != want.Onset ||
			got.Drift != (grid.Point{X: drift[0], Y: drift[1], Z: drift[2]}) {
			t.Fatalf("seed %d: got %+v, want %+v", seed, got, want.Result)
		}
		w = stepped(t, start, w.Steps())
		periods := 1 + r.Int64N(9)
		twin := stepped(t, w, w.Steps()+periods*watch.Road.Period)
		if !watch.Road.Leap(w, periods, func() bool { return false }) || !w.SameState(twin) {
			t.Fatalf("seed %d: the leap along %+v differs", seed, watch.Road)
		}
	}
	if min(proved[analysis.Highway], proved[analysis.Cycle]) < needs.Cases(1, 5) {
		t.Errorf("some verdict was hardly tried: %v", proved)
	}
}

func TestWatchProvesNoRoadThatEnds(t *testing.T) {
	// The ant is at (-210,184) after 20,000 steps, and 2 cells further each 104.
	for _, c := range []struct {
		cell  grid.Point
		depth int64
		want  highway.Outcome
	}{
		{grid.Point{X: 2e12, Y: 2e12}, 1024, highway.Proved},
		{grid.Point{X: -210 - 2e12, Y: 184 + 2e12}, 1024, highway.GivenUp},
		{grid.Point{X: 2e12, Y: 2e12}, 4, highway.Lost},
	} {
		w := anttest.Lone(t, grid.Square, "RL")
		if err := w.Paint(c.cell, 1); err != nil {
			t.Fatal(err)
		}
		w = stepped(t, w, 40_000)
		watch := follow(t, highway.NewWatch(w, 0, c.depth), w, 80_000, rand.New(rand.NewPCG(0, 0)))
		if watch.Outcome != c.want {
			t.Errorf("%+v: got %v", c, watch.Outcome)
		}
	}
}
