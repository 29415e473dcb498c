package livetool

import (
	"bytes"
	"encoding/binary"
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
	pixels := (*image.RGBA)(c.Frame)
	c.painter.Draw(pixels, &in.Settings, in.Field(), pixels)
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
	width := c.Frame.Stride
	for at := 0; c.stale && at < len(c.flat.Pix); at += width {
		to, from := c.flat.Pix[at:][:width], c.Frame.Pix[at:][:width]
		if at > 0 && bytes.Equal(from, c.Frame.Pix[at-width:at]) {
			copy(to, c.flat.Pix[at-width:at]) // as most rows of cells are
		} else {
			flatten(to, from)
		}
	}
	c.stale = false
	return c.flat
}

// flatten lays straight pixels on black.
func flatten(to, from []uint8) {
	for ; len(to) >= 4 && len(from) >= 4; to, from = to[4:], from[4:] {
		pixel := binary.LittleEndian.Uint32(from)
		switch alpha := pixel >> 24; alpha {
		case 0:
			pixel = 0
		case 255:
		default:
			times := func(shift int) uint32 { return (pixel>>shift&255*alpha + 127) / 255 << shift }
			pixel = times(0) | times(8) | times(16)
		}
		binary.LittleEndian.PutUint32(to, pixel|255<<24)
	}
}

// Fit returns the largest size of a shape within some space.
func Fit(shape, space image.Point) image.Point {
	return image.Pt(max(1, min(space.X, space.Y*shape.X/shape.Y)), max(1, min(space.Y, space.X*shape.Y/shape.X)))
}
