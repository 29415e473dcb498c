package memo

import (
	"context"
	"errors"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

const (
	// branchCost is the work of making a result from smaller ones.
	branchCost = 150
	// shortCost is the further work for one of fewer steps.
	shortCost = 200
	// checkEvery is the work between looks at the context, the budget and the memory.
	checkEvery = 1 << 17
	// mostNodes keeps the number of every branch and leaf below leafBit.
	mostNodes = 1 << 30
)

var errFull = errors.New("the memo is full")

// A leap is a call of [Plane.Step] under way. To stop, it unwinds, and notes the nodes that it
// held. Their results are remembered, so starting again leads straight back to the same place.
type leap struct {
	done    <-chan struct{}
	phase   int
	work    int64
	checkAt int64
	limit   int64
	stop    error
	held    []node
	frames  [maxLevel + 3]frame // by level
	leaves  [4][]byte
	out     []byte
}

// Work returns the cost of all steps so far, in about the time that 64 cells take for a plain step.
func (p *Plane) Work() int64 { return p.leap.work }

// Step takes from 1 to 2⁶⁰ steps, all or none, of which the first has that phase (0 or 1). Under a
// rule that alternates, phase 1 allows one step only.
//
// It fails if ctx ends, with [ErrBudget] after that much work, with [ErrEdge], or with
// [grid.ErrTooLarge] if so many steps cannot be taken at once in the memory. What it has learnt is kept.
func (p *Plane) Step(ctx context.Context, steps int64, phase int, budget int64) error {
	l := &p.leap
	l.done, l.limit, l.phase = ctx.Done(), l.work+min(budget, 1<<62), 0
	if p.rule.Alternates {
		l.phase = phase
	}
	if l.out == nil {
		l.out = make([]byte, p.leafSize)
	}
	for {
		// The result is the middle half, and must have room for cells to spread at full speed.
		n, level := p.pad(p.pad(p.root)), p.level+2
		for ; level < uint(bits.Len64(uint64(steps-1)))+3; level++ {
			n = p.pad(n)
		}
		l.stop, l.held = nil, append(l.held[:0], n)
		var result [1]node
		p.advance(result[:], []node{n}, level, steps)
		switch {
		case l.stop == nil:
			return p.setRoot(p.crop(result[0], level-1))
		case errors.Is(l.stop, context.Canceled):
			return ctx.Err()
		case !errors.Is(l.stop, errFull):
			return l.stop
		case !p.makeRoom():
			return grid.ErrTooLarge
		}
	}
}

// setRoot replaces the root, unless its cells would be out of reach.
func (p *Plane) setRoot(n node, level uint) error {
	reach := square(grid.Point{X: -grid.MaxCoordinate, Y: -grid.MaxCoordinate}, maxLevel)
	old, oldLevel := p.root, p.level
	p.root, p.level = n, level
	if level > maxLevel || n != blank && !square(p.corner(), level).Within(reach) && !p.Bounds().Within(reach) {
		p.root, p.level = old, oldLevel
		return ErrEdge
	}
	return nil
}

// mayGoOn is asked before each piece of new work.
func (p *Plane) mayGoOn() bool { return p.leap.work < p.leap.checkAt || p.check() }

func (p *Plane) check() bool {
	l := &p.leap
	select {
	case <-l.done:
		l.stop = context.Canceled
	default:
	}
	switch {
	case l.stop != nil:
	case l.work > l.limit:
		l.stop = ErrBudget
	case p.full():
		l.stop = errFull
	default:
		l.checkAt = l.work + min(checkEvery, p.memory>>4)
	}
	return l.stop == nil
}
