package book

import "github.com/formic-lab/formic/level/maze/draw"

// Lengths are in millimetres.
const (
	gap           = 6 // between mazes, and above the footer
	headingHeight = 7
	footerHeight  = 3
)

type size struct{ width, height float64 }

// A layout divides a page into equal slots, each for a maze under its heading.
type layout struct {
	page             size
	perPage, columns int
}

// newLayout returns the layout in which a drawing is largest.
func newLayout(page size, perPage int, d draw.Drawing) layout {
	best := layout{page, perPage, 1}
	for columns := 2; columns <= perPage; columns++ {
		if l := (layout{page, perPage, columns}); l.scale(d) > best.scale(d) {
			best = l
		}
	}
	return best
}

// Room returns the millimetres that each of so many puzzles can fill on an upright page.
func Room(paper draw.Paper, perPage int) (width, height float64) {
	// A shape a little wider than high leaves the fewest slots empty.
	slot := newLayout(size{paper.Short, paper.Long}, perPage, draw.Drawing{Width: 6, Height: 5}).slot()
	return slot.width, slot.height
}

// turnedLayout is newLayout on upright paper, unless turning it gains much.
func turnedLayout(paper draw.Paper, perPage int, d draw.Drawing) layout {
	upright := newLayout(size{paper.Short, paper.Long}, perPage, d)
	if turned := newLayout(size{paper.Long, paper.Short}, perPage, d); turned.scale(d) > 1.25*upright.scale(d) {
		return turned
	}
	return upright
}

// forAnswers returns a layout of four to a page, if that saves paper and can be read.
func (l layout) forAnswers(count int, d draw.Drawing) layout {
	if closer := newLayout(l.page, min(4, count), d); closer.perPage > l.perPage && closer.scale(d)*d.Cell >= LeastCell {
		return closer
	}
	return l
}

// slot returns the room for each maze.
func (l layout) slot() size {
	rows := (l.perPage + l.columns - 1) / l.columns
	return size{
		(l.page.width-2*draw.Margin+gap)/float64(l.columns) - gap,
		(l.page.height-2*draw.Margin-footerHeight)/float64(rows) - gap - headingHeight,
	}
}

// scale returns the millimetres in a drawing's unit.
func (l layout) scale(d draw.Drawing) float64 {
	return min(l.slot().width/d.Width, l.slot().height/d.Height)
}

// place returns the top left corner and the scale of drawing i, in the middle of its slot.
func (l layout) place(i int, d draw.Drawing) (x, y, scale float64) {
	slot, scale := l.slot(), l.scale(d)
	column, row := i%l.perPage%l.columns, i%l.perPage/l.columns
	x = draw.Margin + float64(column)*(slot.width+gap) + (slot.width-d.Width*scale)/2
	y = draw.Margin + float64(row)*(slot.height+gap+headingHeight) + headingHeight + (slot.height-d.Height*scale)/2
	return x, y, scale
}
