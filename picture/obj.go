package picture

import (
	"bufio"
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"

	"github.com/formic-lab/formic/grid"
)

// MaxMeshCells is the most painted cells that [WriteOBJ] takes.
const MaxMeshCells = 1 << 20

var errHexModel = errors.New("a solid model is made of cubes, not hexagons: use PNG or SVG for the hex lattice")

// cubeSides lists each side of a cell: the neighbour across it, and its
// corners, numbered as by [corner] and anticlockwise from outside once Y and Z
// have changed places.
var cubeSides = [6]struct {
	neighbour grid.Point
	corners   [4]int
}{
	{grid.Point{X: -1}, [4]int{0, 2, 6, 4}},
	{grid.Point{X: 1}, [4]int{1, 5, 7, 3}},
	{grid.Point{Y: -1}, [4]int{0, 4, 5, 1}},
	{grid.Point{Y: 1}, [4]int{2, 3, 7, 6}},
	{grid.Point{Z: -1}, [4]int{0, 1, 3, 2}},
	{grid.Point{Z: 1}, [4]int{4, 6, 7, 5}},
}

// WriteOBJ writes the surface of the painted cells and markers in box as a
// Wavefront mesh with vertex colours. A cell is one unit, the least corner of
// the cells is the origin, and the lattice's Z is the file's Y, which is up.
// Faces of one colour share their vertices. The lattice must not be hex.
func WriteOBJ(w io.Writer, s Scene, box grid.Box) error {
	solid, err := gatherSolid(s.withDefaults(), box)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // it keeps the first error for Flush
	fmt.Fprintf(out, "# %d cells; each vertex is x y z red green blue\no cells\n", len(solid.order))
	type vertex struct {
		at     grid.Point
		colour color.RGBA
	}
	numbers := make(map[vertex]int, 4*len(solid.order))
	tints := map[color.RGBA]string{}
	number := func(v vertex) int {
		n, known := numbers[v]
		if !known {
			n = len(numbers) + 1
			numbers[v] = n
			if c := v.colour; tints[c] == "" {
				tints[c] = fmt.Sprintf(" %.3g %.3g %.3g", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255)
			}
			writeLine(out, 'v', tints[v.colour], v.at.X, v.at.Z, v.at.Y)
		}
		return n
	}
	for _, p := range solid.order {
		cell, colour := grid.BoxAt(p.Sub(solid.bounds.Min)), solid.colours[p]
		var corners [8]int64 // their numbers, once a side needs them
		for _, side := range cubeSides {
			if solid.holds(p.Add(side.neighbour)) {
				continue
			}
			var quad [4]int64
			for i, which := range side.corners {
				if corners[which] == 0 {
					corners[which] = int64(number(vertex{corner(cell, which), colour}))
				}
				quad[i] = corners[which]
			}
			writeLine(out, 'f', "", quad[:]...)
		}
	}
	return out.Flush()
}

func writeLine(out *bufio.Writer, kind byte, end string, numbers ...int64) {
	line := append(out.AvailableBuffer(), kind)
	for _, n := range numbers {
		line = strconv.AppendInt(append(line, ' '), n, 10)
	}
	_, _ = out.Write(append(append(line, end...), '\n'))
}

// A solid is a set of coloured cells, with an order that makes output repeatable.
type solid struct {
	colours map[grid.Point]color.RGBA
	order   []grid.Point
	bounds  grid.Box
}

func (s *solid) holds(p grid.Point) (held bool) {
	if p.In(s.bounds) {
		_, held = s.colours[p]
	}
	return held
}

func gatherSolid(s Scene, box grid.Box) (solid, error) {
	if s.Lattice == grid.Hex {
		return solid{}, errHexModel
	}
	cells := solid{colours: map[grid.Point]color.RGBA{}}
	add := func(p grid.Point, colour color.RGBA) {
		if !p.In(box) {
			return
		}
		if _, known := cells.colours[p]; !known {
			cells.order = append(cells.order, p)
			cells.bounds = cells.bounds.Union(grid.BoxAt(p))
		}
		cells.colours[p] = colour
	}
	for p, colour := range s.Cells.Painted() {
		if add(p, s.Palette.of(colour)); len(cells.order) > MaxMeshCells {
			return solid{}, fmt.Errorf("an OBJ mesh takes at most %d painted cells: use VOX, which is scaled down to fit, or paint fewer", MaxMeshCells)
		}
	}
	for _, m := range s.Markers {
		add(m.At, s.Palette.Marker)
	}
	return cells, nil
}
