package view

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/formic-lab/formic/internal/typeface"
)

func measure(face font.Face, words string) int { return font.MeasureString(face, words).Ceil() }

// A raster is a sheet of pixels.
type raster struct {
	img      *image.RGBA
	stencils map[*shape]stencil
	glyphs   map[placedLetter]glyph
	face     font.Face
	// covered has what stamps and texts have painted over since the last wipe. Nothing is listed while it is nil.
	covered []oldPixel
}

type oldPixel struct{ offset, colour uint32 }

// A stencil lists the pixels of a mask that are not clear.
type stencil []hole

type hole struct {
	x, y  int16
	cover uint8
}

func stencilOf(mask *image.Alpha) stencil {
	s := stencil{}
	for i, cover := range mask.Pix {
		if cover > 0 {
			s = append(s, hole{int16(mask.Rect.Min.X + i%mask.Stride), int16(mask.Rect.Min.Y + i/mask.Stride), cover})
		}
	}
	return s
}

func newRaster(size image.Point) *raster {
	return &raster{
		img: image.NewRGBA(image.Rectangle{Max: size}), face: typeface.New(textSize),
		stencils: map[*shape]stencil{}, glyphs: map[placedLetter]glyph{},
	}
}

func (r *raster) box(box image.Rectangle, ink color.RGBA) {
	draw.Draw(r.img, box, image.NewUniform(ink), image.Point{}, draw.Src)
}

func (r *raster) stamp(s *shape, at image.Point, ink color.RGBA) {
	holes := r.stencils[s]
	if holes == nil {
		holes = stencilOf(s.mask())
		r.stencils[s] = holes
	}
	r.lay(holes, at, ink)
}

// lay paints an opaque ink through a stencil. It gives the pixels of [draw.DrawMask], in less time.
func (r *raster) lay(holes stencil, at image.Point, ink color.RGBA) {
	// With 16 bits for each channel, one multiplication serves all four.
	const lowBytes = 0x00ff_00ff_00ff_00ff
	spread := func(pixel uint32) uint64 { return uint64(pixel&0xff00ff) | uint64(pixel&0xff00ff00)<<24 }
	over := spread(binary.LittleEndian.Uint32([]byte{ink.R, ink.G, ink.B, 255}))
	pix, width, covered := r.img.Pix, uint(r.img.Rect.Dx()), r.covered
	for _, h := range holes {
		x := uint(at.X + int(h.x))
		offset := 4 * (uint(at.Y+int(h.y))*width + x)
		if x >= width || offset >= uint(len(pix)) {
			continue
		}
		pixel := pix[offset : offset+4 : offset+4]
		old := binary.LittleEndian.Uint32(pixel)
		if covered != nil {
			covered = append(covered, oldPixel{uint32(offset), old})
		}
		sum := spread(old)*uint64(255-h.cover) + over*uint64(h.cover)
		sum += sum >> 8 & lowBytes
		sum = (sum + sum>>8&lowBytes + lowBytes/255) >> 8 & lowBytes // divides each by 255
		binary.LittleEndian.PutUint32(pixel, uint32(sum|sum>>24))
	}
	r.covered = covered
}

// wipe undoes the stamps and texts since the last wipe.
func (r *raster) wipe() {
	pix := r.img.Pix
	for _, old := range slices.Backward(r.covered) {
		binary.LittleEndian.PutUint32(pix[old.offset:], old.colour)
	}
	r.covered = r.covered[:0]
}

func (r *raster) text(t text) {
	start := fixed.P(t.at.X-measure(r.face, t.words)*int(t.align)/2, t.at.Y)
	previous := rune(-1)
	for _, letter := range t.words {
		if previous >= 0 {
			start.X += r.face.Kern(previous, letter)
		}
		g := r.glyph(letter, start.X&63)
		r.lay(g.holes, image.Pt(start.X.Floor(), t.at.Y), t.ink)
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
	holes   stencil
	advance fixed.Int26_6
}

func (r *raster) glyph(letter rune, fraction fixed.Int26_6) glyph {
	g, known := r.glyphs[placedLetter{letter, fraction}]
	if !known {
		place, mask, from, advance, _ := r.face.Glyph(fixed.Point26_6{X: fraction}, letter)
		alpha := image.NewAlpha(place)
		if !place.Empty() {
			draw.Draw(alpha, place, mask, from, draw.Src)
		}
		g = glyph{stencilOf(alpha), advance}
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
