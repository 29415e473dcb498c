package tui

import (
	"image"
	"image/draw"

	"github.com/charmbracelet/colorprofile"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

// A surface is a rectangle of characters to draw on.
type surface struct {
	columns, rows int
	profile       colorprofile.Profile
}

func (f surface) coloured() bool { return f.profile >= colorprofile.ANSI }

// character returns the pixels in one character. They are about square.
func (f surface) character() image.Point {
	if f.coloured() {
		return image.Pt(1, 2)
	}
	return image.Pt(2, 4)
}

// pixelsIn converts a distance in characters.
func (f surface) pixelsIn(characters image.Point) image.Point {
	return image.Pt(characters.X*f.character().X, characters.Y*f.character().Y)
}

func (f surface) pixels() image.Point { return f.pixelsIn(image.Pt(f.columns, f.rows)) }

// draw returns one line for each row. The camera has the surface's size.
func (f surface) draw(s picture.Scene, c picture.Camera) []string {
	if f.rows == 0 {
		return nil
	}
	return f.write(f.render(s, c))
}

// A bitmap is a picture that is yet to become characters.
type bitmap struct {
	*image.RGBA
	signs []sign
	// shaded says that cells are large enough to tell apart by texture.
	shaded bool
}

// A sign is a marker's pixel, and the character for it where there is no colour.
type sign struct {
	at        image.Point
	character rune
}

func (f surface) render(s picture.Scene, c picture.Camera) bitmap {
	p := bitmap{shaded: steer.Closeness(c) >= 2}
	for _, m := range s.Markers {
		if at, shown := c.Pixel(m.At); shown {
			p.signs = append(p.signs, sign{at, signFor(s.Lattice, m, c)})
		}
	}
	if !f.coloured() {
		s.Palette = greys(len(s.Palette.Colours))
		s.Markers = nil
	}
	p.RGBA = picture.Render(s, c)
	return p
}

// write takes a bitmap that is a whole number of characters, from (0, 0).
func (f surface) write(p bitmap) []string {
	if f.coloured() {
		return halfBlocks(p.RGBA, f.profile)
	}
	return braille(p)
}

// drawPerformer draws a performer's picture in the middle of the surface.
func (f surface) drawPerformer(performer Performer) []string {
	if f.rows == 0 {
		return nil
	}
	img, marks := performer.Picture(f.pixels())
	p := bitmap{RGBA: image.NewRGBA(image.Rectangle{Max: f.pixels()}), shaded: true}
	corner := f.pixels().Sub(img.Rect.Size()).Div(2)
	rgb.Fill(p.RGBA, p.Rect, rgb.Of(0))
	draw.Draw(p.RGBA, img.Rect.Add(corner), img, image.Point{}, draw.Src)
	for _, at := range marks {
		p.signs = append(p.signs, sign{at.Add(corner), '@'})
	}
	for i := 0; !f.coloured() && i < len(p.Pix); i += 4 {
		p.Pix[i+1] = max(p.Pix[i], p.Pix[i+1], p.Pix[i+2]) // braille reads only the green
	}
	return f.write(p)
}
