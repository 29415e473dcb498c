package grid

import (
	"bytes"
	"encoding/binary"
)

// pack returns the node for c, whose least cell is given.
func (g *Grid) pack(c *Chunk, least Point) Node {
	t, level := &g.tree, g.tree.LeafLevel()
	across := 1 << (g.layout.level - level) // leaves
	place := func(d Point) int { return (int(d.Z)*across+int(d.Y))*across + int(d.X) }

	var nodes [1 << (3 * (solidLevel - 2))]Node
	if c.size == (Point{1 << flatLevel, 1 << flatLevel, 1}) {
		g.packWhole(c, nodes[:across*across])
	} else {
		g.packRows(c, least, nodes[:], place)
	}
	for gap := int64(1); gap < int64(across); gap *= 2 {
		var offsets [8]int
		for i := range t.fan() {
			offsets[i] = place(partMin(Point{}, 1, i).Mul(gap))
		}
		deep := t.cube(Point{}, g.layout.level-level).Max
		for z := int64(0); z < deep.Z; z += 2 * gap {
			for y := int64(0); y < deep.Y; y += 2 * gap {
				for x := int64(0); x < deep.X; x += 2 * gap {
					var parts Parts
					first := place(Point{x, y, z})
					for i, offset := range offsets[:t.fan()] {
						parts[i] = nodes[first+offset]
					}
					nodes[first] = t.Join(&parts)
				}
			}
		}
	}
	return nodes[0]
}

// packRows makes the leaves of any chunk. Most of one that holds a trail is blank, so its rows are looked at first.
func (g *Grid) packRows(c *Chunk, least Point, nodes []Node, place func(Point) int) {
	t, level := &g.tree, g.tree.LeafLevel()
	g.rows(c, c.box(), func(first Point, row []uint8) {
		if bytes.Equal(row, blankRow[:len(row)]) {
			return
		}
		d := first.Sub(least)
		d = Point{d.X >> level, d.Y >> level, d.Z >> level}
		for i := place(d); len(row) > 0; i, d.X = i+1, d.X+1 {
			part := row[:min(1<<level, len(row))]
			if row = row[len(part):]; nodes[i] == Blank && anyPainted(part) {
				var cells Leaf
				g.exchange(c, &cells, least.Add(d.Mul(1<<level)), true)
				nodes[i] = t.Leaf(&cells)
			}
		}
	})
}

// packWhole makes the leaves of a whole flat chunk, in which each row of a leaf is a word.
func (g *Grid) packWhole(c *Chunk, nodes []Node) {
	const side, across = 8, 1 << flatLevel / 8
	for i := range nodes {
		rows := (*[(side-1)*FlatRow + side]uint8)(c.Cells[(i/across*side+1)*FlatRow+i%across*side+1:])
		word := func(y int) uint64 { return binary.LittleEndian.Uint64(rows[y*FlatRow:]) }
		if word(0)|word(1)|word(2)|word(3)|word(4)|word(5)|word(6)|word(7) == 0 {
			continue
		}
		var cells Leaf
		for y := range side {
			binary.LittleEndian.PutUint64(cells[y*side:], word(y))
		}
		nodes[i] = g.tree.Leaf(&cells)
	}
}

// thaw moves the block at least out of the tree, into a new chunk.
func (g *Grid) thaw(least Point) *Chunk {
	t, c := &g.tree, g.newChunk(least)
	if n := t.find(least, g.layout.level); n != Blank {
		t.descend(n, least, g.layout.level, 0, func(n Node, box Box) bool {
			if n&leafBit != 0 {
				g.exchange(c, t.Cells(n), box.Min, false)
			}
			return true
		})
		t.put(least, g.layout.level, Blank)
		g.returns++
	}
	g.chunks[least] = c
	g.thaws++
	g.touched = g.touched.Union(c.box())
	g.chunkBytes += chunkCost(len(c.Cells))
	g.untidy = len(g.chunks) >= g.sweepAt || t.Bytes() > g.compactAt || g.Bytes() > g.limit
	return c
}

// exchange copies the cells of the leaf at least from c, or into c.
func (g *Grid) exchange(c *Chunk, cells *Leaf, least Point, fromChunk bool) {
	d, side := least.Sub(c.Min), int64(1)<<g.tree.LeafLevel()
	room := c.size.Sub(d)
	width := int(min(side, room.X))
	for z := range min(side, room.Z) {
		inChunk, inLeaf := c.Cells[g.layout.index(d.Add(Point{Z: z})):], cells[z*side*side:]
		for y := range int(min(side, room.Y)) {
			to, from := inChunk[y*g.layout.row:], inLeaf[y*int(side):]
			if fromChunk {
				to, from = from, to
			}
			if width == 8 {
				*(*[8]uint8)(to) = [8]uint8(from)
			} else {
				copy(to[:width], from)
			}
		}
	}
}
