package grid

import "iter"

// A Run is neighbouring cells of one colour in one row.
type Run struct {
	Start  Point
	Length int64
	Colour uint8
}

// End returns the cell after the last.
func (r Run) End() Point { return r.Start.Add(Point{X: r.Length}) }

// Box returns the run's cells.
func (r Run) Box() Box { return Box{r.Start, r.Start.Add(Point{r.Length, 1, 1})} }

// Outside returns the first of the run's cells that is not in box, if there is one.
func (r Run) Outside(box Box) (Point, bool) {
	// Spelt out, since calls would copy r and box, at twice the cost.
	p, from, to := r.Start, box.Min, box.Max
	if p.X < from.X || p.Y < from.Y || p.Z < from.Z || p.X >= to.X || p.Y >= to.Y || p.Z >= to.Z {
		return p, true
	}
	return Point{to.X, p.Y, p.Z}, p.X+r.Length > to.X
}

// CellsOf yields each cell of some runs.
func CellsOf(runs iter.Seq[Run]) iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		for r := range runs {
			for at, end := r.Start, r.End(); at.X < end.X; at.X++ {
				if !yield(at, r.Colour) {
					return
				}
			}
		}
	}
}

// BoundsOf returns the least box that holds some runs.
func BoundsOf(runs iter.Seq[Run]) (box Box) {
	for r := range runs {
		box = box.Union(r.Box())
	}
	return box
}

// LongRun is the length from which painting the tree is quicker than thawing chunks.
const LongRun = 1 << 10

// SetRun paints r, which must be in the shape's extent. A long run costs the logarithm
// of its length, but freezes every chunk: paint the long ones first.
func (g *Grid) SetRun(r Run) {
	if r.Length >= LongRun {
		g.Repeat(Map{r.Start: r.Colour}, Line{Step: Point{X: 1}}, r.Length)
		g.untidy = true
		return
	}
	for p, end := r.Start, r.End(); p.X < end.X; {
		at := g.Seek(p)
		row := at.Chunk.Cells[at.Index:][:min(end.X, at.Chunk.box().Max.X)-p.X]
		for i := range row {
			row[i] = r.Colour
		}
		p.X += int64(len(row))
	}
}
