package grid

import (
	"cmp"
	"iter"
	"slices"
)

// BlankTree returns a flat tree of a new forest, with a blank root of that level and least cell.
func BlankTree(least Point, level uint) *Tree {
	return &Tree{Forest: newForest(false), Level: level, Min: least, corner: least}
}

// Reframed returns a tree of the same flat forest whose root has that least cell and level. It holds
// the cells that lie both there and in box. Its time follows the nodes, but moving off their
// lines makes new ones: it gives [ErrTooLarge] if those would take more than so many bytes.
func (t *Tree) Reframed(least Point, level uint, box Box, bytes int64) (*Tree, error) {
	from := *t
	from.Root = t.cropped(t.Root, t.Min, t.Level, box, map[cut]Node{})
	for from.Level < level {
		from.Root, from.Level = t.Join(&Parts{from.Root}), from.Level+1
	}
	from.corner = from.Min
	m := mover{Forest: t.Forest, done: map[[4]Node]Node{}, most: t.Bytes() + bytes}
	corner := from.align(least, level)
	m.offset = least.Sub(corner)
	var around [4]Node
	for i := range around {
		around[i] = from.find(partMin(corner, level+1, i), level)
	}
	root := m.move(around, level)
	if m.full() {
		return nil, ErrTooLarge
	}
	return &Tree{Forest: t.Forest, Root: root, Level: level, Min: least, corner: least}, nil
}

// A cut is a node and the part of it that is kept, counted from its least cell.
type cut struct {
	node Node
	kept Box
}

// cropped returns n without the cells outside box.
func (f *Forest) cropped(n Node, least Point, level uint, box Box, done map[cut]Node) Node {
	node := f.cube(least, level)
	kept := node.Intersect(box)
	switch {
	case n == Blank || kept == node:
		return n
	case kept.Empty():
		return Blank
	case level == f.LeafLevel():
		var cells Leaf
		f.leafRows(f.Cells(n), node, box, func(first Point, row []uint8) {
			copy(cells[f.leafOffset(first.Sub(least)):], row)
		})
		return f.Leaf(&cells)
	}
	key := cut{n, kept.Add(least.Mul(-1))}
	if known, ok := done[key]; ok {
		return known
	}
	parts := f.Split(n)
	for i := range f.fan() {
		parts[i] = f.cropped(parts[i], partMin(least, level, i), level-1, box, done)
	}
	done[key] = f.Join(&parts)
	return done[key]
}

// A mover makes nodes that lie across the lines of others. At any one level all lie at the same offset
// in a block of four, so the block alone decides each.
type mover struct {
	*Forest
	offset Point
	done   map[[4]Node]Node
	most   int64 // bytes
}

func (m *mover) full() bool { return m.Bytes()+40*int64(len(m.done)) > m.most }

func (m *mover) move(around [4]Node, level uint) Node {
	offset := Point{X: m.offset.X & (1<<level - 1), Y: m.offset.Y & (1<<level - 1)}
	if around == [4]Node{} || offset == (Point{}) || m.full() {
		return around[0]
	}
	n, known := m.done[around]
	switch {
	case known:
		return n
	case level == m.LeafLevel():
		n = m.straddling(&[8]Node{around[0], around[1], around[2], around[3]}, offset, level)
	default:
		var parts Parts
		for i := range 4 {
			var smaller [4]Node
			for j := range smaller {
				x, y := int(offset.X>>(level-1))+i&1+j&1, int(offset.Y>>(level-1))+i>>1+j>>1
				smaller[j] = m.Split(around[x>>1|y&2])[x&1|y&1<<1]
			}
			parts[i] = m.move(smaller, level-1)
		}
		n = m.Join(&parts)
	}
	m.done[around] = n
	return n
}

// Recoloured returns a tree of the same forest in which each painted cell has its colour's entry.
func (t *Tree) Recoloured(colours *[256]uint8) *Tree {
	done := map[Node]Node{Blank: Blank}
	var recolour func(Node) Node
	recolour = func(n Node) Node {
		if known, ok := done[n]; ok {
			return known
		}
		if n&leafBit != 0 {
			cells := *t.Cells(n)
			for i, colour := range cells {
				if colour != 0 {
					cells[i] = colours[colour]
				}
			}
			done[n] = t.Leaf(&cells)
			return done[n]
		}
		parts := t.Split(n)
		for i, part := range parts {
			parts[i] = recolour(part)
		}
		done[n] = t.Join(&parts)
		return done[n]
	}
	other := *t
	other.Root = recolour(t.Root)
	return &other
}

// Runs yields the painted cells of a flat tree in reading order. It first lists every leaf in
// every place, so the caller knows that those are few enough.
func (t *Tree) Runs() iter.Seq[Run] {
	type spot struct {
		x, y int64
		leaf Node
	}
	var spots []spot
	t.descend(t.Root, t.Min, t.Level, 0, func(n Node, box Box) bool {
		if n&leafBit != 0 {
			spots = append(spots, spot{box.Min.X, box.Min.Y, n})
		}
		return true
	})
	slices.SortFunc(spots, func(a, b spot) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	return func(yield func(Run) bool) {
		var open Run
		for rest := spots; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].y == rest[0].y {
				n++
			}
			for y := range int64(8) {
				for _, s := range rest[:n] {
					for x, colour := range t.Cells(s.leaf)[8*y:][:8] {
						switch at := (Point{X: s.x + int64(x), Y: s.y + y}); {
						case colour == 0:
						case colour == open.Colour && at == open.End():
							open.Length++
						case open.Length > 0 && !yield(open):
							return
						default:
							open = Run{at, 1, colour}
						}
					}
				}
			}
			rest = rest[n:]
		}
		if open.Length > 0 {
			yield(open)
		}
	}
}
