package memo

import (
	"fmt"

	"github.com/formic-lab/formic/grid"
)

// treeLeaf is the level of the leaves of a flat [grid.Tree].
const treeLeaf = 3

// SetTree replaces the cells by those of a flat tree, at the cost of its nodes. Their states
// must be less than states. After an error the plane is blank.
func (p *Plane) SetTree(t *grid.Tree, states int) (err error) {
	p.root, p.leap.held = blank, nil
	meet := max(treeLeaf, p.rule.Level) // the level at which cells are copied
	cells := make([]uint8, 1<<(2*meet))
	made := map[grid.Node]node{}
	var convert func(n grid.Node, level uint) node
	convert = func(n grid.Node, level uint) node {
		if twin, known := made[n]; known || n == grid.Blank || err != nil {
			return twin
		}
		if level > meet {
			q := t.Split(n)
			made[n] = p.join(convert(q[0], level-1), convert(q[1], level-1), convert(q[2], level-1), convert(q[3], level-1))
			return made[n]
		}
		clear(cells)
		unpackTree(t.Forest, n, level, cells, 1<<meet)
		for _, state := range cells {
			if int(state) >= states {
				err = fmt.Errorf("a cell has state %d, but the rule has only 0 to %d", state, states-1)
			}
		}
		made[n] = p.pack(meet, cells, 1<<meet)
		if p.full() {
			err = grid.ErrTooLarge
		}
		return made[n]
	}
	// A small root grows east and south, so that its corner stays.
	root, level := t.Root, t.Level
	for ; level < meet+2; level++ {
		root = t.Join(&grid.Parts{root})
	}
	if level > maxLevel {
		return ErrEdge
	}
	if n := convert(root, level); err == nil {
		p.root, p.level = p.crop(n, level)
		p.centre = partCorner(t.Min, level, 3)
	}
	return err
}

func unpackTree(f *grid.Forest, n grid.Node, level uint, cells []uint8, stride int) {
	if level == treeLeaf {
		for y := range 8 {
			copy(cells[y*stride:][:8], f.Cells(n)[8*y:])
		}
		return
	}
	parts := f.Split(n)
	for i, part := range parts[:4] {
		unpackTree(f, part, level-1, cells[(i>>1*stride+i&1)<<(level-1):], stride)
	}
}

// pack returns the node of a square of cells, each a byte.
func (f *forest) pack(level uint, cells []uint8, stride int) node {
	if level == f.rule.Level {
		leaf := make([]byte, f.leafSize)
		for i := range 1 << (2 * level) {
			f.rule.setCell(leaf, i, cells[i>>level*stride+i&(1<<level-1)])
		}
		return f.leaf(leaf)
	}
	var q [4]node
	for i := range q {
		q[i] = f.pack(level-1, cells[(i>>1*stride+i&1)<<(level-1):], stride)
	}
	return f.join(q[0], q[1], q[2], q[3])
}

// unpack is the reverse of pack, into cells that are blank.
func (f *forest) unpack(n node, level uint, cells []uint8, stride int) {
	if level == f.rule.Level {
		f.rule.eachPainted(f.cells(n), func(i int, state uint8) bool {
			cells[i>>level*stride+i&(1<<level-1)] = state
			return true
		})
		return
	}
	for i, part := range f.parts(n) {
		f.unpack(part, level-1, cells[(i>>1*stride+i&1)<<(level-1):], stride)
	}
}

func packTree(f *grid.Forest, level uint, cells []uint8, stride int) grid.Node {
	if level == treeLeaf {
		var leaf grid.Leaf
		for y := range 8 {
			copy(leaf[8*y:][:8], cells[y*stride:])
		}
		return f.Leaf(&leaf)
	}
	var parts grid.Parts
	for i := range 4 {
		parts[i] = packTree(f, level-1, cells[(i>>1*stride+i&1)<<(level-1):], stride)
	}
	return f.Join(&parts)
}

// Tree returns the cells in a forest of their own, at the cost of their nodes.
func (p *Plane) Tree() *grid.Tree {
	f := grid.New(grid.Shape{}).Freeze().Forest
	meet := max(treeLeaf, p.rule.Level)
	cells := make([]uint8, 1<<(2*meet))
	made := map[node]grid.Node{}
	var convert func(n node, level uint) grid.Node
	convert = func(n node, level uint) grid.Node {
		if twin, known := made[n]; known || n == blank {
			return twin
		}
		if level == meet {
			clear(cells)
			p.unpack(n, level, cells, 1<<meet)
			made[n] = packTree(f, level, cells, 1<<meet)
			return made[n]
		}
		var parts grid.Parts
		for i, part := range p.parts(n) {
			parts[i] = convert(part, level-1)
		}
		made[n] = f.Join(&parts)
		return made[n]
	}
	return &grid.Tree{Forest: f, Root: convert(p.root, p.level), Level: p.level, Min: p.corner()}
}
