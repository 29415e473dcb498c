package design

import (
	"bytes"
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

const (
	// The plane's cells lie on a ring, so a walk needs no edge. Cells that share a
	// place are far apart, and at worst spoil a guess that a proof then rejects.
	ringSize = 1 << 22
	// longestTrail bounds the steps that are kept to look for a period in.
	longestTrail = 1 << 22
	// motto is the number of last steps whose earlier copies suggest periods.
	motto = 48
	// mostPeriods bounds the periods that are tried on one trail.
	mostPeriods = 16
	// stepCost is what a step costs the budget: it is taken, searched and undone.
	stepCost = 4
)

// A plane evaluates starts by guessing when a highway begins: where the steps
// that end a walk begin to repeat.
type plane struct {
	box     grid.Box
	lattice grid.Lattice
	stride  grid.Point
	moves   []move
	cells   *[ringSize]uint16
	ant     walker
	most    int      // cells in a start
	places  []uint32 // of each step
	made    []uint32 // the move of each step
	signs   []byte   // of each move
	met     []branch
}

func newPlane(o Options) *plane {
	p := &plane{box: grid.Centred(o.Size), most: o.Cells, lattice: o.Rule.Lattice(), cells: new([ringSize]uint16)}
	if p.stride = (grid.Point{X: 1, Y: 2113}); p.lattice == grid.Cube {
		p.stride = grid.Point{X: 1, Y: 163, Z: 26_249}
	}
	p.moves = layOut(o.Rule, p.stride, 0)
	return p
}

func (p *plane) place(at grid.Point) uint32 { return uint32(dot(at, p.stride)) % ringSize }

func (p *plane) lay(n *node) {
	p.ant, p.places, p.made, p.signs = 0, p.places[:0], p.made[:0], p.signs[:0]
	for ; n.parent != nil; n = n.parent {
		p.cells[p.place(n.cell.At)] = holding(n.cell.Colour)
	}
}

// wipe leaves the cells blank again.
func (p *plane) wipe(n *node, m *meter) {
	for _, at := range p.places {
		p.cells[at] = fresh
	}
	for ; n.parent != nil; n = n.parent {
		p.cells[p.place(n.cell.At)] = fresh
	}
	m.spent += stepCost * int64(len(p.places))
}

// walk goes on until that many steps have been taken in all.
func (p *plane) walk(until int64) {
	from, to := len(p.places), int(min(until, longestTrail))
	if to <= from {
		return
	}
	places, made, signs := slices.Grow(p.places, to-from)[:to], slices.Grow(p.made, to-from)[:to], slices.Grow(p.signs, to-from)[:to]
	w, cells, moves := p.ant, p.cells, p.moves
	for i := from; i < to; i++ {
		cell := &cells[w.at()%ringSize]
		made[i] = w.row() + uint32(*cell)
		m := &moves[made[i]]
		places[i], signs[i] = w.at()%ringSize, m.sign
		*cell, w = m.paint, w+m.change
	}
	p.ant, p.places, p.made, p.signs = w, places, made, signs
}

// guess returns the earliest step from which the walk repeats and drifts, for
// three periods or more. The period is 0 if there is none.
func (p *plane) guess() (onset, period int64) {
	signs, n := p.signs, len(p.signs)
	first := n
	for end, tries := n-1, 0; n > 2*motto && tries < mostPeriods; tries++ {
		at := bytes.LastIndex(signs[n-n/3-motto:max(end, n-n/3-motto)], signs[n-motto:])
		if at < 0 {
			break
		}
		end = at + n - n/3 - 1
		shift := n - 1 - end
		i := n - motto - shift
		for i > 0 && signs[i-1] == signs[i-1+shift] {
			i--
		}
		if n-i >= 3*shift && i < first && p.places[n-1] != p.places[n-1-shift] {
			if first, period = i, int64(shift); n-i > n/2 {
				break
			}
		}
	}
	return int64(first), period
}

func (p *plane) meet(_ context.Context, n *node, until int64, m *meter) []branch {
	p.lay(n)
	p.walk(until)
	defer p.wipe(n, m)
	// No colour is needed now, so the cells mark the places seen.
	for _, place := range p.places {
		p.cells[place] = fresh
	}
	at, met := grid.Point{}, p.met[:0]
	for step, place := range p.places {
		if step > 0 {
			at = at.Add(p.ahead(place - p.places[step-1]))
		}
		if p.cells[place] == fresh && int64(step) >= n.from && at.In(p.box) {
			met = append(met, branch{Cell{At: at}, int64(step)})
		}
		p.cells[place] = holding(0)
	}
	p.met = met
	return met
}

// ahead returns the neighbour that is so far along the ring.
func (p *plane) ahead(offset uint32) grid.Point {
	for h := ant.Heading(0); ; h++ {
		if ahead := h.Ahead(p.lattice); p.place(ahead) == offset%ringSize {
			return ahead
		}
	}
}

func (p *plane) try(ctx context.Context, j *job, branches []branch) {
	n, limit, m, record := j.parent, j.limit, &j.meter, j.record
	for _, b := range branches {
		if m.spent >= m.most || ctx.Err() != nil {
			return
		}
		child := n.child(b)
		p.score(&child, limit, m)
		if j.children = append(j.children, child); !child.done {
			continue
		}
		if later := p.shortcut(&child, record, m); later != nil {
			if p.score(later, limit, m); later.done {
				record = min(record, later.steps)
				j.shortcuts = append(j.shortcuts, later)
			}
		}
	}
}

// score guesses a start's highway, and leaves its trail.
func (p *plane) score(n *node, limit int64, m *meter) {
	p.lay(n)
	p.walk(limit)
	if _, period := p.guess(); period > 0 {
		// Many a highway soon runs into old cells.
		p.walk(2 * limit)
		n.steps, n.period = p.guess()
	}
	if n.done = n.period > 0; !n.done {
		n.steps = limit
	}
	p.wipe(n, m)
}
