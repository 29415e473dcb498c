package memo

import (
	"context"
	"errors"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

const (
	// branchCost is the work of making a result from smaller ones.
	branchCost = 200
	// checkEvery is the work between looks at the context, the budget and the memory.
	checkEvery = 1 << 17
	// mostNodes keeps the number of every branch and leaf below leafBit.
	mostNodes = 1 << 30
)

var errFull = errors.New("the memo is full")

// A shortLeap is a node and fewer steps than its result takes, which start in some phase.
type shortLeap struct{ node, stepsAndPhase uint64 }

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
		n = p.advance(n, level, steps)
		switch {
		case l.stop == nil:
			if n, level = p.crop(n, level-1); level > maxLevel {
				return ErrEdge
			}
			p.root, p.level = n, level
			return nil
		case errors.Is(l.stop, context.Canceled):
			return ctx.Err()
		case !errors.Is(l.stop, errFull):
			return l.stop
		case !p.makeRoom():
			return grid.ErrTooLarge
		}
	}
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

// advance returns the middle of a branch after some steps, which are at most a quarter of its
// side. Once the leap has stopped, what it returns means nothing.
func (p *Plane) advance(n node, level uint, steps int64) node {
	switch {
	case steps == 1<<(level-2):
		return p.result(n, level)
	case n == blank:
		return blank
	case steps == 0 && level > p.rule.Level+1:
		q := p.parts(n)
		return p.join(p.parts(q[0])[3], p.parts(q[1])[2], p.parts(q[2])[1], p.parts(q[3])[0])
	}
	key := shortLeap{uint64(n), uint64(steps)<<1 | uint64(p.leap.phase)}
	r, known := p.short[key]
	if !known {
		if r = p.workOut(n, level, steps); p.leap.stop == nil {
			p.short[key] = r
			p.leap.work += 2 * branchCost
		}
	}
	return r
}

func (p *Plane) advanceAll(results, nodes []node, level uint, steps int64) {
	if steps != 1<<(level-2) {
		for i, n := range nodes {
			results[i] = p.advance(n, level, steps)
		}
		return
	}
	for i, n := range nodes {
		results[i] = p.branches.items[n].result
	}
	for i, n := range nodes {
		if results[i] == unknown {
			results[i] = p.result(n, level)
		}
	}
}

func (p *Plane) result(n node, level uint) node {
	r := p.branches.items[n].result
	if r == unknown {
		if r = p.workOut(n, level, 1<<(level-2)); p.leap.stop == nil {
			p.branches.items[n].result = r
		}
	}
	return r
}

// workOut is advance without the memo. Nine overlapping squares of half the side take the
// first steps. Their middles make four such squares, which take the rest.
func (p *Plane) workOut(n node, level uint, steps int64) node {
	if !p.mayGoOn() {
		return blank
	}
	l, q := &p.leap, p.parts(n)
	if level--; level == p.rule.Level {
		for i, part := range q {
			l.leaves[i] = p.cells(part)
		}
		p.rule.Advance(l.out, &l.leaves, int(steps), l.phase)
		l.work += p.rule.Cost
		return p.leaf(l.out)
	}
	first := int64(1) << (level - 2)
	if steps < first {
		first = 0
	}
	a, b, c, d := p.parts(q[0]), p.parts(q[1]), p.parts(q[2]), p.parts(q[3])
	// The corners come first, and then north, west, the middle, east and south.
	nine := [9]node{q[0], q[1], q[2], q[3]}
	p.joinAll(nine[4:], [][4]node{
		{a[1], b[0], a[3], b[2]}, {a[2], a[3], c[0], c[1]}, {a[3], b[2], c[1], d[0]},
		{b[2], b[3], d[0], d[1]}, {c[1], d[0], c[3], d[2]},
	})
	var r [9]node
	p.advanceAll(r[:], nine[:], level, first)
	if l.stop != nil {
		l.hold(nine[:], r[:])
		return blank
	}
	var four [4]node
	p.joinAll(four[:], [][4]node{
		{r[0], r[4], r[5], r[6]}, {r[4], r[1], r[6], r[7]}, {r[5], r[6], r[2], r[8]}, {r[6], r[7], r[8], r[3]},
	})
	p.advanceAll(q[:], four[:], level, steps-first)
	if l.stop != nil {
		l.hold(nine[:], four[:], q[:])
		return blank
	}
	l.work += branchCost
	return p.join(q[0], q[1], q[2], q[3])
}

func (l *leap) hold(lists ...[]node) {
	for _, nodes := range lists {
		l.held = append(l.held, nodes...)
	}
}
