package view

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/formic-lab/formic/internal/typeface"
)

func measure(face font.Face, words string) int { return font.MeasureString(face, words).Ceil() }

// A raster is a sheet of pixels.
type raster struct {
	img   *image.RGBA
	masks map[*shape]*image.Alpha
	face  font.Face
	ink   image.Uniform
}

func newRaster(size image.Point) *raster {
	return &raster{img: image.NewRGBA(image.Rectangle{Max: size}), masks: map[*shape]*image.Alpha{}, face: typeface.New(textSize)}
}

func (r *raster) box(box image.Rectangle, ink color.RGBA) {
	draw.Draw(r.img, box, image.NewUniform(ink), image.Point{}, draw.Src)
}

func (r *raster) stamp(s *shape, at image.Point, ink color.RGBA) {
	mask := r.masks[s]
	if mask == nil {
		mask = s.mask()
		r.masks[s] = mask
	}
	r.ink.C = ink
	draw.DrawMask(r.img, mask.Rect.Add(at), &r.ink, image.Point{}, mask, mask.Rect.Min, draw.Over)
}

func (r *raster) text(t text) {
	start := fixed.P(t.at.X-measure(r.face, t.words)*int(t.align)/2, t.at.Y)
	(&font.Drawer{Dst: r.img, Src: image.NewUniform(t.ink), Face: r.face, Dot: start}).DrawString(t.words)
}

func (s *shape) mask() *image.Alpha {
	var bounds image.Rectangle
	for _, outline := range s.outlines {
		for _, v := range outline {
			x, y := int(math.Floor(v.x)), int(math.Floor(v.y))
			bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, outline := range s.outlines {
		to := pen.MoveTo
		for _, v := range outline {
			to(float32(v.x-float64(bounds.Min.X)), float32(v.y-float64(bounds.Min.Y)))
			to = pen.LineTo
		}
		pen.ClosePath()
	}
	mask := image.NewAlpha(pen.Bounds())
	pen.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	mask.Rect = bounds
	for i, cover := range mask.Pix {
		if s.crisp && cover >= 100 { // under a half, so that rounding opens no gap
			mask.Pix[i] = 255
		} else if s.crisp {
			mask.Pix[i] = 0
		}
	}
	return mask
}
