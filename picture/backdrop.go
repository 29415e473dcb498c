package picture

import (
	"iter"

	"github.com/formic-lab/formic/grid"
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

// wires returns the edges of the world's box that are in front of the cells, or else the others.
func wires(s Scene, c Camera, front bool) (shapes []shape) {
	colour, width := mix(s.Palette.ground(), slate, 0.42), 1.0
	if s.Borders[0] == Walled {
		colour, width = s.Palette.wall(), dotRadius(c)
	} else if s.Borders[0] != NoBorder {
		colour = s.Palette.wall()
	}
	for a, b := range boxEdges(s.Edges, c, front) {
		shapes = append(shapes, shape{line(a, b, width).clipped(c.size()), colour, false})
	}
	return shapes
}

// boxEdges yields the ends of the three edges that meet at a box's nearest corner, or else of the other nine.
func boxEdges(box grid.Box, c Camera, front bool) iter.Seq2[vec, vec] {
	const nearest = 7
	return func(yield func(a, b vec) bool) {
		for i := 0; i < 8*3 && !box.Empty(); i++ {
			from := i / 3
			to := from | 1<<(i%3)
			a, b := c.cornerOf(corner(box, from)), c.cornerOf(corner(box, to))
			if a != b && (to == nearest) == front && !yield(a, b) {
				return
			}
		}
	}
}
