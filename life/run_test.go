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
