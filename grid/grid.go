package grid

import (
	"math"
)

// Reach bounds the coordinates of a [Grid] in both directions.
const Reach = 2e18

// A Shape says which cells a [Grid] has.
type Shape struct {
	Solid bool    // three dimensions, not two
	Box   Box     // empty for a grid without end
	Wrap  [3]bool // whether the two ends of Box meet in X, Y and Z
}

// A Grid stores cells, in memory that follows the part in use.
//
// Each cell lives in exactly one of two places. Where an engine is at work it
// is a byte in a [Chunk]. Everywhere else it is frozen in a [Tree], which holds
// equal blocks once, so a trail of any length takes next to no room. Seeking a
// cell thaws its chunk; [Grid.Tidy] freezes the chunks that lie idle.
//
// Reading may freeze chunks too, so a Grid is not safe for concurrent use, and
// a [Cursor] lasts only until the next call other than Seek, Cross, At or Set.
type Grid struct {
	shape   Shape
	layout  *layout
	chunks  map[Point]*Chunk // by the least cell of their node
	recent  *Chunk           // spares the map most look-ups
	entered []*Chunk         // see [Grid.Entered]
	spare   [][]uint8        // the cells of frozen chunks, for new ones
	tree    Tree

	chunkBytes int64
	limit      int64 // bytes
	sweepAt    int   // chunks
	thaws      int64
	touched    Box   // by thaws, lately
	returns    int   // to frozen chunks, lately
	compactAt  int64 // bytes of the tree
	untidy     bool
}

// corner returns the cell from which chunks and nodes are laid out. Work gathers
// in the middle of a grid and borders cost time, so it keeps them away from there.
// Stored cells are laid out from it too, so it never changes.
func (s Shape) corner() Point {
	if s.Box.Empty() {
		// The origin lies about a third of the way across each smaller node.
		const far = -(1<<61 + 0xAA_AAAA_AAD0)
		if s.Solid {
			return Point{far, far, far}
		}
		return Point{far, far, 0}
	}
	side, size := int64(1)<<layoutOf(s.Solid).level, s.Box.Size()
	lead := func(cells int64) int64 {
		if cells <= side {
			return 0
		}
		return (side/2 - cells/2) & (side - 1) &^ 7 // whole leaves
	}
	return s.Box.Min.Sub(Point{lead(size.X), lead(size.Y), lead(size.Z)})
}

// New returns a blank grid.
func New(shape Shape) *Grid {
	g := &Grid{shape: shape, layout: layoutOf(shape.Solid), chunks: map[Point]*Chunk{}, limit: math.MaxInt64}
	g.tree = Tree{Forest: newForest(shape.Solid), Level: g.layout.level, corner: shape.corner()}
	g.tree.Min = g.tree.align(Point{}, g.tree.Level)
	g.schedule()
	return g
}

// Shape returns the shape that g was made with.
func (g *Grid) Shape() Shape { return g.shape }

// Extent returns the box of all the cells that a grid of this shape can hold.
func (s Shape) Extent() Box {
	switch {
	case !s.Box.Empty():
		return s.Box
	case s.Solid:
		return Box{Point{-Reach, -Reach, -Reach}, Point{Reach + 1, Reach + 1, Reach + 1}}
	}
	return Box{Point{-Reach, -Reach, 0}, Point{Reach + 1, Reach + 1, 1}}
}

// Enter returns the cell that is reached by walking onto p, which is at most
// one cell outside the shape. It reports false at an edge that does not wrap.
func (s Shape) Enter(p Point) (Point, bool) {
	if s.Box.Empty() || p.In(s.Box) {
		return p, true
	}
	wrap := func(v, lo, hi int64, wraps bool) int64 {
		switch {
		case wraps && v < lo:
			return hi - 1
		case wraps && v >= hi:
			return lo
		}
		return v
	}
	p = Point{
		wrap(p.X, s.Box.Min.X, s.Box.Max.X, s.Wrap[0]),
		wrap(p.Y, s.Box.Min.Y, s.Box.Max.Y, s.Wrap[1]),
		wrap(p.Z, s.Box.Min.Z, s.Box.Max.Z, s.Wrap[2]),
	}
	return p, p.In(s.Box)
}

// At returns the colour of p. Cells outside the grid are blank.
func (g *Grid) At(p Point) uint8 {
	if !p.In(g.shape.Extent()) {
		return 0
	}
	if c := g.thawed(p); c != nil {
		return c.Cells[g.layout.index(p.Sub(c.Min))]
	}
	return g.tree.at(p)
}

// Set paints p, which must be in the shape's extent.
func (g *Grid) Set(p Point, colour uint8) {
	at := g.Seek(p)
	at.Chunk.Cells[at.Index] = colour
}

// Clone returns a copy of g that changes apart from it.
func (g *Grid) Clone() *Grid {
	clone := *g
	clone.recent, clone.entered, clone.spare = nil, nil, nil
	clone.tree.Forest = g.tree.clone()
	clone.chunks = make(map[Point]*Chunk, len(g.chunks))
	for at, c := range g.chunks {
		clone.chunks[at] = clone.chunkOf(c.box(), c.Cells)
	}
	return &clone
}

// Release offers the memory of a small grid to those that are made later, which is most of their cost.
// The grid must not be used again.
func (g *Grid) Release() {
	if len(g.chunks) <= mostReleased && g.shape.Box.Empty() {
		for _, c := range g.chunks {
			c.Links = [27]Link{}
			g.layout.released.Put(c)
		}
	}
	g.chunks, g.recent, g.tree.Forest = nil, nil, nil
}

// Equal reports whether g and h, which have one shape, hold the same cells.
func (g *Grid) Equal(h *Grid) bool {
	a, b := g.Freeze(), h.Freeze()
	a.shrink()
	b.shrink()
	if a.Root == Blank || b.Root == Blank {
		return a.Root == b.Root
	}
	return a.Level == b.Level && a.Min == b.Min && a.same(a.Root, b.Forest, b.Root, map[Node]Node{})
}
