package grid

// Repeat paints count copies of motif, blank cells too, each a step along line
// from the last. No two cells of motif may lie on one copy of the line, and all
// must stay within the shape's extent.
//
// The time follows the logarithm of count: nodes that were alike, and that the
// copies cross alike, stay alike.
func (g *Grid) Repeat(motif Map, line Line, count int64) {
	if count <= 0 || len(motif) == 0 {
		return
	}
	r := repeater{Tree: g.Freeze(), line: line, count: count, marks: map[Point]mark{}, done: map[crossing]Node{}}
	for p, colour := range motif {
		base, k := line.Locate(p)
		r.marks[base], r.hull = mark{k, colour}, r.hull.Union(BoxAt(p))
	}
	all := r.hull.Union(r.hull.Add(line.Step.Mul(count - 1)))
	r.Cover(all.Min)
	r.Cover(all.Max.Sub(Point{1, 1, 1}))
	r.Root = r.paint(r.Root, r.Min, r.Level)
}

type mark struct {
	k      int64
	colour uint8
}

// A crossing is all that decides how the copies change a node.
type crossing struct {
	node   Node
	level  uint
	least  Point // with the first copy that reaches it moved back to copy 0
	copies int64
}

type repeater struct {
	*Tree
	line  Line
	count int64
	hull  Box
	marks map[Point]mark // by base
	done  map[crossing]Node
}

func (r *repeater) paint(n Node, least Point, level uint) Node {
	box := r.cube(least, level)
	first, last := r.line.Overlaps(r.hull, box, r.count)
	if first > last {
		return n
	}
	key := crossing{n, level, least.Sub(r.line.Step.Mul(first)), last - first}
	result, ok := r.done[key]
	if ok {
		return result
	}
	if level == r.LeafLevel() {
		cells := *r.Cells(n)
		r.leafRows(&cells, box, box, r.paintRow)
		result = r.Leaf(&cells)
	} else {
		parts := r.Split(n)
		for i := range r.fan() {
			parts[i] = r.paint(parts[i], partMin(least, level, i), level-1)
		}
		result = r.Join(&parts)
	}
	r.done[key] = result
	return result
}

func (r *repeater) paintRow(first Point, row []uint8) {
	for i := range row {
		base, k := r.line.Locate(first.Add(Point{X: int64(i)}))
		if m, ok := r.marks[base]; ok && k >= m.k && k-m.k < r.count {
			row[i] = m.colour
		}
	}
}
