package picture

import (
	"bytes"
	"image/color"

	"github.com/formic-lab/formic/grid"
)

const (
	// opaqueShare is the painted share of a world from which little shows but its outside.
	opaqueShare = 0.25
	// leastCut is the side of the least world that has an inside worth the loss.
	leastCut = 8
)

// opaque reports whether the sample fills enough of a bounded world to hide its inside.
func (v voxels) opaque(edges grid.Box) bool {
	size := edges.Size()
	if edges.Empty() || min(size.X, size.Y, size.Z) < leastCut {
		return false
	}
	solid := len(v.Colour) - bytes.Count(v.Colour, []byte{0})
	return float64(solid) > opaqueShare*countBlocks(edges, v.Shrink)
}

// cut blanks the eighth of a box that is nearest to the viewer, and returns the lines round the notch.
// The box's middle cell is left, at the notch's far corner.
func (v voxels) cut(box grid.Box, c Camera, colour color.RGBA) (lines []shape) {
	size := box.Size()
	middle := box.Min.Add(grid.Point{X: size.X/2 + 1, Y: size.Y/2 + 1, Z: size.Z/2 + 1})
	notch := aligned(grid.Box{Min: middle, Max: box.Max}, v.Shrink)
	from := notch.Min.Sub(v.Box.Min)
	first := func(cells int64, blocks int) int { return int(clamp(cells/v.Shrink, 0, int64(blocks))) }
	for z := first(from.Z, v.D); z < v.D; z++ {
		for y := first(from.Y, v.H); y < v.H; y++ {
			clear(v.Colour[v.Index(0, y, z):][first(from.X, v.W):v.W])
		}
	}
	for a, b := range boxEdges(notch, c, false) {
		lines = append(lines, shape{line(a, b, 2).clipped(c.size()), colour, false})
	}
	return lines
}
