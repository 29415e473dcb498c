package picture

import (
	"image"
	"math"

	"github.com/formic-lab/formic/grid"
)

// A Pose is a camera's place and zoom, to the nearest pixel, in a form that can be stored.
type Pose struct {
	Anchor grid.Point  // a cell near the picture's centre
	Offset image.Point // pixels from that centre to the anchor's least corner
	Pixels int         // to so many Cells; one of the two is 1
	Cells  int64
}

// Pose returns where c looks.
func (c Camera) Pose() Pose {
	pixels, cells := c.Scale()
	return Pose{c.anchor, image.Pt(int(math.Round(c.offset.x)), int(math.Round(c.offset.y))), pixels, cells}
}

// Valid reports whether p is within the reach of [Camera.Zoom] and [Camera.Pan].
func (p Pose) Valid() bool {
	near := 4*p.Pixels + 1
	return p.Anchor.In(world) && min(int64(p.Pixels), p.Cells) == 1 && p.Pixels <= closestScale && p.Cells <= farthestShrink &&
		p.Offset.In(image.Rect(-near, -near, near+1, near+1))
}

// Camera returns the camera of a valid pose.
func (p Pose) Camera(l grid.Lattice, width, height int) Camera {
	return Camera{lattice: l, anchor: p.Anchor, offset: vecOf(p.Offset), scale: p.Pixels, shrink: p.Cells}.Resize(width, height)
}

// ZoomAbout is like [Camera.Zoom], but keeps that pixel in its place.
func (c Camera) ZoomAbout(steps int, at image.Point) Camera {
	at = at.Sub(image.Pt(c.Width/2, c.Height/2))
	return c.Pan(at.X, at.Y).Zoom(steps).Pan(-at.X, -at.Y)
}

// CellAt returns the cell under a pixel, or the least of those that are merged there.
// In the cube it is a cell of the level layer that the camera looks at.
func (c Camera) CellAt(at image.Point) grid.Point {
	c = c.withDefaults()
	v := vecOf(at).add(vec{0.5, 0.5}).sub(c.origin()).mul(1 / float64(c.scale))
	block := image.Pt(floor(v.x), floor(v.y))
	switch c.lattice {
	case grid.Hex:
		block, _ = hexAt(v.sub(project(grid.Hex, 0.5, 0.5, 0)))
	case grid.Cube:
		x := (v.x + v.y + 0.5) / 1.25
		block = image.Pt(floor(x), floor(2*(x-v.x)))
	default:
	}
	along := func(from int64, blocks int) int64 {
		return from + c.shrink*clamp(int64(blocks), ceilDiv(-grid.MaxCoordinate-from, c.shrink), floorDiv(grid.MaxCoordinate-from, c.shrink))
	}
	return grid.Point{X: along(c.anchor.X, block.X), Y: along(c.anchor.Y, block.Y), Z: c.anchor.Z}
}

// Holds reports whether the picture has all that [FitScene] would fit.
func (c Camera) Holds(s Scene) bool {
	s, c = prepare(s, c)
	e := measureScene(s)
	from := c.cornerOf(e.anchor)
	low, high := from.add(e.low.mul(c.cellPixels())), from.add(e.high.mul(c.cellPixels()))
	return low.x >= 0 && low.y >= 0 && high.x <= float64(c.Width) && high.y <= float64(c.Height)
}
