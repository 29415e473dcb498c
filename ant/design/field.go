package design

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/grid"
)

const (
	// cellsPerStep is how many cells are copied in the time of a step. The budget
	// pays for copies too, or else a large field would take far longer to spend it.
	cellsPerStep = 32
	// stepsBetweenLooks at the context.
	stepsBetweenLooks = 1 << 18
)

// A field evaluates starts by when the ant leaves. It walks the parent once, and
// each child sets out from a copy made as the parent reaches the child's cell.
type field struct {
	box    grid.Box
	solid  bool
	stride grid.Point
	origin int
	moves  []move
	blank  []uint16 // a board: the field and its fence
	cells  []uint16 // the parent's board, one for each lane, and a cell for the idle
	met    []branch
	idle   walker // marks time in a lane that has no child
}

func newField(o Options) *field {
	f := &field{box: grid.Centred(o.Size), solid: o.Rule.Lattice() == grid.Cube}
	f.stride = grid.Point{X: 1, Y: o.Size.X + 2, Z: (o.Size.X + 2) * (o.Size.Y + 2)}
	corner, layers := f.box.Min.Sub(grid.Point{X: 1, Y: 1}), int64(1)
	if f.solid {
		corner.Z, layers = corner.Z-1, o.Size.Z+2
	}
	f.origin, f.moves = -int(dot(corner, f.stride)), layOut(o.Rule, f.stride, 1)
	f.blank = slices.Repeat([]uint16{fence}, int(f.stride.Z*layers))
	for p := f.box.Min; p.Z < f.box.Max.Z; p.Z++ {
		for p.Y = f.box.Min.Y; p.Y < f.box.Max.Y; p.Y++ {
			clear(f.blank[f.index(p):][:o.Size.X])
		}
	}
	f.cells = make([]uint16, (1+lanes)*len(f.blank)+1)
	f.idle, f.moves = walkerAt(len(f.cells)-1)+walker(len(f.moves)), append(f.moves, move{})
	return f
}

func (f *field) index(p grid.Point) int { return f.origin + int(dot(p, f.stride)) }

// point returns the cell at an index, which is not on the fence.
func (f *field) point(index uint32) grid.Point {
	i := int64(int(index)%len(f.blank) - f.index(f.box.Min))
	return f.box.Min.Add(grid.Point{X: i % f.stride.Y, Y: i % f.stride.Z / f.stride.Y, Z: i / f.stride.Z})
}

// gap returns the cells between an index and the nearest edge.
func (f *field) gap(index uint32) int64 {
	p := f.point(index)
	low, high := p.Sub(f.box.Min), f.box.Max.Sub(p)
	gap := min(low.X, low.Y, high.X-1, high.Y-1)
	if f.solid {
		gap = min(gap, low.Z, high.Z-1)
	}
	return gap
}

func (f *field) copyCost() int64 { return int64(len(f.blank) / cellsPerStep) }

// lay puts a start on the parent's board.
func (f *field) lay(n *node, m *meter) walker {
	copy(f.cells, f.blank)
	for ; n.parent != nil; n = n.parent {
		f.cells[f.index(n.cell.At)] = holding(n.cell.Colour)
	}
	m.spent += f.copyCost()
	return walkerAt(f.origin)
}

func (f *field) meet(ctx context.Context, n *node, until int64, m *meter) []branch {
	w, step, met := f.lay(n, m), int64(0), f.met[:0]
	for ; step < until && f.cells[w.at()] != fence && (step%stepsBetweenLooks != 0 || ctx.Err() == nil); step++ {
		at := w.at()
		if w, _ = w.step(f.moves, f.cells); w.takeTally() > 0 && step >= n.from {
			met = append(met, branch{Cell{At: f.point(at)}, step})
		}
	}
	f.met = met
	m.spent += step
	return met
}

func (f *field) try(ctx context.Context, j *job, branches []branch) {
	n, limit, m := j.parent, j.limit, &j.meter
	var (
		walkers  [lanes]walker
		children [lanes]node
		busy     int
		met      int64
	)
	parent, clock, size := f.lay(n, m), int64(0), len(f.blank)
	var boards [lanes]int
	for i := range boards {
		boards[i], walkers[i] = (1+i)*size, f.idle
	}
	for m.spent < m.most && ctx.Err() == nil {
		for ; busy < lanes && len(branches) > 0; busy, branches = busy+1, branches[1:] {
			b := branches[0]
			m.spent += b.after - clock + f.copyCost()
			for ; clock < b.after; clock++ {
				parent, _ = parent.step(f.moves, f.cells)
				met += parent.takeTally()
			}
			copy(f.cells[boards[busy]:], f.cells[:size])
			walkers[busy] = parent + walkerAt(boards[busy])
			f.cells[walkers[busy].at()] = holding(b.Colour)
			children[busy] = n.child(b)
			children[busy].steps, children[busy].met = clock, met
		}
		if busy == 0 {
			return
		}
		rounds := int64(mostTally - 1)
		for i := range busy {
			rounds = min(rounds, limit-children[i].steps)
		}
		rounds, ahead := walk(f.moves, f.cells, &walkers, rounds)
		m.spent += rounds*int64(busy) + int64(ahead)
		for i := busy - 1; i >= 0; i-- {
			child := &children[i]
			child.met += walkers[i].takeTally()
			if child.steps += rounds; i < ahead {
				child.steps++
			}
			if child.done = f.cells[walkers[i].at()] == fence; !child.done {
				if child.steps < limit {
					continue
				}
				child.gap = f.gap(walkers[i].at())
			}
			j.children = append(j.children, *child)
			busy--
			walkers[i], children[i] = walkers[busy], children[busy]
			boards[i], boards[busy], walkers[busy] = boards[busy], boards[i], f.idle
		}
	}
}
