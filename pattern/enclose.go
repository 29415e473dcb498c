package pattern

import (
	"fmt"

	"github.com/formic-lab/formic/grid"
)

// Enclosed returns the pattern as it lies in the bounded grid that its rule gives. A side of 0 is endless.
//
// As in Golly, a frame without a position stays centred, unless it is too large or its size was
// given as 0: then it goes top left.
func (p *Pattern) Enclosed(size grid.Point) (*Pattern, error) {
	world := grid.Centred(size)
	corner := world.Min
	if size.X == 0 {
		world.Min.X, world.Max.X = -grid.MaxCoordinate, grid.MaxCoordinate+1
	}
	if size.Y == 0 {
		world.Min.Y, world.Max.Y = -grid.MaxCoordinate, grid.MaxCoordinate+1
	}
	in := *p
	if !p.Placed && (p.Unsized || !p.Box.Within(world)) {
		in.place(corner)
	}
	if in.Box.Within(world) {
		return &in, nil
	}
	outside := func(what string) error {
		return fmt.Errorf("%s outside the pattern's own %dx%d grid: enlarge the grid after the rule's name, "+
			"or move the cells", what, size.X, size.Y)
	}
	if in.Tree != nil { // whose box is the least
		return nil, outside("some cells are")
	}
	for r := range in.Runs() {
		if at, out := r.Outside(world); out {
			return nil, outside(fmt.Sprintf("the cell at %d,%d is", at.X, at.Y))
		}
	}
	in.Box = in.Box.Intersect(world)
	return &in, nil
}
