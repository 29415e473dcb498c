package grid

// A Tree is a node at a place. All cells outside it are blank. Engines that
// skip steps replace its Root with another node of the same level.
type Tree struct {
	*Forest
	Root  Node
	Level uint
	Min   Point

	corner Point // every node lies a multiple of its side from here
}

// align returns the least cell of the node of that level that holds p.
func (t *Tree) align(p Point, level uint) Point {
	d := p.Sub(t.corner)
	return Point{d.X >> level << level, d.Y >> level << level, d.Z >> level << level}.Add(t.corner)
}

func (f *Forest) cube(least Point, level uint) Box {
	side := Point{1 << level, 1 << level, 1}
	if f.solid {
		side.Z = 1 << level
	}
	return Box{least, least.Add(side)}
}

// partMin returns the least cell of part i of a node of that level.
func partMin(least Point, level uint, i int) Point {
	return least.Add(Point{int64(i & 1), int64(i >> 1 & 1), int64(i >> 2)}.Mul(1 << (level - 1)))
}

// partOf returns which part of its node of that level holds p.
func (t *Tree) partOf(p Point, level uint) int {
	d, bit := p.Sub(t.corner), level-1
	return int(d.X>>bit&1 | d.Y>>bit&1<<1 | d.Z>>bit&1<<2)
}

// leafOffset returns the place in a leaf of the cell at d from its least.
func (f *Forest) leafOffset(d Point) int {
	level := f.LeafLevel()
	return int((d.Z<<level+d.Y)<<level + d.X)
}

// Box returns the cells of the root.
func (t *Tree) Box() Box { return t.cube(t.Min, t.Level) }

// Cover raises the root until it holds p, which is within [Reach].
func (t *Tree) Cover(p Point) {
	for !p.In(t.Box()) {
		var parts Parts
		t.Level++
		parts[t.partOf(t.Min, t.Level)] = t.Root
		t.Root, t.Min = t.Join(&parts), t.align(t.Min, t.Level)
	}
}

// shrink lowers the root to the least node that holds the painted cells, but
// not below a chunk.
func (t *Tree) shrink() {
	floor := layoutOf(t.solid).level
	if t.Root == Blank {
		t.Level, t.Min = floor, t.align(Point{}, floor)
	}
	for t.Level > floor {
		parts, only := t.Split(t.Root), -1
		for i, part := range parts {
			if part != Blank && only >= 0 {
				return
			} else if part != Blank {
				only = i
			}
		}
		t.Root, t.Min = parts[only], partMin(t.Min, t.Level, only)
		t.Level--
	}
}

// find returns the node of that level that holds p.
func (t *Tree) find(p Point, level uint) Node {
	if !p.In(t.Box()) {
		return Blank
	}
	n := t.Root
	for l := t.Level; l > level && n != Blank; l-- {
		n = t.Split(n)[t.partOf(p, l)]
	}
	return n
}

func (t *Tree) at(p Point) uint8 {
	level := t.LeafLevel()
	return t.Cells(t.find(p, level))[t.leafOffset(p.Sub(t.align(p, level)))]
}

// put makes n the node of that level that holds p.
func (t *Tree) put(p Point, level uint, n Node) {
	t.Cover(p)
	var into func(Node, uint) Node
	into = func(old Node, l uint) Node {
		if l == level {
			return n
		}
		parts, i := t.Split(old), t.partOf(p, l)
		parts[i] = into(parts[i], l-1)
		return t.Join(&parts)
	}
	t.Root = into(t.Root, t.Level)
}

// descend offers n, then the parts of each node that visit accepts, and so on
// down to the leaves. It begins with part first, and skips blank nodes.
func (f *Forest) descend(n Node, least Point, level uint, first int, visit func(n Node, box Box) bool) {
	if n == Blank || !visit(n, f.cube(least, level)) || n&leafBit != 0 {
		return
	}
	parts := f.Split(n)
	for i := range f.fan() {
		if i ^= first; parts[i] != Blank {
			f.descend(parts[i], partMin(least, level, i), level-1, first, visit)
		}
	}
}

// leafRows visits each row of cells, which fill the box leaf, that lies in box.
func (f *Forest) leafRows(cells *Leaf, leaf, box Box, visit func(first Point, row []uint8)) {
	box = box.Intersect(leaf)
	width := int(box.Size().X)
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			first := Point{box.Min.X, y, z}
			i := f.leafOffset(first.Sub(leaf.Min))
			visit(first, cells[i:i+width])
		}
	}
}
