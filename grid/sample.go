package grid

// roughShrink is the block side from which [Grid.Sample] spreads whole nodes
// over the blocks that they overlap, instead of placing each cell.
const roughShrink = 16

// Sample implements [View]. From 16 cells a block, a cell may count towards a
// neighbouring block too, which lets the cost follow the blocks alone.
func (g *Grid) Sample(box Box, shrink int64) *Raster {
	s := sampler{Raster: NewRaster(box, shrink)}
	if shrink > 1 {
		s.painted = make([]float64, len(s.Colour))
	}
	addRow := s.copyRow
	switch {
	case shrink >= roughShrink:
		g.Freeze()
	case shrink > 1:
		s.rank, addRow = make([]uint16, len(s.Colour)), s.mergeRow
	}
	for _, c := range g.chunks {
		g.rows(c, box, addRow)
	}
	return s.finish(&g.tree, addRow)
}

// finish adds the frozen cells.
func (s *sampler) finish(t *Tree, addRow func(first Point, row []uint8)) *Raster {
	t.descend(t.Root, t.Min, t.Level, 0, func(n Node, node Box) bool {
		switch {
		case node.Intersect(s.Box).Empty():
			return false
		case s.Shrink >= roughShrink && node.Size().X <= s.Shrink/2:
			s.spread(node, float64(t.population(n)), t.colour(n))
			return false
		case n&leafBit != 0:
			t.leafRows(t.Cells(n), node, s.Box, addRow)
		}
		return true
	})
	s.SetCover(s.painted)
	return s.Raster
}

type sampler struct {
	*Raster
	painted []float64
	// rank is the place in its block of the cell that gave the colour. The last
	// in reading order wins, so the order of the rows does not matter.
	rank []uint16
}

func (s *sampler) copyRow(first Point, row []uint8) {
	d := first.Sub(s.Box.Min)
	copy(s.Colour[s.Index(int(d.X), int(d.Y), int(d.Z)):], row)
}

func (s *sampler) mergeRow(first Point, row []uint8) {
	if countPainted(row) == 0 {
		return
	}
	d, side := first.Sub(s.Box.Min), int(s.Shrink)
	x, line := int(d.X)%side, (int(d.Z)%side*side+int(d.Y)%side)*side
	for i := s.IndexOf(first); len(row) > 0; i++ {
		part := row[:min(side-x, len(row))]
		count, colour := 0, uint8(0)
		for _, c := range part {
			if c != 0 {
				count, colour = count+1, c
			}
		}
		if rank := uint16(line + x); count > 0 && rank >= s.rank[i] {
			s.Colour[i], s.rank[i] = colour, rank
		}
		s.painted[i] += float64(count)
		row, x = row[len(part):], 0
	}
}

// spread shares a node's painted cells among the blocks that it overlaps, of
// which there are at most two along each axis.
func (s *sampler) spread(node Box, population float64, colour uint8) {
	seen := node.Intersect(s.Box).Add(s.Box.Min.Mul(-1))
	split := func(lo, hi int64) (block int, lengths [2]float64) {
		cut := min(hi, lo+s.Shrink-lo%s.Shrink)
		return int(lo / s.Shrink), [2]float64{float64(cut - lo), float64(hi - cut)}
	}
	x, widths := split(seen.Min.X, seen.Max.X)
	y, heights := split(seen.Min.Y, seen.Max.Y)
	z, depths := split(seen.Min.Z, seen.Max.Z)
	density := population / node.Volume()
	for part := range 8 {
		dx, dy, dz := part&1, part>>1&1, part>>2
		if volume := widths[dx] * heights[dy] * depths[dz]; volume > 0 {
			i := s.Index(x+dx, y+dy, z+dz)
			s.Colour[i] = colour
			s.painted[i] += float64(density * volume)
		}
	}
}
