package life

import "slices"

// A counter is the kernel of Larger than Life.
//
// The live cells in a stretch of a row are the difference of two running totals along it. Such
// totals are in turn totalled down each column, or for a diamond down each diagonal, so that a
// whole straight side of the neighbourhood is one difference too. A square then takes two
// differences a cell and a diamond four, whatever the range. A disc takes two for each of its steps.
//
// Only differences along one line are used, so a line may start from anything, and may overflow.
type counter struct {
	// The assembly knows the layout of these four.
	birth, survival countRange
	states          uint32
	terms           []term

	reach  int
	sides  []side
	slopes []int    // for each table, how far east its lines move in a row
	totals []uint32 // the tables' first rows, then their second rows, and so on
	stride int      // from a row of one table to that of the next
	row    []uint8
}

// A countRange holds the counts that exceed least by no more than span.
type countRange struct{ least, span uint32 }

// A side adds the totals along one table's line, from below one offset down to another, or the
// other way to subtract them.
type side struct {
	table    int
	from, to offset
}

type offset struct{ dx, dy int }

// A term is a side, as places in totals from that of the neighbourhood's corner.
type term struct{ plus, minus int }

// lanes is the most cells that the assembly takes at once. Rows have that many to spare.
const lanes = 32

// NewKernel implements [ByteRule].
func (l larger) NewKernel() Kernel {
	r := l.reach
	c := &counter{
		birth:    countRange{uint32(l.birth.least), uint32(l.birth.most - l.birth.least)},
		survival: countRange{uint32(l.survival.least + 1 - l.middle), uint32(l.survival.most - l.survival.least)},
		states:   uint32(l.states), reach: r, slopes: []int{0},
	}
	if l.shape == 'N' {
		top, left, right, bottom := -r-1, offset{-r - 1, 0}, offset{r, 0}, r
		c.slopes = []int{1, -1}
		c.sides = []side{
			{0, offset{-1, top}, right}, {1, right, offset{0, bottom}},
			{1, left, offset{0, top}}, {0, offset{-1, bottom}, left},
		}
		return c.step
	}
	for above, dy := -r-1, -r; dy <= r; dy++ {
		if dx := l.across(dy); dy == r || dx != l.across(dy+1) {
			east, west := side{0, offset{dx, above}, offset{dx, dy}}, side{0, offset{-dx - 1, dy}, offset{-dx - 1, above}}
			c.sides, above = append(c.sides, east, west), dy
		}
	}
	return c.step
}

// index returns the place in totals of a cell. There is a row above the first, and two columns before it.
func (c *counter) index(table, x, y int) int { return ((y+1)*len(c.slopes)+table)*c.stride + x + 2 }

// fit makes room for a block.
func (c *counter) fit(now Block) {
	if stride := now.Width + 2*lanes; stride > c.stride {
		c.stride, c.terms, c.row = stride, nil, make([]uint8, stride)
		for _, s := range c.sides {
			place := func(o offset) int { return c.index(s.table, c.reach+o.dx, c.reach+o.dy) }
			c.terms = append(c.terms, term{place(s.to), place(s.from)})
		}
	}
	n := c.index(0, 0, now.Height)
	c.totals = slices.Grow(c.totals[:0], n)[:n]
}

func (c *counter) step(next, now Block) {
	c.fit(now)
	for y := range now.Height {
		for table, slope := range c.slopes {
			at, above := c.index(table, 0, y), c.index(table, -slope, y-1)
			c.totals[at-1] = c.totals[above-1]
			accumulate(c.totals[at:], c.totals[above:], now.Cells[y*now.Stride:], now.Width)
		}
		if top := y - 2*c.reach; top >= 0 {
			states := now.Cells[(top+c.reach)*now.Stride+c.reach:]
			c.decide(next.Row(top), states, c.totals[top*len(c.slopes)*c.stride:])
		}
	}
}

// accumulatePortable sets n totals to those above, plus the live cells so far in the row.
func accumulatePortable(totals, above []uint32, cells []uint8, n int) {
	totals, above = totals[:n], above[:n]
	live := uint32(0)
	for x, state := range cells[:n] {
		live += (uint32(state^1) - 1) >> 31
		totals[x] = above[x] + live
	}
}

// decidePortable fills a row from its present states, and the totals from the row above its range.
func (c *counter) decidePortable(next, states []uint8, totals []uint32) {
	for x := range next {
		live := uint32(0)
		for _, t := range c.terms {
			live += totals[x+t.plus] - totals[x+t.minus]
		}
		counts := c.birth
		if states[x] != 0 {
			counts = c.survival
		}
		next[x] = follows(states[x], live-counts.least <= counts.span, int(c.states))
	}
}
