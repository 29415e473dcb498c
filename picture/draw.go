package picture

import (
	"image"
	"image/draw"

	"github.com/formic-lab/formic/grid"
)

// Render returns a new picture of s.
func Render(s Scene, c Camera) *image.RGBA {
	dst := image.NewRGBA(c.withDefaults().bounds())
	Draw(dst, s, c)
	return dst
}

// Draw paints s over the camera's width and height, from the top left of dst.
// What does not fit dst is left out.
func Draw(dst *image.RGBA, s Scene, c Camera) {
	s, c = prepare(s, c)
	if dst.Rect.Dx() < c.Width || dst.Rect.Dy() < c.Height {
		draw.Draw(dst, dst.Rect, Render(s, c), image.Point{}, draw.Src)
		return
	}
	cv := canvasOver(dst.SubImage(c.bounds().Add(dst.Rect.Min)).(*image.RGBA))
	if s.Lattice == grid.Cube {
		cv.paint(backdrop(s, c))
		drawVoxels(cv, s, c)
	} else {
		newLayers(s, c).draw(cv, nil)
	}
}

// prepare fills in defaults, and has the camera look at the scene's lattice.
func prepare(s Scene, c Camera) (Scene, Camera) {
	c.lattice = s.Lattice
	return s.withDefaults(), c.withDefaults()
}
