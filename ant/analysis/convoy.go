package analysis

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

// This file proves that several ants keep their gaits for ever.
//
// Ants whose paths may share a cell form a convoy, and must have one direction. Different convoys
// never share a cell, so each is proved as if it were alone. A convoy at one pace is like one ant:
// a common period reads some cells and moves by a drift, and the proof of a highway applies.
//
// At different paces, each ant is given the rounds that move it by one common drift. If the faster are
// wholly ahead, they finish each such stretch first, and the slower read only what they have left
// behind. When they read it makes no difference, so the same proof applies to all the cells together.

// leastEffort is the rounds that a proof may always take, and the cells that it may span.
const leastEffort = 1 << 16

// gaitsLast reports whether the ants of w are proved to keep their gaits. The work is in proportion
// to the rounds that have been taken.
func gaitsLast(ctx context.Context, w *ant.World, gaits []*gait, taken int64) bool {
	if len(gaits) == 0 || slices.ContainsFunc(gaits, func(g *gait) bool { return g.period() == 0 }) {
		return false
	}
	convoys := formConvoys(ctx, gaits)
	for _, c := range convoys {
		if !c.lasts(ctx, w, leastEffort+taken) {
			return false
		}
	}
	return convoys != nil
}

// A convoy is ants of one direction, in the order of their turns.
type convoy []*gait

// formConvoys returns nil if ants of different directions may meet.
func formConvoys(ctx context.Context, gaits []*gait) (convoys []convoy) {
	for left := slices.Clone(gaits); len(left) > 0; {
		c := convoy{left[0]}
		direction, _ := left[0].course()
		left = left[1:]
		for i := 0; i < len(c); i++ {
			if its, _ := c[i].course(); its != direction || ctx.Err() != nil {
				return nil
			}
			left = slices.DeleteFunc(left, func(g *gait) bool {
				meets := !g.avoids(c[i])
				if meets {
					c = append(c, g)
				}
				return meets
			})
		}
		slices.SortFunc(c, func(a, b *gait) int { return a.index - b.index })
		convoys = append(convoys, c)
	}
	return convoys
}

func (c convoy) lasts(ctx context.Context, w *ant.World, effort int64) bool {
	direction, _ := c[0].course()
	common := int64(1) // strides, or for cycles rounds
	for _, g := range c {
		common = commonMultiple(common, g.unit())
		// The proof looks at the cells between ants that follow one another.
		if gap := g.ant.At.Sub(c[0].ant.At); max(gap.X, -gap.X, gap.Y, -gap.Y, gap.Z, -gap.Z) > 2*effort {
			return false
		}
	}
	if common == 0 || common > mostTraced {
		return false
	}
	rounds := func(g *gait) int64 { return common / g.unit() * g.period() }
	byRounds := map[int64]convoy{}
	for _, g := range c {
		byRounds[rounds(g)] = append(byRounds[rounds(g)], g)
		lastPeriod := direction.Mul(common - g.unit())
		for _, faster := range c {
			if rounds(faster) < rounds(g) && !g.below(faster, direction, lastPeriod) {
				return false
			}
		}
	}
	var cells []highway.Cell
	for n, abreast := range byRounds {
		if n > min(effort, mostTraced/int64(len(abreast))) {
			return false
		}
		read := abreast.rehearse(ctx, w, n)
		if read == nil {
			return false
		}
		cells = append(cells, read...)
	}
	return highway.Lasts(w, cells, direction.Mul(common))
}

// unit is what a convoy finds a common multiple of: the strides of a highway, or the period of a cycle.
func (g *gait) unit() int64 {
	if _, strides := g.course(); strides > 0 {
		return strides
	}
	return g.period()
}

// rehearse takes n rounds of these ants alone, without changing w. It returns the cells that they read,
// counted from the first ant of w, or nil if any of them leaves its gait.
func (c convoy) rehearse(ctx context.Context, w *ant.World, n int64) (cells []highway.Cell) {
	p := ant.Plain{Setup: w.Setup(), Cells: grid.Map{}}
	p.Ants = nil
	for _, g := range c {
		p.Ants = append(p.Ants, g.ant)
	}
	read, before := map[grid.Point]bool{}, slices.Clone(p.Ants)
	for round := range n {
		copy(before, p.Ants)
		for _, a := range before {
			if !read[a.At] {
				read[a.At], p.Cells[a.At] = true, w.Cells().At(a.At)
				cells = append(cells, highway.Cell{At: a.At, Before: p.Cells[a.At]})
			}
		}
		colours := coloursRead(&p)
		p.Round()
		for i, g := range c {
			now := p.Ants[i]
			if now.Away != ant.Present || symbolOf(&before[i], colours[i], now.At) != g.symbols[round%g.period()] {
				return nil
			}
		}
		if round%1024 == 0 && ctx.Err() != nil {
			return nil
		}
	}
	for i, cell := range cells {
		cells[i].At, cells[i].After = cell.At.Sub(w.Ant(0).At), p.Cells[cell.At]
	}
	return cells
}

// coloursRead returns what each ant will read in the next round: on a shared cell, what the last one painted.
func coloursRead(p *ant.Plain) []uint8 {
	colours := make([]uint8, len(p.Ants))
	for i, a := range p.Ants {
		colours[i] = p.Cells[a.At]
		for j, earlier := range p.Ants[:i] {
			if earlier.At == a.At {
				colours[i] = earlier.Rule.Move(earlier.State, colours[j]).Colour
			}
		}
	}
	return colours
}
