package grid

// Population returns the number of painted cells.
func (g *Grid) Population() int64 {
	n := g.tree.population(g.tree.Root)
	for _, c := range g.chunks {
		n += g.population(c, c.box())
	}
	return n
}

// Exceeds reports whether box holds more painted cells than most. It counts whole
// nodes where it can.
func (g *Grid) Exceeds(box Box, most int64) bool {
	t := g.Freeze()
	t.descend(t.Root, t.Min, t.Level, 0, func(n Node, node Box) bool {
		switch {
		case most < 0 || node.Intersect(box).Empty():
		case node.Within(box):
			most -= t.population(n)
		case n&leafBit != 0:
			t.leafRows(t.Cells(n), node, box, func(_ Point, row []uint8) { most -= countPainted(row) })
		default:
			return true
		}
		return false
	})
	return most < 0
}

// Bounds implements [View].
func (g *Grid) Bounds() Box {
	bounds := g.tree.Bounds()
	// The outermost chunks go first, so that most others need no look.
	var hull Box
	for _, c := range g.chunks {
		hull = hull.Union(c.box())
	}
	for _, outer := range []bool{true, false} {
		for _, c := range g.chunks {
			box := c.box()
			onHull := box.Min.X == hull.Min.X || box.Max.X == hull.Max.X || box.Min.Y == hull.Min.Y || box.Max.Y == hull.Max.Y
			if onHull == outer && !box.Within(bounds) {
				for band := range g.paintedBands(c, func(Box) bool { return true }) {
					bounds = bounds.Union(g.bandBounds(c, band))
				}
			}
		}
	}
	return bounds
}

// Bounds returns the least box that holds every painted cell.
func (t *Tree) Bounds() Box {
	if t.Root == Blank {
		return Box{}
	}
	var near, far [3]int64
	for axis := range 3 {
		if axis == 2 && !t.solid {
			break
		}
		near[axis] = t.margin(t.Root, t.Level, axis, 0, map[Node]int64{})
		far[axis] = t.margin(t.Root, t.Level, axis, 1, map[Node]int64{})
	}
	box := t.Box()
	return Box{box.Min.Add(Point{near[0], near[1], near[2]}), box.Max.Sub(Point{far[0], far[1], far[2]})}
}

// margin returns the number of blank slices at the near (0) or far (1) end of
// a node that is not blank. It looks only at nodes along that face.
func (f *Forest) margin(n Node, level uint, axis, end int, known map[Node]int64) int64 {
	if least, ok := known[n]; ok {
		return least
	}
	side := int64(1) << level
	least := side
	if n&leafBit != 0 {
		for i, colour := range f.Cells(n) {
			if colour != 0 {
				least = min(least, (int64(i)>>(uint(axis)*level)^int64(-end))&(side-1))
			}
		}
	} else {
		for half := int64(0); least == side; half++ {
			for i, part := range f.Split(n) {
				if part != Blank && int64(i>>axis&1^end) == half {
					least = min(least, half*side/2+f.margin(part, level-1, axis, end, known))
				}
			}
		}
	}
	known[n] = least
	return least
}

// Search visits painted cells, roughly in their order along a direction. It skips
// each block for whose box near reports false, so its cost follows the cells that
// matter.
func (g *Grid) Search(along Point, near func(Box) bool, visit func(p Point, colour uint8)) {
	cells := func(first Point, row []uint8) {
		for i, colour := range row {
			if colour != 0 {
				visit(first.Add(Point{X: int64(i)}), colour)
			}
		}
	}
	for _, c := range g.chunks {
		if near(c.box()) {
			for band := range g.paintedBands(c, near) {
				if band = g.bandBounds(c, band); near(band) {
					g.rows(c, band, cells)
				}
			}
		}
	}
	t := &g.tree
	first := int(along.X>>63&1 | along.Y>>63&2 | along.Z>>63&4)
	t.descend(t.Root, t.Min, t.Level, first, func(n Node, box Box) bool {
		if !near(box) {
			return false
		}
		if n&leafBit != 0 {
			t.leafRows(t.Cells(n), box, box, cells)
		}
		return true
	})
}
