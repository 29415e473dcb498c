package parse

import (
	"strings"

	"github.com/formic-lab/formic/grid"
)

// Window reads a box of cells: its least and greatest cell, or a size about a cell or the middle.
func Window(l grid.Lattice, text string) (grid.Box, bool) {
	first, rest, placed := Place(l, text)
	if !placed {
		first, rest = grid.Point{}, text
	}
	if last, extra, ok := Place(l, rest); ok && placed && extra == "" {
		box := grid.Box{Min: first, Max: grid.BoxAt(last).Max}
		return box, !box.Empty()
	}
	sides, err := Size(rest)
	solid := l == grid.Cube
	if err != nil || strings.Contains(rest, ",") || len(sides) > 1 && solid != (len(sides) == 3) {
		return grid.Box{}, false
	}
	size := grid.Point{X: sides[0], Y: sides[min(1, len(sides)-1)], Z: 1}
	if solid {
		size.Z = sides[len(sides)-1]
	}
	return grid.Centred(size).Add(first).Intersect(grid.Shape{Solid: solid}.Extent()), true
}
