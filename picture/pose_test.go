package picture

import (
	"image"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func TestCellAtUndoesPixel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		l, far := grid.Lattice(i%3), grid.Point{X: 1e17, Y: -5}
		c := Fit(l, grid.BoxAt(far), 301, 200).Zoom(-random.IntN(9)).Pan(random.IntN(99), random.IntN(99))
		if !c.Pose().Valid() {
			t.Fatalf("%+v is not valid", c.Pose())
		}
		c = c.Pose().Camera(l, 301, 200)
		cell := c.anchor.Add(grid.Point{X: random.Int64N(3) - 1, Y: random.Int64N(3) - 1})
		at, shown := c.Pixel(cell)
		if got := c.CellAt(at); shown && got != cell {
			t.Fatalf("on the %s at %s, %v is drawn at %v, where %v is found", l, c, cell, at, got)
		}
		if got := c.ZoomAbout(1, at).CellAt(at); shown && l != grid.Cube && got != cell {
			t.Fatalf("on the %s at %s, zooming moved %v from under %v", l, c, cell, at)
		}
	}
}

func TestHolds(t *testing.T) {
	for l := range grid.Cube + 1 {
		s := Scene{Lattice: l, Cells: grid.Map{{X: -20}: 1, {X: 30, Y: 9}: 1}}
		c := FitScene(s, 180, 180).Resize(200, 200)
		if !c.Holds(s) || c.Pan(90, 0).Holds(s) || c.ZoomAbout(2, image.Pt(100, 100)).Holds(s) {
			t.Errorf("on the %s, Holds disagrees with FitScene", l)
		}
	}
}
