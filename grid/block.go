package grid

// BlockLevel is the level of the nodes that thaw into the chunks of a flat grid.
const BlockLevel = flatLevel

// Block returns the node at [BlockLevel] that holds p, and its cells' box.
func (t *Tree) Block(p Point) (Node, Box) {
	return t.find(p, BlockLevel), t.cube(t.align(p, BlockLevel), BlockLevel)
}

// SetBlock makes n the node at [BlockLevel] that holds p.
func (t *Tree) SetBlock(p Point, n Node) { t.put(p, BlockLevel, n) }

// Touched returns a box around every cell that has been sought since the last call,
// in whole chunks. It freezes them, so that the next call knows of their use too.
func (g *Grid) Touched() (box Box) {
	g.Freeze()
	box, g.touched = g.touched, Box{}
	return box
}

// Crop blanks the cells outside box.
func (g *Grid) Crop(box Box) {
	t := g.Freeze()
	var crop func(n Node, least Point, level uint) Node
	crop = func(n Node, least Point, level uint) Node {
		node := t.cube(least, level)
		switch {
		case n == Blank || node.Within(box):
			return n
		case node.Intersect(box).Empty():
			return Blank
		case level == t.LeafLevel():
			var kept Leaf
			t.leafRows(t.Cells(n), node, box, func(first Point, row []uint8) {
				copy(kept[t.leafOffset(first.Sub(least)):], row)
			})
			return t.Leaf(&kept)
		}
		parts := t.Split(n)
		for i := range t.fan() {
			parts[i] = crop(parts[i], partMin(least, level, i), level-1)
		}
		return t.Join(&parts)
	}
	t.Root = crop(t.Root, t.Min, t.Level)
}
