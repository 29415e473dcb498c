package picture

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// gridScale is the least pixels a cell at which grid lines leave enough of it.
const gridScale = 4

// A Border says how a pair of a world's opposite edges is drawn.
type Border uint8

// The borders.
const (
	NoBorder Border = iota
	Open            // a thin line
	Wrapped         // a dashed line
	Walled          // a thick line
)

// When says whether something is drawn.
type When uint8

// The choices.
const (
	Auto When = iota // where it helps
	Always
	Never
)

// Or reports whether to draw, given whether that would help.
func (w When) Or(helps bool) bool { return w == Always || w == Auto && helps }

// guides returns what lies over the cells of a flat lattice.
func guides(s Scene, c Camera) []shape {
	return slices.Concat(gridLines(s, c), borders(s, c), flatMarkers(s, c))
}

func (p Palette) wall() color.RGBA { return mix(slate, opposite(p.ground()), 0.3) }

// borders returns lines just outside a flat world.
func borders(s Scene, c Camera) (shapes []shape) {
	if s.Edges.Empty() {
		return nil
	}
	outline, thick := worldOutline(s.Edges, c), math.Round(2*dotRadius(c))
	for i, from := range outline { // clockwise from the top
		kind := s.Borders[1-i%2]
		if kind == NoBorder {
			continue
		}
		width := [...]float64{Open: 1, Wrapped: math.Ceil(thick / 3), Walled: thick}[kind]
		corner := func(k int) vec { return outline[(i+k+4)%4] }
		along, before, after := corner(1).sub(from).unit(), from.sub(corner(-1)).unit(), corner(1).sub(corner(2)).unit()
		outward := along.across().mul(-1)
		reach := width / before.dot(outward) // along the neighbouring edges
		band := polygon{from, corner(1), corner(1).add(after.add(along).mul(reach)), from.add(before.sub(along).mul(reach))}
		pieces := []polygon{band.clipped(c.size())}
		if kind == Wrapped {
			pieces = dashes(pieces[0], from, along, 3*thick)
		}
		for _, piece := range pieces {
			shapes = append(shapes, shape{piece, s.Palette.wall(), c.lattice == grid.Square})
		}
	}
	return shapes
}

// dashes cuts a band into pieces, one in each period along its line.
func dashes(band polygon, from, along vec, period float64) (pieces []polygon) {
	place := func(v vec) float64 { return v.sub(from).dot(along) / period }
	low, high := math.Inf(1), math.Inf(-1)
	for _, v := range band {
		low, high = min(low, place(v)), max(high, place(v))
	}
	for start := math.Floor(low); start < high; start++ {
		piece := band.where(func(v vec) float64 { return place(v) - start })
		pieces = append(pieces, piece.where(func(v vec) float64 { return start + 0.6 - place(v) }))
	}
	return pieces
}

// gridLines returns the lines between the cells of a flat world.
func gridLines(s Scene, c Camera) (shapes []shape) {
	if !s.Grid || c.scale < gridScale {
		return nil
	}
	colour, seen := mix(s.Palette.ground(), slate, 0.4), c.blocksUnder(c.bounds())
	cells := grid.Box{
		Min: grid.Point{X: int64(seen.Min.X), Y: int64(seen.Min.Y)},
		Max: grid.Point{X: int64(seen.Max.X), Y: int64(seen.Max.Y), Z: 1},
	}.Add(c.anchor).Intersect(cmp.Or(s.Edges, world))
	if cells.Empty() {
		return nil
	}
	if c.lattice == grid.Hex {
		return hexOutlines(cells, c, colour)
	}
	low, high := c.cornerOf(cells.Min), c.cornerOf(cells.Max)
	for x := low.x; x < high.x; x += float64(c.scale) {
		shapes = append(shapes, shape{rectangle(vec{x, low.y}, vec{x + 1, high.y}), colour, true})
	}
	for y := low.y; y < high.y; y += float64(c.scale) {
		shapes = append(shapes, shape{rectangle(vec{low.x, y}, vec{high.x, y + 1}), colour, true})
	}
	return shapes
}

func hexOutlines(cells grid.Box, c Camera, colour color.RGBA) (shapes []shape) {
	scale := float64(c.scale)
	for x := cells.Min.X; x < cells.Max.X; x++ {
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			if at := c.centreOf(grid.Point{X: x, Y: y}); c.near(at, scale) {
				outline := ring(hexagon.placed(at, scale+1), hexagon.placed(at, scale-1))
				shapes = append(shapes, shape{outline, colour, false})
			}
		}
	}
	return shapes
}
