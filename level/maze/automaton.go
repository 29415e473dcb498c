package maze

import "math/bits"

// tiles returns the grid that has a cell for each cell, inner wall and inner corner of b.
func (b *Board) tiles() *Board {
	if b.cells == b.width*b.height {
		return newGrid(2*b.width-1, 2*b.height-1, nil)
	}
	has := func(x, y int) bool { return b.inside[b.Cell(x, y)] }
	return newGrid(2*b.width-1, 2*b.height-1, func(x, y int) bool {
		return has(x/2, y/2) && has((x+1)/2, y/2) && has(x/2, (y+1)/2) && has((x+1)/2, (y+1)/2)
	})
}

// around visits the cells that an automaton counts, which on a grid include the diagonals.
func (b *Board) around(v int, visit func(u int)) {
	for port := range b.sight(v) {
		if u := b.across(v, port); u != none {
			visit(u)
		}
	}
}

func (b *Board) sight(v int) int {
	if b.graph == nil {
		return len(b.offsets)
	}
	return b.ports(v)
}

// automaton grows rock from scattered patches under B3/S1 to S-most, and then digs
// until the floor is one piece. Whatever the rock did not reach is sown again.
func (w *builder) automaton(most int) {
	const generations = 64 // some places never settle
	c, inBits := newCrystal(w, most), w.graph == nil && w.watch == nil
	if inBits {
		c.listed = nil
	}
	for _, cellsPerPatch := range []int{600, 12, 2} {
		if c.sow(cellsPerPatch); inBits {
			c.leap(generations)
			continue
		}
		for i := 0; i < generations && len(c.stirred) > 0 && w.err == nil; i++ {
			w.show(c.step(), nil)
		}
	}
	if w.err != nil {
		return
	}
	w.rock[w.next(0)], w.rock[w.last()] = false, false
	floor := make([]bool, len(w.rock))
	for v := range floor {
		floor[v] = bit(w.inside[v]) > bit(w.rock[v])
	}
	if inBits {
		w.openGrid(floor)
	}
	for v := 0; !inBits && v < len(floor) && w.going(); v++ {
		if floor[v] {
			w.dig(v)
		}
	}
	w.tunnels(floor, w.watch != nil, w.going, w.digRun)
}

// dig makes v floor, and opens it to the floor around it.
func (w *builder) dig(v int) {
	w.rock[v] = false
	for port := range w.ports(v) {
		if u := w.across(v, port); u != none && !w.rock[u] {
			w.link(v, u)
		}
	}
}

func (w *builder) digRun(run []int32) {
	for _, v := range run {
		w.dig(int(v))
	}
	w.show(4*len(run), run) // dwelt on, or the repair would pass in a blink
}

// A crystal is the automaton at work. Nearly all of it is soon still, so it looks
// only at the cells beside the last changes.
type crystal struct {
	*builder
	most    int     // 4 or 5
	count   []int32 // of the rock around each cell
	listed  []bool  // whether it is in stirred; nil for [crystal.leap], which needs no list
	stirred []int32
	flips   []int32
}

func newCrystal(w *builder, most int) *crystal {
	n := len(w.inside)
	w.rock = make([]bool, n)
	return &crystal{builder: w, most: most, count: make([]int32, n), listed: make([]bool, n)}
}

// sow scatters rock around cells that have none in sight.
func (c *crystal) sow(cellsPerPatch int) {
	scatter := func(u int) {
		if c.random.take(1) == 1 {
			c.flip(u)
		}
	}
	middle, width := c.middle(), bits.Len(uint(cellsPerPatch-1))
	for v := 0; v < len(c.inside); {
		if c.count[v] != 0 || !c.inside[v] || c.rock[v] {
			v++
			continue
		}
		// This is [source.below], without a branch for drawing again that could not be foreseen.
		k := int(c.random.take(width))
		if k == 0 || v == middle && k < cellsPerPatch {
			if !c.going() {
				return
			}
			c.flip(v)
			c.around(v, scatter)
		}
		v += int(bit(k < cellsPerPatch))
	}
}

func (c *crystal) stir(v int) {
	if c.listed != nil && !c.listed[v] {
		c.listed[v], c.stirred = true, append(c.stirred, int32(v))
	}
}

func (c *crystal) flip(v int) {
	change := int32(-1)
	if c.rock[v] = !c.rock[v]; c.rock[v] {
		change = 1
	}
	c.stir(v)
	c.around(v, func(u int) {
		c.count[u] += change
		c.stir(u)
	})
}

// step runs a generation, and returns the number of changes. Where a cell does not
// have eight neighbours, the rule's counts are read as eighths of those that it has.
func (c *crystal) step() int {
	flips := c.flips[:0]
	for _, v := range c.stirred {
		c.listed[v] = false
		count, sight := int(c.count[v]), c.sight(int(v))
		born, survives := count == max(1, (3*sight+4)/8), count >= 1 && count <= (c.most*sight+4)/8
		if c.going() && (c.rock[v] && !survives || !c.rock[v] && born) {
			flips = append(flips, v)
		}
	}
	c.stirred, c.flips = c.stirred[:0], flips
	for _, v := range flips {
		if c.going() {
			c.flip(int(v))
		}
	}
	return len(flips)
}
