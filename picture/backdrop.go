package picture

import (
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
)

// backdrop returns the shapes behind the cells: the ground, and the world's edges.
func backdrop(s Scene, c Camera) []shape {
	everything := rectangle(vec{}, c.size())
	if s.Edges.Empty() {
		return []shape{{everything, s.Palette.ground(), true}}
	}
	shapes := []shape{
		{everything, s.Palette.outside(), true},
		{worldOutline(s.Edges, c).clipped(c.size()), s.Palette.ground(), true},
	}
	if s.Lattice == grid.Cube {
		shapes = append(shapes, wires(s, c, false)...)
	}
	return shapes
}

func worldOutline(edges grid.Box, c Camera) polygon {
	if c.lattice == grid.Cube {
		var outline polygon
		for _, which := range silhouette {
			outline = append(outline, c.cornerOf(corner(edges, which)))
		}
		return outline
	}
	rim := 0.0
	if c.lattice == grid.Hex {
		rim = 0.25 // the points of the hexagons reach a sixth past their box
	}
	// Edges far out of sight are brought in, to where floats are exact.
	far := int64(2*(c.Width+c.Height) + 8)
	limit := func(block int64) float64 { return float64(clamp(block, -far, far)) }
	x0, y0 := c.blockOf(edges.Min)
	x1, y1 := c.blockOf(edges.Max.Sub(grid.Point{X: 1, Y: 1}))
	outline := rectangle(vec{limit(x0) - rim, limit(y0) - rim}, vec{limit(x1) + 1 + rim, limit(y1) + 1 + rim})
	for i, v := range outline {
		outline[i] = c.blockPlace(v.x, v.y)
	}
	return outline
}

// silhouette lists the corners of a box that outline it, numbered as by [corner].
var silhouette = [...]int{4, 5, 1, 3, 2, 6}

// wires returns the edges of the world's box: the three that meet at its
// nearest corner, in front of the cells, or else the other nine.
func wires(s Scene, c Camera, front bool) []shape {
	if s.Edges.Empty() {
		return nil
	}
	const nearest = 7
	colour := mix(s.Palette.ground(), rgb.Of(0x78808f), 0.42)
	var shapes []shape
	for from := range 8 {
		for axis := range 3 {
			to := from | 1<<axis
			a, b := c.cornerOf(corner(s.Edges, from)), c.cornerOf(corner(s.Edges, to))
			if a != b && (to == nearest) == front {
				shapes = append(shapes, shape{line(a, b).clipped(c.size()), colour, false})
			}
		}
	}
	return shapes
}
