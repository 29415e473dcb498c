package plan

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/shape"
)

// paints are numbered by their bright channels: red 4, green 2 and blue 1.
var paints = []string{"black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"}

const black, yellow, white = 0, 6, 7

// A Painting is a problem drawn with a pixel for each cell. White is free, black solid,
// and yellow or clear empty. Blue is held, green held in x, and cyan in y. Red bears
// a unit load down, and magenta one to the right, in a case of its own.
type Painting struct {
	width, height int
	pixels        []uint8
}

// ReadPainting reads a PNG.
func ReadPainting(r io.Reader) (*Painting, error) {
	var head bytes.Buffer
	size, err := png.DecodeConfig(io.TeeReader(r, &head))
	if err != nil {
		return nil, errors.New("this is not a PNG: save the picture as one")
	} else if int64(size.Width)*int64(size.Height) > shape.MaxCells {
		return nil, fmt.Errorf("each of its %dx%d pixels would be a cell: scale it down to at most %d", size.Width, size.Height, shape.MaxCells)
	}
	img, err := png.Decode(io.MultiReader(&head, r))
	if err != nil {
		return nil, fmt.Errorf("the picture is damaged (%w): save it again", err)
	}
	p := &Painting{size.Width, size.Height, make([]uint8, size.Width*size.Height)}
	for i := range p.pixels {
		p.pixels[i] = paintOf(color.NRGBAModel.Convert(img.At(i%p.width, i/p.width)).(color.NRGBA))
	}
	return p, nil
}

// paintOf goes by hue, which blending with white or black keeps. A fixed threshold for
// each channel would find magenta, and so a new load, on the soft rim of a bluish red.
func paintOf(c color.NRGBA) (paint uint8) {
	low, high := min(c.R, c.G, c.B), max(c.R, c.G, c.B)
	middle := low + (high-low)/2
	switch grey := high-low < 32; {
	case c.A < 128:
		return yellow
	case low >= 128, grey && middle >= 128:
		return white
	case high < 128, grey:
		return black
	}
	for _, channel := range [...]uint8{c.R, c.G, c.B} {
		if paint <<= 1; channel > middle {
			paint++
		}
	}
	return paint
}

func (l layout) paintRegions() {
	if l.painting == nil {
		return
	}
	for i, paint := range l.painting.pixels {
		if paint == yellow {
			l.Regions[i] = shape.Empty
		} else if paint != white {
			l.Regions[i] = shape.Solid
		}
	}
}

func (p *Painting) uses(name string) bool {
	paint := slices.Index(paints, strings.ToLower(name))
	return p != nil && paint >= 0 && slices.Contains(p.pixels, uint8(paint))
}

func (p *Painting) cover(name string, nodes bool) (func(x, y int) bool, error) {
	if !p.uses(name) {
		return nil, fmt.Errorf("nothing is painted %.40q: give a picture, and name its red, magenta, blue, green or cyan", name)
	}
	paint := uint8(slices.Index(paints, strings.ToLower(name)))
	at := func(x, y int) bool {
		return x >= 0 && y >= 0 && x < p.width && y < p.height && p.pixels[y*p.width+x] == paint
	}
	return func(x, y int) bool { return at(x, y) || nodes && (at(x-1, y) || at(x, y-1) || at(x-1, y-1)) }, nil
}

// Patches returns the box round each patch of a colour.
func (p *Painting) Patches(name string) (boxes []image.Rectangle) {
	if !p.uses(name) {
		return nil
	}
	paint, seen := uint8(slices.Index(paints, strings.ToLower(name))), make([]bool, len(p.pixels))
	whole := image.Rect(0, 0, p.width, p.height)
	for start := range p.pixels {
		var box image.Rectangle
		for stack := []image.Point{{start % p.width, start / p.width}}; len(stack) > 0; {
			at := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if i := at.Y*p.width + at.X; at.In(whole) && !seen[i] && p.pixels[i] == paint {
				seen[i], box = true, box.Union(image.Rect(at.X, at.Y, at.X+1, at.Y+1))
				for k := range 9 {
					stack = append(stack, at.Add(image.Pt(k%3-1, k/3-1)))
				}
			}
		}
		if !box.Empty() {
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// Meanings adds the usual meaning of each colour that the file gives no other.
func (p *Painting) Meanings(supports []Support, loads []Load) ([]Support, []Load) {
	usual := func(name string) bool {
		return p.uses(name) &&
			!slices.ContainsFunc(supports, func(s Support) bool { return strings.EqualFold(s.Paint, name) }) &&
			!slices.ContainsFunc(loads, func(l Load) bool { return strings.EqualFold(l.Paint, name) })
	}
	for _, s := range []Support{{Place{Paint: "blue"}, "xy"}, {Place{Paint: "green"}, "x"}, {Place{Paint: "cyan"}, "y"}} {
		if usual(s.Paint) {
			supports = append(slices.Clip(supports), s)
		}
	}
	for _, l := range []Load{{Place{Paint: "red"}, []Force{0, 1}, "red"}, {Place{Paint: "magenta"}, []Force{1, 0}, "magenta"}} {
		if usual(l.Paint) {
			loads = append(slices.Clip(loads), l)
		}
	}
	return supports, loads
}
