package tui

import (
	"image"
	"image/color"
	"os"
	"strings"

	"github.com/charmbracelet/colorprofile"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

// Thumbnail draws the scene's painted cells and markers in at most columns by
// rows characters, for printing after a run. Every line ends in a newline, and
// a blank scene has no lines. Colours are those that the environment says the
// terminal has; without any the picture is in braille.
func Thumbnail(s picture.Scene, columns, rows int, colour bool) string {
	if columns < 1 || rows < 1 {
		return ""
	}
	f := surface{columns, rows, colorprofile.ASCII}
	if colour {
		f.profile = colorprofile.Env(os.Environ())
	}
	s.Edges = grid.Box{}
	c := thumbnailCamera(s, f.pixels())
	ground := f.render(picture.Scene{Palette: s.Palette}, c.Resize(1, 1)).RGBAAt(0, 0)
	p := f.render(s, c)
	used := usedArea(p, ground)
	if used.Empty() {
		return ""
	}
	var text strings.Builder
	for _, line := range f.write(f.crop(p, used, ground)) {
		text.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	return text.String()
}

// thumbnailCamera may overfill the room by a quarter. Zooms are whole numbers,
// so a pattern a few cells too large would otherwise be drawn at half the size.
func thumbnailCamera(s picture.Scene, room image.Point) picture.Camera {
	c := picture.FitScene(s, room.X, room.Y)
	if steer.Closeness(c) < 2 {
		return picture.FitScene(s, room.X*5/4, room.Y*5/4)
	}
	return steer.NoCloser(c, closestFit)
}

// usedArea returns the least rectangle that holds all but the ground.
func usedArea(p bitmap, ground color.RGBA) (used image.Rectangle) {
	for y := range p.Rect.Dy() {
		for x := range p.Rect.Dx() {
			if p.RGBAAt(x, y) != ground {
				used = used.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	for _, s := range p.signs {
		used = used.Union(image.Rectangle{Min: s.at, Max: s.at.Add(image.Pt(1, 1))})
	}
	return used
}

// crop moves the used part of p to a bitmap of whole characters, with a border
// if there is room. Where it must be squeezed, ink wins over the ground and a
// marker over both: averaging would blur every cell.
func (f surface) crop(p bitmap, used image.Rectangle, ground color.RGBA) bitmap {
	from := used.Size()
	size := squeezed(from, f.pixels())
	whole := f.bordered(size)
	place := func(at image.Point) image.Point {
		at = at.Sub(used.Min)
		return image.Pt(at.X*size.X/from.X, at.Y*size.Y/from.Y).Add(whole.Sub(size).Div(2))
	}

	cropped := bitmap{RGBA: image.NewRGBA(image.Rectangle{Max: whole}), shaded: p.shaded}
	rgb.Fill(cropped.RGBA, cropped.Rect, ground)
	copyPixel := func(at image.Point) {
		if ink := p.RGBAAt(at.X, at.Y); ink != ground {
			to := place(at)
			cropped.SetRGBA(to.X, to.Y, ink)
		}
	}
	for y := used.Min.Y; y < used.Max.Y; y++ {
		for x := used.Min.X; x < used.Max.X; x++ {
			copyPixel(image.Pt(x, y))
		}
	}
	for _, marker := range p.signs {
		copyPixel(marker.at)
		cropped.signs = append(cropped.signs, sign{place(marker.at), marker.character})
	}
	return cropped
}

// squeezed shrinks a size until it fits the room, and keeps its shape.
func squeezed(from, room image.Point) image.Point {
	size := from
	if size.X > room.X {
		size = image.Pt(room.X, max(from.Y*room.X/from.X, 1))
	}
	if size.Y > room.Y {
		size = image.Pt(max(from.X*room.Y/from.Y, 1), room.Y)
	}
	return size
}

// bordered adds a border to a size, if it would show, and rounds up to whole characters.
func (f surface) bordered(size image.Point) image.Point {
	if f.coloured() {
		size = image.Pt(min(size.X+2, f.pixels().X), min(size.Y+2, f.pixels().Y))
	}
	unit := f.character()
	return f.pixelsIn(image.Pt((size.X+unit.X-1)/unit.X, (size.Y+unit.Y-1)/unit.Y))
}
