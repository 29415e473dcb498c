package ant

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A walker is an ant in the midst of a run. Going backwards it is kept turned
// round, and moves before it paints, by the inverse rule.
type walker struct {
	at       grid.Cursor
	m        *Machine
	row      uint32
	ant      int32
	out      bool // left or died in this round
	entering bool // was gone, and has been put back on its last cell

	number, next int32 // among the holders
	slot         uint32
}

// A crowd steps any number of ants in turn.
type crowd struct {
	*World
	walkers []walker
	holders holders
	watchers
	step Step

	thinned bool // some walker is out
	pause   bool // this round is the last for now
	halted  bool
}

// walkTogether runs up to n rounds of the active ants in a direction. It stops
// early when ctx ends, the cells need tidying or the ants must be mustered again.
func (w *World) walkTogether(ctx context.Context, active int, n, direction int64, by watchers) Stop {
	c := &crowd{World: w, watchers: by, walkers: make([]walker, 0, active)}
	c.gather(direction)
	alarm := by.alarm.set(w)
	for unlooked := 0; n > 0 && !c.pause; n-- {
		if unlooked += len(c.walkers); unlooked > stepsBetweenLooks/4 {
			unlooked, c.pause = 0, ctx.Err() != nil
		}
		w.setup.Steps += direction
		switch {
		case direction < 0:
			c.undoRound()
		case c.see != nil:
			c.round()
		case c.holders.first == nil:
			c.sharingRound()
		default:
			c.collidingRound()
		}
		if c.thinned {
			c.thin()
		}
		if alarm != nil && alarm.ringsFor(c, direction) {
			c.pause, c.halted = true, true
		}
	}
	for _, k := range c.walkers {
		if direction < 0 {
			k.row = k.m.mode(k.row).turnedRound
		}
		w.settle(&w.setup.Ants[k.ant], k.m, k.at, k.row)
	}
	if c.halted {
		return Halted
	}
	return Done
}

func (c *crowd) gather(direction int64) {
	for i := range c.setup.Ants {
		a := &c.setup.Ants[i]
		if !c.active(a, direction) {
			continue
		}
		k := walker{m: c.record.machine(c.forwards[i], i), ant: int32(i), entering: a.Away == Gone}
		k.row = k.m.Row(a.State, a.Heading)
		if k.entering {
			a.At, a.Away, a.Since = c.setup.lastCell(*a), Present, 0
		}
		if direction < 0 {
			k.m, k.row = c.record.machine(c.back[i], i), k.m.mode(k.row).turnedRound
		}
		k.at = c.cells.Seek(a.At)
		c.walkers = append(c.walkers, k)
	}
	if c.setup.Collide != Share && len(c.walkers) > 1 {
		c.holders = newHolders(len(c.walkers))
		c.holdAll()
	}
}

func cellAt(at grid.Cursor) *uint8 { return &at.Chunk.Cells[at.Index] }

// thin drops the walkers that are out.
func (c *crowd) thin() {
	c.walkers, c.thinned = slices.DeleteFunc(c.walkers, func(k walker) bool { return k.out }), false
	c.pause = c.pause || len(c.walkers) <= 1 // a lone ant has quicker kernels
	if c.holders.first != nil {
		c.holdAll()
	}
}

// sharingRound is round for ants that share cells and are not observed.
func (c *crowd) sharingRound() {
	for i := range c.walkers {
		k := &c.walkers[i]
		cells := k.at.Chunk.Cells
		e := &k.m.Table[k.row+uint32(cells[k.at.Index])]
		cells[k.at.Index], k.row = e.Colour, e.Row
		if k.at.Index += int(e.Offset); cells[k.at.Index] == grid.Fence {
			c.crossFence(k)
		}
	}
}

// collidingRound is round for ants that do not share cells and are not observed.
func (c *crowd) collidingRound() {
	for i := 0; ; i++ {
		i += c.holders.stepFreely(c.walkers[i:])
		if i == len(c.walkers) {
			return
		}
		if k := &c.walkers[i]; !k.out {
			c.paint(k)
			c.move(k)
		}
	}
}

func (c *crowd) round() {
	for i := range c.walkers {
		if k := &c.walkers[i]; !k.out {
			c.paint(k)
			c.move(k)
			c.report(k, k.row)
		}
	}
}

func (c *crowd) undoRound() {
	for i := len(c.walkers) - 1; i >= 0; i-- {
		k := &c.walkers[i]
		if !k.entering {
			c.move(k)
		} else if k.entering = false; c.holders.first != nil {
			c.hold(k)
		}
		c.paint(k)
		c.report(k, k.m.mode(k.row).turnedRound)
		// An ant with an open edge behind it sits out the rounds before.
		if next := (grid.Cursor{Chunk: k.at.Chunk, Index: k.at.Index + k.m.mode(k.row).offset}); *cellAt(next) == grid.Fence {
			_, _, open := c.cross(k.m, next, k.row)
			c.pause = c.pause || !open
		}
	}
}

func (c *crowd) paint(k *walker) {
	cell := cellAt(k.at)
	e := &k.m.Table[k.row+uint32(*cell)]
	if c.see != nil {
		c.step.Cell, c.step.Read, c.step.Wrote = c.cells.Where(k.at), *cell, e.Colour
	}
	*cell, k.row = e.Colour, e.Row
}

func (c *crowd) move(k *walker) {
	from := k.at
	if k.at.Index += k.m.mode(k.row).offset; *cellAt(k.at) == grid.Fence {
		c.crossFence(k)
	}
	if c.holders.first == nil {
		return
	}
	c.release(k)
	if k.out {
		return
	}
	if other := c.holder(k.at); other != nil {
		switch c.setup.Collide {
		case Bounce:
			k.at, k.row = from, k.m.mode(k.row).turnedRound
		case Block:
			k.at = from
		default:
			if !c.setup.firstWins(int(k.ant), int(other.ant)) {
				c.remove(k, Dead)
				return
			}
			c.release(other)
			c.remove(other, Dead)
		}
	}
	c.hold(k)
}

func (c *crowd) crossFence(k *walker) {
	var open bool
	if k.at, k.row, open = c.cross(k.m, k.at, k.row); !open {
		c.remove(k, Gone)
	}
	c.pause = c.pause || c.cells.Untidy()
}

func (c *crowd) remove(k *walker, why Absence) {
	a := &c.setup.Ants[k.ant]
	c.settle(a, k.m, k.at, k.row)
	a.Away, a.Since = why, c.setup.Steps
	k.out, c.thinned = true, true
}

func (c *crowd) report(k *walker, row uint32) {
	if c.see == nil {
		return
	}
	s := &c.step
	s.Round, s.Ant, s.At = c.setup.Steps, int(k.ant), c.cells.Where(k.at)
	s.State, s.Heading = k.m.Mode(row)
	if !c.see(s) {
		c.pause, c.halted = true, true
	}
}
