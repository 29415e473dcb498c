package lifetool

import (
	"testing"

	"github.com/formic-lab/formic/grid"
)

func TestCloseUpsFindTheCrowdAndTheFarthestCell(t *testing.T) {
	far, near := grid.Point{X: -3e15, Y: 7e14}, grid.Point{X: 5e9, Y: 1}
	cells := grid.Map{far: 1, near: 1}
	crowd := grid.Centred(grid.Point{X: 9, Y: 9, Z: 1})
	for i := range int64(81) {
		cells[crowd.Min.Add(grid.Point{X: i % 9, Y: i / 9})] = 1
	}
	if got := closeUps(cells); len(got) != 2 || !got[0].At.In(crowd) || got[1].At != far {
		t.Errorf("the close-ups are %v", got)
	}
	if got := CellNear(cells, grid.Point{X: 4e9, Y: 1e9}); got != near {
		t.Errorf("the nearest cell is %v", got)
	}
}
