package pattern

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A pixelReader turns pixels, given in reading order, into cells. Whether the
// palette fits is known only at the end, so it keeps both readings until a
// pixel rules the palette out.
type pixelReader struct {
	format     Format
	size, next grid.Point
	colours    int

	byDarkness runs
	byPalette  runs
	hidden     int64
	palette    map[color.RGBA64]paletteEntry // nil once ruled out

	// Neighbours are mostly alike, which saves looking them up.
	last      color.RGBA64
	lastLevel uint8
	lastEntry paletteEntry
	pending   int64 // pixels like that, from next on, which have yet to be painted
}

type paletteEntry struct {
	colour uint8
	marker bool
}

func newPixelReader(format Format, width, height int64, opts Options) *pixelReader {
	r := &pixelReader{format: format, size: grid.Point{X: width, Y: height, Z: 1}, colours: cmp.Or(opts.Colours, 2)}
	if len(opts.Palette) == 0 || format == PBM || format == PGM {
		return r
	}
	widen := func(c color.RGBA) color.RGBA64 { return color.RGBA64Model.Convert(c).(color.RGBA64) }
	r.palette = map[color.RGBA64]paletteEntry{}
	if painted := len(opts.Palette) - 1; painted > 0 {
		for i, c := range opts.Shades {
			r.palette[widen(c)] = paletteEntry{colour: uint8(1 + i%painted)}
		}
	}
	for _, c := range opts.Markers {
		r.palette[widen(c)] = paletteEntry{marker: true}
	}
	for i, c := range slices.Backward(opts.Palette) {
		r.palette[widen(c)] = paletteEntry{colour: uint8(i)}
	}
	r.palette[color.RGBA64{}] = paletteEntry{}
	return r
}

func (r *pixelReader) add(c color.RGBA64) {
	if c != r.last {
		r.paintPending()
		r.last, r.lastLevel = c, nearestLevel(c, r.colours)
		var listed bool
		if r.lastEntry, listed = r.palette[c]; !listed {
			r.palette, r.byPalette = nil, runs{}
		}
	}
	if r.pending++; r.next.X+r.pending == r.size.X {
		r.paintPending()
		r.next = grid.Point{Y: r.next.Y + 1}
	}
}

func (r *pixelReader) paintPending() {
	if r.pending == 0 {
		return
	}
	r.byDarkness.paint(r.next, r.pending, r.lastLevel)
	r.byPalette.paint(r.next, r.pending, r.lastEntry.colour)
	if r.lastEntry.marker {
		r.hidden += r.pending
	}
	r.next.X, r.pending = r.next.X+r.pending, 0
}

func (r *pixelReader) pattern() *Pattern {
	if r.palette == nil {
		return newPattern(r.format, r.size, r.byDarkness)
	}
	p := newPattern(r.format, r.size, r.byPalette)
	p.Hidden = r.hidden
	return p
}

// checkPixels refuses a picture that has more pixels than opts allows.
func checkPixels(width, height int64, opts Options) error {
	if width > opts.maxCells()/height {
		return fault("the picture has %dx%d pixels, and the limit is %d cells; crop it or scale it down",
			width, height, opts.maxCells())
	}
	return nil
}
