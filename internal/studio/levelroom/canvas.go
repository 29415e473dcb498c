package levelroom

import (
	"image"
	"image/color"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A canvas is the room's picture, and the colours that suit its view.
type canvas struct {
	kit.Surface
	*scheme
}

func (c *canvas) suit(v stage.View) *canvas {
	c.Suit(v)
	c.scheme = schemeOf(v)
	return c
}

// thumbnail returns a canvas for a card.
func thumbnail(dark bool) *canvas { return new(canvas).suit(kit.CardView(dark)) }

// tint lays so many 256ths of a colour over a pixel.
func (c *canvas) tint(x, y int, ink color.RGBA, part int) {
	if part > 0 {
		c.SetRGBA(x, y, kit.Mix(c.RGBAAt(x, y), ink, part))
	}
}

// cover returns the 256ths of a pixel that a shape covers, if its centre is so far inside.
func cover(inside float64) int { return int(256 * kit.Clamp(inside+0.5, 0, 1)) }

// stroke draws a level or upright line with round ends, or with equal ends a disc.
func (c *canvas) stroke(a, b graph.Point, radius float64, ink color.RGBA) {
	left, top, right, bottom := min(a.X, b.X), min(a.Y, b.Y), max(a.X, b.X), max(a.Y, b.Y)
	box := image.Rect(int(left-radius-1), int(top-radius-1), int(right+radius+2), int(bottom+radius+2)).Intersect(c.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			px, py := float64(x)+0.5, float64(y)+0.5
			dx, dy := px-kit.Clamp(px, left, right), py-kit.Clamp(py, top, bottom)
			c.tint(x, y, ink, cover(radius-math.Sqrt(dx*dx+dy*dy)))
		}
	}
}

// badge draws a dot that shows on any colour.
func (c *canvas) badge(at graph.Point, radius float64, ink color.RGBA) {
	c.stroke(at, at, radius*1.3, c.ground)
	c.stroke(at, at, radius, ink)
}
