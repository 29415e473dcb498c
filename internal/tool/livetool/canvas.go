package livetool

import (
	"image"

	"github.com/formic-lab/formic/live"
)

// A Canvas holds one frame. A clip is laid on it, and then the field is painted.
type Canvas struct {
	painter live.Painter
	Frame   *image.NRGBA
	flat    *image.RGBA
	stale   bool // flat is of an earlier frame
}

// NewCanvas returns a transparent one.
func NewCanvas(size image.Point) *Canvas {
	return &Canvas{painter: live.Painter{Straight: true}, Frame: image.NewNRGBA(image.Rectangle{Max: size})}
}

// Paint draws the field over the frame.
func (c *Canvas) Paint(in *live.Instrument) {
	bytes := (*image.RGBA)(c.Frame)
	c.painter.Draw(bytes, &in.Settings, in.Field(), bytes)
	c.stale = true
}

// picture returns the frame with its alpha, or else on black.
func (c *Canvas) picture(alpha bool) image.Image {
	if alpha {
		return c.Frame
	}
	return c.OnBlack()
}

// OnBlack returns the frame without its alpha.
func (c *Canvas) OnBlack() *image.RGBA {
	if c.flat == nil {
		c.flat = image.NewRGBA(c.Frame.Rect)
	}
	for i := 0; c.stale && i < len(c.flat.Pix); i += 4 {
		to, from := (*[4]uint8)(c.flat.Pix[i:]), (*[4]uint8)(c.Frame.Pix[i:])
		switch alpha := uint32(from[3]); alpha {
		case 0:
			*to = [4]uint8{3: 255}
		case 255:
			*to = *from
		default:
			times := func(v uint8) uint8 { return uint8((uint32(v)*alpha + 127) / 255) }
			*to = [4]uint8{times(from[0]), times(from[1]), times(from[2]), 255}
		}
	}
	c.stale = false
	return c.flat
}

// Fit returns the largest size of a shape within some space.
func Fit(shape, space image.Point) image.Point {
	return image.Pt(max(1, min(space.X, space.Y*shape.X/shape.Y)), max(1, min(space.Y, space.X*shape.Y/shape.X)))
}
