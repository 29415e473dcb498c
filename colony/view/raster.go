package view

import (
	"encoding/binary"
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
	img    *image.RGBA
	masks  map[*shape]*image.Alpha
	glyphs map[placedLetter]glyph
	face   font.Face
	// painted has the places of the stamps and texts since the last wipe. They are not listed while it is nil.
	painted []image.Rectangle
}

func newRaster(size image.Point) *raster {
	return &raster{
		img: image.NewRGBA(image.Rectangle{Max: size}), face: typeface.New(textSize),
		masks: map[*shape]*image.Alpha{}, glyphs: map[placedLetter]glyph{},
	}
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
	r.lay(mask, at, ink)
}

// lay paints an opaque ink through a mask. It gives the pixels of [draw.DrawMask], in less time for small masks.
func (r *raster) lay(mask *image.Alpha, at image.Point, ink color.RGBA) {
	place := mask.Rect.Add(at).Intersect(r.img.Rect)
	if r.painted != nil {
		r.painted = append(r.painted, place)
	}
	// With 16 bits for each channel, one multiplication serves all four.
	const lowBytes = 0x00ff_00ff_00ff_00ff
	spread := func(pixel uint32) uint64 { return uint64(pixel&0xff00ff) | uint64(pixel&0xff00ff00)<<24 }
	over := spread(binary.LittleEndian.Uint32([]byte{ink.R, ink.G, ink.B, 255}))
	for y := place.Min.Y; y < place.Max.Y; y++ {
		row := r.img.Pix[r.img.PixOffset(place.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(place.Min.X-at.X, y-at.Y):][:place.Dx()] {
			pixel := row[4*x : 4*x+4]
			sum := spread(binary.LittleEndian.Uint32(pixel))*uint64(255-cover) + over*uint64(cover)
			sum += sum >> 8 & lowBytes
			sum = (sum + sum>>8&lowBytes + lowBytes/255) >> 8 & lowBytes // divides each by 255
			binary.LittleEndian.PutUint32(pixel, uint32(sum|sum>>24))
		}
	}
}

// wipe puts back the pixels of the ground wherever it has been painted over.
func (r *raster) wipe(ground []uint8) {
	for _, place := range r.painted {
		for y := place.Min.Y; y < place.Max.Y; y++ {
			at := r.img.PixOffset(place.Min.X, y)
			copy(r.img.Pix[at:][:4*place.Dx()], ground[at:])
		}
	}
	r.painted = r.painted[:0]
}

func (r *raster) text(t text) {
	start := fixed.P(t.at.X-measure(r.face, t.words)*int(t.align)/2, t.at.Y)
	previous := rune(-1)
	for _, letter := range t.words {
		if previous >= 0 {
			start.X += r.face.Kern(previous, letter)
		}
		g := r.glyph(letter, start.X&63)
		r.lay(g.mask, image.Pt(start.X.Floor(), t.at.Y), t.ink)
		start.X += g.advance
		previous = letter
	}
}

// A placedLetter begins at a fraction of a pixel.
type placedLetter struct {
	letter   rune
	fraction fixed.Int26_6
}

type glyph struct {
	mask    *image.Alpha
	advance fixed.Int26_6
}

func (r *raster) glyph(letter rune, fraction fixed.Int26_6) glyph {
	g, known := r.glyphs[placedLetter{letter, fraction}]
	if !known {
		place, mask, from, advance, _ := r.face.Glyph(fixed.Point26_6{X: fraction}, letter)
		g = glyph{image.NewAlpha(place), advance}
		if !place.Empty() {
			draw.Draw(g.mask, place, mask, from, draw.Src)
		}
		r.glyphs[placedLetter{letter, fraction}] = g
	}
	return g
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
