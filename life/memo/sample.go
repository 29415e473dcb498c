package memo

import "github.com/formic-lab/formic/grid"

// A sample places every cell, unless the blocks and the population are both as large as these.
const (
	roughShrink = 16 // no leaf is larger
	roughCells  = 1 << 22
)

// Sample implements [grid.View]. Among millions of cells, and from 16 cells a block, a cell may
// count towards a neighbouring block too, which lets the cost follow the blocks alone.
func (p *Plane) Sample(box grid.Box, shrink int64) *grid.Raster {
	r := grid.NewRaster(box, shrink)
	painted := make([]float64, len(r.Cover))
	switch {
	case box.Intersect(square(p.corner(), p.level)).Empty():
	case shrink >= roughShrink && p.count(p.root, p.level).float() >= roughCells:
		s, at := spreader{forest: &p.forest, Raster: r, size: box.Size(), painted: painted}, p.corner().Sub(box.Min)
		s.visit(p.root, at.X, at.Y, p.level)
	default:
		p.place(r, painted)
	}
	r.SetCover(painted)
	return r
}

func (p *Plane) place(r *grid.Raster, painted []float64) {
	for at, row := range p.Rows(r.Box) {
		line := r.IndexOf(grid.Point{X: r.Box.Min.X, Y: at.Y})
		block, end := 0, int64(0) // where the last cell went, and the column at which that ends
		p.rule.eachPainted(row, func(i int, state uint8) bool {
			x := at.X + int64(i) - r.Box.Min.X
			if x < 0 || x >= r.Box.Max.X-r.Box.Min.X {
				return true
			}
			if x >= end {
				block, end = line+int(x/r.Shrink), x-x%r.Shrink+r.Shrink
			}
			r.Colour[block] = state
			if r.Shrink > 1 {
				painted[block]++
			}
			return true
		})
	}
}

// A spreader shares the cells of each node that is no larger than a block among the blocks that it
// overlaps, as if they lay evenly. Its coordinates count from the raster's first cell.
type spreader struct {
	*forest
	*grid.Raster
	size    grid.Point
	painted []float64
	// Dense patterns have few distinct nodes, and most lie beside their like.
	recent [256]struct {
		node
		state   uint8
		density float64
	}
}

func (s *spreader) visit(n node, x, y int64, level uint) {
	side := int64(1) << level
	switch {
	case n == blank || x >= s.size.X || y >= s.size.Y || x+side <= 0 || y+side <= 0:
	case side <= s.Shrink:
		s.spread(n, x, y, level)
	default:
		for i, part := range &s.branches.items[n].parts {
			s.visit(part, x+int64(i&1)*side/2, y+int64(i>>1)*side/2, level-1)
		}
	}
}

func (s *spreader) spread(n node, x, y int64, level uint) {
	side, known := int64(1)<<level, &s.recent[uint8(n)]
	if known.node != n {
		c := s.count(n, level)
		known.node, known.state, known.density = n, c.state, c.float()/(float64(side)*float64(side))
	}
	column, left, right := s.split(max(x, 0), min(x+side, s.size.X))
	row, top, bottom := s.split(max(y, 0), min(y+side, s.size.Y))
	add := func(i int, area float64) {
		if area > 0 {
			s.Colour[i] = known.state
			s.painted[i] += float64(known.density * area)
		}
	}
	i := row*s.W + column
	add(i, left*top)
	add(i+1, right*top)
	add(i+s.W, left*bottom)
	add(i+s.W+1, right*bottom)
}

// split returns the block in which a stretch begins, and its lengths in that one and the next.
func (s *spreader) split(from, to int64) (block int, first, second float64) {
	at := from / s.Shrink
	cut := min(to, (at+1)*s.Shrink)
	return int(at), float64(cut - from), float64(to - cut)
}
