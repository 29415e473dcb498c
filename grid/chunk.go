package grid

import (
	"bytes"
	"iter"
	"sync"
	"sync/atomic"
)

// Fence is the byte in the ring of cells around each chunk. An engine that
// lands on it calls [Grid.Cross], and so needs no other test of its position.
// A cell may have the same value as its colour.
const Fence = 255

// The distances between rows and layers of [Chunk.Cells]. They are not powers
// of two, so neighbouring rows fall in different cache sets.
const (
	FlatRow    = 1<<flatLevel + 2
	solidRow   = 1<<solidLevel + 2
	solidLayer = solidRow * solidRow

	flatLevel  = 7
	solidLevel = 5
)

// A Chunk is a block of cells that an engine works on directly.
type Chunk struct {
	Cells []uint8
	// Links holds the neighbours that have been crossed to, at
	// (dz+1)*9 + (dy+1)*3 + (dx+1).
	Links [27]Link
	Min   Point

	size    Point // less than a full side where the grid's box cuts it
	used    bool  // sought since the last sweep
	entered bool  // is in the grid's list
	judged  bool  // by a [Glimpse], and not sought since
}

// A Link leads from a chunk's fence into the cells of a neighbour.
type Link struct {
	To    *Chunk
	Shift int // what to add to the index
}

const inside = 13 // the place in Links of the chunk's own cells

// LinkAlong returns the place in Links by which a move of one cell leaves a chunk. A slanting move may
// leave by any of three, and is given a place that is always empty.
func LinkAlong(d Point) int {
	if d.X*d.X+d.Y*d.Y+d.Z*d.Z != 1 {
		return inside
	}
	return inside + int(9*d.Z+3*d.Y+d.X)
}

// A Cursor is the place of one cell, or of a fence beside it.
type Cursor struct {
	Chunk *Chunk
	Index int
}

// A layout places a chunk's cells in its bytes.
type layout struct {
	level      uint
	row, layer int // layer is 0 in a flat grid

	blank    atomic.Pointer[[]uint8] // the cells of a whole chunk, to copy
	released sync.Pool               // of whole chunks
}

var (
	flatLayout  = layout{level: flatLevel, row: FlatRow}
	solidLayout = layout{level: solidLevel, row: solidRow, layer: solidLayer}
)

func layoutOf(solid bool) *layout {
	if solid {
		return &solidLayout
	}
	return &flatLayout
}

func (l *layout) index(p Point) int {
	return int(p.Z+1)*l.layer + int(p.Y+1)*l.row + int(p.X+1)
}

func (l *layout) point(index int) Point {
	i := uint32(index)
	if l.layer == 0 {
		return Point{int64(i%FlatRow) - 1, int64(i/FlatRow) - 1, 0}
	}
	return Point{int64(i%solidRow) - 1, int64(i/solidRow%solidRow) - 1, int64(i/solidLayer) - 1}
}

// length returns the bytes of a chunk of that size, fence included.
func (l *layout) length(size Point) int { return l.index(size) + 1 }

// Offset returns what moving by d adds to a cursor's index.
func (s Shape) Offset(d Point) int {
	l := layoutOf(s.Solid)
	return l.index(d) - l.index(Point{})
}

// Seek returns the place of p, which must be in the shape's extent.
func (g *Grid) Seek(p Point) Cursor {
	c := g.thawed(p)
	if c == nil {
		c = g.thaw(g.tree.align(p, g.layout.level))
	}
	c.judged = false
	if !c.entered {
		c.used, c.entered, g.entered = true, true, append(g.entered, c)
	}
	return Cursor{c, g.layout.index(p.Sub(c.Min))}
}

// Where returns the cell under a cursor.
func (g *Grid) Where(at Cursor) Point { return at.Chunk.Min.Add(g.layout.point(at.Index)) }

// Cross returns the cell that a cursor on a fence stands for, and any other
// cursor as it is. It reports false at an edge that does not wrap.
func (g *Grid) Cross(at Cursor) (Cursor, bool) {
	c, p := at.Chunk, g.layout.point(at.Index)
	side := 9*third(p.Z, c.size.Z) + 3*third(p.Y, c.size.Y) + third(p.X, c.size.X)
	if side == inside {
		return at, true
	}
	link := &c.Links[side]
	if link.To == nil {
		cell, ok := g.shape.Enter(c.Min.Add(p))
		if !ok {
			return at, false
		}
		to := g.Seek(cell)
		*link = Link{to.Chunk, to.Index - at.Index}
	}
	return Cursor{link.To, at.Index + link.Shift}, true
}

