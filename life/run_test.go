package life

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func TestRunsAreTheirCells(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for range 20 {
		var runs []grid.Run
		for y := int64(-150); y < 150; y += 1 + random.Int64N(40) {
			for x := random.Int64N(500) - 500; x < 300; x += random.Int64N(400) {
				r := grid.Run{Start: grid.Point{X: x, Y: y}, Length: 1 + random.Int64N(150), Colour: 1 + uint8(x&1)}
				runs, x = append(runs, r), r.End().X
			}
		}
		want := grid.Map(maps.Collect(grid.CellsOf(slices.Values(runs))))
		for _, topology := range []Topology{Plane, Torus} {
			w := newWorld(t, Setup{Rule: Rule{States: 3}, Topology: topology, Size: grid.Point{X: 1001, Y: 300}}, nil)
			for _, r := range runs {
				check(t, w.SetRun(r))
			}
			if !maps.Equal(cellsOf(w), want) {
				t.Fatalf("the %v has other cells", topology)
			}
			if p, ok := w.cells.(*plane); ok && int64(len(p.tiles)) != tilesUnder(slices.Values(runs)) {
				t.Fatalf("%d tiles were made, and %d counted", len(p.tiles), tilesUnder(slices.Values(runs)))
			}
		}
	}
}

func TestLongRunsAreSetInTheMemo(t *testing.T) {
	runs := slices.Values([]grid.Run{
		{Start: grid.Point{X: -7}, Length: 70_000, Colour: 1}, {Start: grid.Point{Y: 2}, Length: 3, Colour: 1},
	})
	w, plain := newWorld(t, Setup{Rule: Conway}, nil), newWorld(t, Setup{Rule: Conway}, nil)
	if w.Expect(grid.BoundsOf(runs), runs); !w.on {
		t.Error("the cells are in tiles")
	}
	for _, world := range []*World{w, plain} {
		for r := range runs {
			check(t, world.SetRun(r))
		}
		check(t, world.Step(t.Context(), 1))
	}
	if w.Population() != plain.Population() || w.Bounds() != plain.Bounds() {
		t.Errorf("there are %d cells in %v, not %d in %v", w.Population(), w.Bounds(), plain.Population(), plain.Bounds())
	}
}

func TestPopulationEqualsCountingEveryWord(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 6 {
		s := Setup{Rule: Conway, Topology: Topology(i % 3), Size: grid.Point{X: 130, Y: 70, Z: 1}}
		s.Rule.States += i / 3 * 3
		w := newWorld(t, s, nil)
		check(t, w.Soup(t.Context(), grid.Centred(s.Size), 0.1, random.Uint64()))
		for range 200 {
			if random.IntN(8) == 0 {
				check(t, w.SetRun(grid.Run{Start: grid.Point{X: random.Int64N(99) - 60}, Length: 3, Colour: 1}))
			} else {
				check(t, w.Step(t.Context(), random.Int64N(3)))
			}
			if got, want := w.Population(), countWords(w.cells); got != want {
				t.Fatalf("at step %d on a %v there are %d cells, not %d", w.Steps(), s.Topology, want, got)
			}
		}
	}
}
