//go:build !js

package cli

import (
	"maps"
	"testing"

	"github.com/formic-lab/formic/life"
)

func TestWatchedLifeGoesBothWays(t *testing.T) {
	f := lifeFlags{seed: value[uint64]{v: 1, given: true}}
	start, _, err := f.buildGrid(nil)
	if err != nil {
		t.Fatal(err)
	}
	w := &watchedLife{lifeRun: &lifeRun{world: start.Clone(), end: 600}, start: start, pause: true}
	for _, move := range []struct {
		by, to int64
		noted  bool
	}{{700, 600, true}, {5, 605, false}, {-1, 604, false}, {-300, 304, false}, {-999, 0, true}, {3, 3, false}} {
		note, err := w.Advance(t.Context(), move.by)
		if err != nil || w.world.Steps() != move.to || (note != "") != move.noted {
			t.Fatalf("%+v reached step %d: %q, %v", move, w.world.Steps(), note, err)
		}
		if want := lifeAfter(t, start, move.to); !maps.Equal(maps.Collect(w.world.Painted()), maps.Collect(want.Painted())) {
			t.Errorf("%+v shows other cells", move)
		}
	}
}

func lifeAfter(t *testing.T, start *life.World, steps int64) *life.World {
	t.Helper()
	w := start.Clone()
	if err := w.Step(t.Context(), steps); err != nil {
		t.Fatal(err)
	}
	return w
}