// third says whether v lies before, in or after the cells 0 to size-1.
func third(v, size int64) int {
	switch {
	case v < 0:
		return 0
	case v < size:
		return 1
	}
	return 2
}

func (c *Chunk) box() Box { return Box{c.Min, c.Min.Add(c.size)} }

// thawed returns the chunk that holds p, or nil.
func (g *Grid) thawed(p Point) *Chunk {
	if g.recent == nil || !p.In(g.recent.box()) {
		g.recent = g.chunks[g.tree.align(p, g.layout.level)]
	}
	return g.recent
}

// newChunk returns a blank chunk with its fence.
func (g *Grid) newChunk(least Point) *Chunk {
	box := g.tree.cube(least, g.layout.level)
	if !g.shape.Box.Empty() && !box.Within(g.shape.Box) {
		return g.blankChunk(box.Intersect(g.shape.Box))
	}
	if g.layout.blank.Load() == nil {
		g.layout.blank.Store(&g.blankChunk(box).Cells)
	}
	return g.chunkOf(box, *g.layout.blank.Load())
}

func (g *Grid) blankChunk(box Box) *Chunk {
	c := &Chunk{Cells: bytes.Repeat([]uint8{Fence}, g.layout.length(box.Size())), Min: box.Min, size: box.Size()}
	g.rows(c, box, func(_ Point, row []uint8) { clear(row) })
	return c
}

// chunkOf returns a chunk with a copy of those cells, in old memory if there is any.
func (g *Grid) chunkOf(box Box, cells []uint8) *Chunk {
	c, _ := g.layout.released.Get().(*Chunk)
	if c == nil {
		c = &Chunk{}
	}
	if last := len(g.spare) - 1; last >= 0 {
		c.Cells, g.spare = g.spare[last], g.spare[:last]
	}
	c.Cells, c.Min, c.size = append(c.Cells[:0], cells...), box.Min, box.Size()
	c.used, c.entered = false, false
	return c
}

// population returns the painted cells of a box of whole rows of c. No fence between them is blank.
func (g *Grid) population(c *Chunk, box Box) int64 {
	size := box.Size()
	first := g.layout.index(box.Min.Sub(c.Min))
	span := c.Cells[first : first+int(size.Z-1)*g.layout.layer+int(size.Y-1)*g.layout.row+int(size.X)]
	return size.X*size.Y*size.Z - (int64(len(span)) - countPainted(span))
}

// paintedBands yields the bands of rows of c that are near and not blank, as most of a small pattern's chunk is.
func (g *Grid) paintedBands(c *Chunk, near func(Box) bool) iter.Seq[Box] {
	const bandRows = 8
	return func(yield func(Box) bool) {
		whole := c.box()
		for z := whole.Min.Z; z < whole.Max.Z; z++ {
			for y := whole.Min.Y; y < whole.Max.Y; y += bandRows {
				band := Box{Point{whole.Min.X, y, z}, Point{whole.Max.X, min(y+bandRows, whole.Max.Y), z + 1}}
				if g.population(c, band) > 0 && near(band) && !yield(band) {
					return
				}
			}
		}
	}
}

// bandBounds returns the box of the painted cells in a band that has some.
func (g *Grid) bandBounds(c *Chunk, band Box) Box {
	first, width := g.layout.index(band.Min.Sub(c.Min)), int(c.size.X)
	row := func(y int64) []uint8 { return c.Cells[first+int(y-band.Min.Y)*g.layout.row:][:width] }
	b := band
	for firstPainted(row(b.Min.Y)) < 0 {
		b.Min.Y++
	}
	for firstPainted(row(b.Max.Y-1)) < 0 {
		b.Max.Y--
	}
	left, right := width, 0
	for y := b.Min.Y; y < b.Max.Y; y++ {
		if x := firstPainted(row(y)[:left]); x >= 0 {
			left = x
		}
		right += lastPainted(row(y)[right:]) + 1
	}
	b.Min.X, b.Max.X = band.Min.X+int64(left), band.Min.X+int64(right)
	return b
}

// rows visits each row of c that lies in box.
func (g *Grid) rows(c *Chunk, box Box, visit func(first Point, row []uint8)) {
	box = box.Intersect(c.box())
	width := int(box.Size().X)
	for z := box.Min.Z; z < box.Max.Z; z++ {
		for y := box.Min.Y; y < box.Max.Y; y++ {
			first := Point{box.Min.X, y, z}
			i := g.layout.index(first.Sub(c.Min))
			visit(first, c.Cells[i:i+width])
		}
	}
}
