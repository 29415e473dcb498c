package picture

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

// A shape is a polygon of one colour: what pixels and vectors both draw,
// below and above the cells.
type shape struct {
	outline polygon
	colour  color.RGBA
	crisp   bool // its edges are not smoothed
}

func (s shape) equal(other shape) bool {
	return s.colour == other.colour && s.crisp == other.crisp && slices.Equal(s.outline, other.outline)
}

// A canvas is an image whose bounds start at (0, 0).
type canvas struct {
	*image.RGBA
	stale spans // all that shapes and cells may paint; nil for everything
}

// within returns the part of a row's span that may be painted.
func (cv canvas) within(y, from, to int) span {
	if cv.stale == nil {
		return span{from, to}
	}
	return span{max(from, cv.stale[y].from), min(to, cv.stale[y].to)}
}

// canvasOver shares the pixels of img, counted from its top left.
func canvasOver(img *image.RGBA) canvas {
	return canvas{RGBA: &image.RGBA{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{Max: img.Rect.Size()}}}
}

func (cv canvas) row(y int) []byte { return cv.Pix[y*cv.Stride:][:4*cv.Rect.Max.X] }

func (cv canvas) paint(shapes []shape) {
	clip := cv.stale.rows(cv.Rect)
	for _, s := range shapes {
		if cv.stale != nil && !cv.stale.overlap(s.outline.bounds(vecOf(cv.Rect.Max))) {
			continue
		}
		p := pixelOf(s.colour)
		if s.crisp {
			s.outline.spans(clip, func(y, from, to int) {
				if part := cv.within(y, from, to); !part.empty() {
					fill(cv.row(y)[4*part.from:4*part.to], p)
				}
			})
			continue
		}
		s.outline.cover(cv.Rect, func(x, y int, inside mask) {
			if n := bits.OnesCount16(inside); !cv.within(y, x, x+1).empty() {
				blend(cv.row(y)[4*x:], tallyOf(p)*tally(n), n)
			}
		})
	}
}

// blend lays n samples, which sum to t, over the first pixel of pix.
func blend(pix []byte, t tally, n int) {
	binary.LittleEndian.PutUint32(pix, average(t, n, binary.LittleEndian.Uint32(pix)))
}

// fill sets every pixel of pix, which has at least one.
func fill(pix []byte, p pixel) {
	binary.LittleEndian.PutUint32(pix, p)
	for done := 4; done < len(pix); done *= 2 {
		copy(pix[done:], pix[:done])
	}
}
