//go:build !js

package cli

import (
	"maps"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
)

func TestWatchedLifeGoesBothWays(t *testing.T) {
	s := lifetool.Settings{World: "field", Soup: setting.Given(lifetool.UsualSoup), Seed: "1"}
	start, err := s.NewGrid(t.Context(), life.Setup{Rule: life.Conway, Size: grid.Point{X: 128, Y: 128, Z: 1}})
	if err != nil {
		t.Fatal(err)
	}
	w := &watchedLife{Run: &lifetool.Run{Now: start.Copy(), End: 600}, start: start, pause: true}
	for _, move := range []struct {
		by, to int64
		noted  bool
	}{{700, 600, true}, {5, 605, false}, {-1, 604, false}, {-300, 304, false}, {-999, 0, true}, {3, 3, false}} {
		note, err := w.Advance(t.Context(), move.by)
		if err != nil || w.Now.Steps() != move.to || (note != "") != move.noted {
			t.Fatalf("%+v reached step %d: %q, %v", move, w.Now.Steps(), note, err)
		}
		if want := lifeAfter(t, start.World, move.to); !maps.Equal(maps.Collect(w.Now.(lifetool.Grid).Painted()), maps.Collect(want.Painted())) {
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
