package grid

import (
	"bytes"
	"iter"
	"maps"
	"slices"
)

// Entered yields each chunk that an engine may have been in since the last call or sweep. It cuts their
// links, so a chunk that is entered again is sought, and so listed again. The loop must run to its end.
func (g *Grid) Entered() iter.Seq[*Chunk] {
	return func(yield func(*Chunk) bool) {
		for _, c := range g.entered {
			c.entered, c.Links = false, [27]Link{}
			yield(c)
		}
		g.entered = g.entered[:0]
	}
}

// Rows yields the bounds in c.Cells of each row of cells.
func (g *Grid) Rows(c *Chunk) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for z := range c.size.Z {
			from := g.layout.index(Point{Z: z})
			for range c.size.Y {
				if !yield(from, from+int(c.size.X)) {
					return
				}
				from += g.layout.row
			}
		}
	}
}

// Difference returns a cell in which g differs from h, which has its shape. It is quick, because it
// looks only where g is thawed; [Grid.Equal] looks everywhere.
func (g *Grid) Difference(h *Grid) (p Point, found bool) {
	for _, least := range slices.SortedFunc(maps.Keys(g.chunks), readingOrder) {
		ours := g.chunks[least]
		theirs := h.Seek(ours.Min).Chunk
		if bytes.Equal(ours.Cells, theirs.Cells) {
			continue
		}
		for i, colour := range ours.Cells {
			if colour != theirs.Cells[i] {
				return g.Where(Cursor{ours, i}), true
			}
		}
	}
	return Point{}, false
}
