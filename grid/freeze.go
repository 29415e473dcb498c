package grid

import "math"

const (
	// Below these sizes, tidying would cost more than it saves.
	fewChunks = 512
	smallTree = 16 << 20
	// mostReleased keeps the chunks of a large grid from outliving it.
	mostReleased = 64
	// maxLimit keeps the number of nodes within a Node's 31 bits.
	maxLimit = 96 << 30
)

// Bytes returns the memory that the cells take.
func (g *Grid) Bytes() int64 { return g.chunkBytes + g.tree.Bytes() }

// Bytes returns the most memory that a bounded grid takes once every cell is in use,
// and 0 for one without end.
func (s Shape) Bytes() float64 {
	if s.Box.Empty() {
		return 0
	}
	l, size := layoutOf(s.Solid), s.Box.Size()
	side := int64(1) << l.level
	count := func(cells int64) float64 { return math.Ceil(float64(cells) / float64(side)) }
	span := s.Box.Max.Sub(s.corner())
	one := Point{min(side, size.X), min(side, size.Y), min(side, size.Z)}
	return count(span.X) * count(span.Y) * count(span.Z) * float64(chunkCost(l.length(one)))
}

// chunkCost adds the links, and the allocator's rounding, to a chunk's cells.
func chunkCost(length int) int64 { return int64(length + length/12 + 600) }

// SetLimit sets the bytes within which [Grid.Tidy] tries to keep a grid
// without end. A bounded one has a known size; see [Shape.Bytes].
func (g *Grid) SetLimit(bytes int64) {
	if g.shape.Box.Empty() {
		g.limit = min(bytes, maxLimit)
		g.schedule()
	}
}

// Limit returns the bytes that the cells may take.
func (g *Grid) Limit() int64 { return g.limit }

// schedule puts off the next sweep and compaction until the work that they do
// has been paid for by growth.
func (g *Grid) schedule() {
	g.scheduleSweep()
	g.scheduleCompaction()
}

func (g *Grid) scheduleSweep() {
	g.sweepAt = math.MaxInt
	if g.shape.Box.Empty() {
		room := int(g.limit / chunkCost(solidLayer*solidRow))
		// Chunks that had to be thawed again show that the last sweep came too soon.
		gap := min(max(fewChunks, 32*g.returns), room/2-len(g.chunks))
		g.sweepAt, g.returns = len(g.chunks)+max(gap, min(fewChunks, room/8), len(g.chunks)/2, 1), g.returns/2
	}
}

func (g *Grid) scheduleCompaction() {
	live := g.tree.Bytes()
	g.compactAt = max(min(smallTree, g.limit/4), live+max(min(live, (g.limit-live)/2), live/4))
}

// Thaws returns the number of chunks made so far, which is a measure of work.
func (g *Grid) Thaws() int64 { return g.thaws }

// Thawed returns the number of chunks now, which [Grid.Freeze] would have to pack.
func (g *Grid) Thawed() int { return len(g.chunks) }

// Untidy reports whether thawing has given [Grid.Tidy] work to do.
func (g *Grid) Untidy() bool { return g.untidy }

// Tidy freezes idle chunks and drops nodes that are no longer in use, when
// enough of either have gathered. It reports whether the cells fit the limit.
func (g *Grid) Tidy() (fits bool) {
	g.untidy = false
	if len(g.chunks) >= g.sweepAt {
		g.sweep(func(c *Chunk) bool { return !c.used })
		g.scheduleSweep()
	}
	if g.tree.Bytes() > g.compactAt {
		g.Compact()
	}
	return g.Bytes() <= g.limit
}

// Compact drops the nodes that are no longer in use. The tree gets a new Forest.
func (g *Grid) Compact() {
	g.tree.Forest, g.tree.Root = g.tree.gather(g.tree.Root)
	g.scheduleCompaction()
}

// Freeze moves every cell into the tree, and returns it.
func (g *Grid) Freeze() *Tree {
	g.sweep(func(*Chunk) bool { return true })
	return &g.tree
}

// sweep freezes the chosen chunks. It cuts all links, so a chunk that is
// entered again is sought, which marks it as used.
func (g *Grid) sweep(chosen func(*Chunk) bool) {
	g.recent, g.entered = nil, nil
	for least, c := range g.chunks {
		if chosen(c) {
			if n := g.pack(c, least); n != Blank {
				g.tree.put(least, g.layout.level, n)
			}
			delete(g.chunks, least)
			g.chunkBytes -= chunkCost(len(c.Cells))
			if len(g.spare) < min(fewChunks, g.sweepAt) {
				g.spare = append(g.spare, c.Cells)
			}
			c.Cells = nil
		}
		c.used, c.entered, c.Links = false, false, [27]Link{}
	}
}
