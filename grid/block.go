package grid

// BlockLevel is the level of the nodes that thaw into the chunks of a flat grid.
const BlockLevel = flatLevel

// Block returns the node at [BlockLevel] that holds p, and its cells' box.
func (t *Tree) Block(p Point) (Node, Box) {
	return t.find(p, BlockLevel), t.cube(t.align(p, BlockLevel), BlockLevel)
}

// SetBlocks replaces the nodes at [BlockLevel] that have those least cells, which it reorders.
// Each node above them is made once.
func (t *Tree) SetBlocks(leasts []Point, block func(least Point) Node) {
	for _, p := range leasts {
		t.Cover(p)
	}
	var set func(n Node, level uint, leasts []Point) Node
	set = func(n Node, level uint, leasts []Point) Node {
		if len(leasts) == 0 {
			return n
		}
		if level == BlockLevel {
			return block(leasts[0])
		}
		parts := t.Split(n)
		for i := range t.fan() {
			count := 0
			for j, p := range leasts {
				if t.partOf(p, level) == i {
					leasts[count], leasts[j] = p, leasts[count]
					count++
				}
			}
			parts[i], leasts = set(parts[i], level-1, leasts[:count]), leasts[count:]
		}
		return t.Join(&parts)
	}
	t.Root = set(t.Root, t.Level, leasts)
}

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
	t.Root = t.cropped(t.Root, t.Min, t.Level, box, map[cut]Node{})
}

// Postpone keeps [Grid.Tidy] from dropping unused nodes, which a memo may know, until they take that many bytes.
func (g *Grid) Postpone(bytes int64) { g.compactAt = max(g.compactAt, min(bytes, g.limit)) }
