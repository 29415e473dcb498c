package grid

// Stamp copies the cells of box, blank ones too, count times, each a step further along line
// and over the last. They must stay in the shape's
// extent. If stop says so, or the grid would outgrow its limit, it changes nothing and reports false.
//
// It is [Grid.Repeat] for a motif that is too large to list, and its time too follows the
// logarithm of count.
func (g *Grid) Stamp(box Box, line Line, count int64, stop func() bool) bool {
	t := g.Freeze()
	all := box.Union(box.Add(line.Step.Mul(count)))
	t.Cover(all.Min)
	t.Cover(all.Max.Sub(Point{1, 1, 1}))
	s := stamper{Tree: t, box: box, line: line, copies: count + 1, done: map[crossing]Node{}}
	s.stop = func() bool { return g.Bytes()+crossingBytes*int64(len(s.done)) > g.limit || stop() }
	if root := s.paint(t.Root, t.Min, t.Level); !s.stopped {
		t.Root = root
	}
	return !s.stopped
}

const crossingBytes = 100 // in a map

type stamper struct {
	*Tree  // as it was
	box    Box
	line   Line
	copies int64 // with box itself
	done   map[crossing]Node

	stop    func() bool
	stopped bool
}

func (s *stamper) paint(n Node, least Point, level uint) Node {
	node := s.cube(least, level)
	first, last := s.line.Overlaps(s.box, node, s.copies)
	if first > last || s.stopped {
		return n
	}
	source := node.Add(s.line.Step.Mul(-last))
	switch {
	case level <= s.LeafLevel()+2 && source.Within(s.box):
		return s.copied(source.Min, level)
	case level == s.LeafLevel():
		return s.paintLeaf(n, node)
	case n == Blank && last-first < 4 && s.blank(node, first, last):
		return Blank
	}
	key := crossing{n, level, least.Sub(s.line.Step.Mul(first)), last - first}
	result, ok := s.done[key]
	if ok {
		return result
	}
	parts := s.Split(n)
	for i := range s.fan() {
		parts[i] = s.paint(parts[i], partMin(least, level, i), level-1)
	}
	result = s.Join(&parts)
	s.done[key] = result
	if len(s.done)%1024 == 0 {
		s.stopped = s.stopped || s.stop()
	}
	return result
}

// blank reports whether those copies bring nothing to a node.
func (s *stamper) blank(node Box, first, last int64) bool {
	blank := true
	for k := first; k <= last; k++ {
		source := node.Add(s.line.Step.Mul(-k)).Intersect(s.box)
		s.descend(s.Root, s.Min, s.Level, 0, func(n Node, box Box) bool {
			if box.Intersect(source).Empty() {
				return false
			}
			blank = blank && n&leafBit == 0 && !box.Within(source)
			return blank
		})
	}
	return blank
}

// paintLeaf gives each cell what the last copy to reach it brings.
func (s *stamper) paintLeaf(n Node, node Box) Node {
	cells := *s.Cells(n)
	s.leafRows(&cells, node, node, func(p Point, row []uint8) {
		for i := range row {
			if first, last := s.line.Overlaps(s.box, BoxAt(p), s.copies); first <= last {
				row[i] = s.at(p.Sub(s.line.Step.Mul(last)))
			}
			p.X++
		}
	})
	return s.Leaf(&cells)
}

// copied returns a node of that level with the cells from least on, wherever that lies.
func (t *Tree) copied(least Point, level uint) Node {
	var around [8]Node // the nodes that it overlaps
	corner := t.align(least, level)
	for i := range t.fan() {
		around[i] = t.find(partMin(corner, level+1, i), level)
	}
	return t.straddling(&around, least.Sub(corner), level)
}

// straddling returns the node whose cells lie at an offset in a block of nodes of its level.
func (f *Forest) straddling(around *[8]Node, offset Point, level uint) Node {
	if *around == [8]Node{} || offset == (Point{}) {
		return around[0]
	}
	if level == f.LeafLevel() {
		var cells Leaf
		box := f.cube(offset, level)
		for i, n := range around[:f.fan()] {
			f.leafRows(f.Cells(n), f.cube(partMin(Point{}, level+1, i), level), box, func(first Point, row []uint8) {
				copy(cells[f.leafOffset(first.Sub(offset)):], row)
			})
		}
		return f.Leaf(&cells)
	}
	var parts Parts
	half := level - 1
	for i := range f.fan() {
		least := partMin(offset, level, i)
		corner := Point{least.X >> half << half, least.Y >> half << half, least.Z >> half << half}
		var smaller [8]Node
		for j := range f.fan() {
			p := partMin(corner, level, j)
			outer, inner := p.X>>level|p.Y>>level<<1|p.Z>>level<<2, p.X>>half&1|p.Y>>half&1<<1|p.Z>>half&1<<2
			smaller[j] = f.Split(around[outer])[inner]
		}
		parts[i] = f.straddling(&smaller, least.Sub(corner), half)
	}
	return f.Join(&parts)
}
