// Package pattern moves cells to and from files: PNG, NetPBM, Golly's RLE and macrocell, and
// plain text. It also reads Life 1.05 and 1.06, MCell, and any of them in gzip.
//
// [Read] tells the format from the content. The writers take any [grid.View] or a tree,
// and what they write reads back as the same cells; only RLE and macrocell also keep their
// position.
package pattern

import (
	"cmp"
	"fmt"
	"image/color"
	"iter"

	"github.com/formic-lab/formic/grid"
)

// A Format is a kind of file, under the name that messages give it.
type Format string

// The formats that [Read] knows.
const (
	PNG  Format = "PNG"
	PBM  Format = "PBM"
	PGM  Format = "PGM"
	PPM  Format = "PPM"
	PAM  Format = "PAM"
	RLE  Format = "RLE"
	Text Format = "text"

	Macrocell Format = "macrocell"
	Lif       Format = "Life 1.05 or 1.06"
	MCell     Format = "MCell"
)

const maxColours = 256

// Options say how [Read] turns a file into cells. The zero value is usable.
type Options struct {
	// Colours is the number of colours, up to 256. A picture's darkness is
	// rounded to that many even levels, and text may use no colour beyond
	// them. With 0, pictures have two levels and text any colour.
	Colours int
	// Palette gives each pixel its index, if it lists every pixel that is not
	// wholly transparent. PBM and PGM ignore it: their greys always mean what
	// [WriteGreys] means by them.
	Palette []color.RGBA
	// Shades count as listed too. They stand for the colours of Palette after its first, again and again.
	Shades []color.RGBA
	// Markers are colours drawn over the cells, such as an ant's red. They
	// count as listed in Palette, and read as blank.
	Markers []color.RGBA
	// MaxCells limits a picture's pixels, and the painted cells of RLE and
	// text. With 0 it is [MaxDenseCells].
	MaxCells int64
	// Trees lifts the limit on a macrocell file's painted cells, of which a few lines can hold 2¹²⁴.
	// The caller then uses [Pattern.Tree], or looks at the population before it lists them.
	Trees bool
}

func (o Options) maxCells() int64 { return cmp.Or(o.MaxCells, MaxDenseCells) }

func (o Options) check() error {
	switch {
	case o.Colours < 0 || o.Colours > maxColours:
		return fmt.Errorf("%d colours cannot be read; use 1 to %d", o.Colours, maxColours)
	case len(o.Palette) > maxColours:
		return fmt.Errorf("the palette has %d colours; use at most %d", len(o.Palette), maxColours)
	case o.MaxCells < 0:
		return fmt.Errorf("a limit of %d cells is negative; use 0 for the default", o.MaxCells)
	}
	return nil
}

// checkRoom refuses to add more painted cells, found at place, than o allows.
func (o Options) checkRoom(painted, more int64, place span) error {
	if more > o.maxCells()-painted {
		return place.fault("the pattern has more than the limit of %d painted cells; use a smaller one", o.maxCells())
	}
	return nil
}

// A Pattern is the cells of one file.
type Pattern struct {
	Format Format
	// Box is the frame that the file describes, and holds every painted cell.
	// Unless Placed, it is [grid.Centred]. Only text in layers is deeper than 1.
	Box grid.Box
	// Placed reports whether the file gave its own position.
	Placed bool
	// Unsized reports whether an RLE's header gave 0 for a side.
	Unsized bool
	// Rule is the rule that the file gives, as written, with any ":T64,64".
	Rule string
	// Generation is the one that the file gives, in decimal, or empty. It may be
	// too large for an int64.
	Generation string
	// MaxColour is the highest colour present. RLE and Options.Palette can
	// take it beyond Options.Colours.
	MaxColour uint8
	// Population is the number of painted cells, or [math.MaxInt64] if that is less.
	Population int64
	// Hidden is the number of cells read as blank under Options.Markers.
	Hidden int64
	// Tree holds the cells of a macrocell file, and is nil for any other.
	Tree *grid.Tree

	cells  runs
	origin grid.Point // of cells
}

func newPattern(format Format, size grid.Point, cells runs) *Pattern {
	return &Pattern{
		Format:     format,
		Box:        grid.Centred(size),
		MaxColour:  cells.maxColour,
		Population: cells.population,
		cells:      cells,
		origin:     grid.Centred(size).Min,
	}
}

// place moves the frame, and the cells with it.
func (p *Pattern) place(least grid.Point) {
	p.Box, p.origin, p.Placed = p.Box.Add(least.Sub(p.Box.Min)), least, true
}

// Painted yields the cells that are not blank, by Z, then Y, then X.
func (p *Pattern) Painted() iter.Seq2[grid.Point, uint8] { return grid.CellsOf(p.Runs()) }

// Runs yields the same cells a run at a time, which costs the same however long they are.
func (p *Pattern) Runs() iter.Seq[grid.Run] {
	return func(yield func(grid.Run) bool) {
		all := p.cells.all()
		if p.Tree != nil {
			all = p.Tree.Runs()
		}
		for r := range all {
			r.Start = r.Start.Add(p.origin)
			if !yield(r) {
				return
			}
		}
	}
}
