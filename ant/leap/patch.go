package leap

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// An offset is a short move in one word, so that moves add as numbers do.
type offset int64

const offsetBits = 21 // for each axis

func offsetOf(p grid.Point) offset { return offset(p.X + p.Y<<offsetBits + p.Z<<(2*offsetBits)) }

// along returns the move in X, Y or Z, for an axis of 0, 1 or 2.
func (o offset) along(axis int) int64 {
	const half = 1 << (offsetBits - 1)
	const bias = half + half<<offsetBits + half<<(2*offsetBits) // so that no axis borrows from the next
	return int64(uint64(o+bias)>>(axis*offsetBits)%(2*half)) - half
}

func (o offset) point() grid.Point { return grid.Point{X: o.along(0), Y: o.along(1), Z: o.along(2)} }

// A pose is an ant in a patch.
type pose struct {
	at  offset
	row uint32
}

// A spot is a cell in a patch.
type spot struct {
	at     offset
	stamp  int64 // 0 unless it is to be given back
	colour uint8
	used   bool
}

const (
	patchBits = 13
	patchRoom = 3 << patchBits / 4 // cells
)

// The work of a patch, in steps of the quickest kernel.
const (
	borrowCost    = 40 // a cell, with its return
	patchStepCost = 8
)

// A patch holds a few thousand cells near the ant, of whatever shape, in a hash
// table. It borrows each from the world when it is first asked for.
type patch struct {
	world    *ant.World
	origin   grid.Point
	table    []ant.Entry
	ahead    []offset // by heading
	spots    *[1 << patchBits]spot
	borrowed []*spot
	tried    []change // that undo will take back
	work     int64    // that may still be done
}

type change struct {
	cell *spot
	was  uint8
}

// open begins an empty patch about the ant of w, and returns the ant.
func (p *patch) open(w *ant.World) pose {
	if p.spots == nil {
		p.spots = new([1 << patchBits]spot)
		for h := range ant.Headings(w.Lattice()) {
			p.ahead = append(p.ahead, offsetOf(ant.Heading(h).Ahead(w.Lattice())))
		}
	}
	for _, s := range p.borrowed {
		s.used = false
	}
	a := w.Ant(0)
	p.world, p.origin, p.table = w, a.At, w.Machine().Table
	p.borrowed, p.tried = p.borrowed[:0], p.tried[:0]
	return pose{0, w.Machine().Row(a.State, a.Heading)}
}

// commit gives the world the stamped cells, and the ant after that many steps.
func (p *patch) commit(end pose, steps int64) {
	for _, s := range p.borrowed {
		if s.stamp > 0 {
			p.world.Cells().Set(p.origin.Add(s.at.point()), s.colour)
		}
	}
	a := ant.Ant{At: p.origin.Add(end.at.point())}
	a.State, a.Heading = p.world.Machine().Mode(end.row)
	p.world.Jump(steps, a)
}

// cell returns the cell at o. The patch must not be full.
func (p *patch) cell(o offset) *spot {
	for i := uint64(o) * 0x9E3779B97F4A7C15 >> (64 - patchBits); ; i++ {
		s := &p.spots[i%(1<<patchBits)]
		if !s.used {
			p.borrow(s, o)
		}
		if s.at == o {
			return s
		}
	}
}

func (p *patch) borrow(s *spot, o offset) {
	*s = spot{at: o, colour: p.world.Cells().At(p.origin.Add(o.point())), used: true}
	p.borrowed = append(p.borrowed, s)
	p.work -= borrowCost
}

// spent reports whether the work or the room has run out.
func (p *patch) spent() bool { return p.work <= 0 || len(p.borrowed) >= patchRoom }

// step takes one step from a, which stands on that cell.
func (p *patch) step(a pose, cell *spot) pose {
	e := p.table[a.row+uint32(cell.colour)]
	cell.colour = e.Colour
	p.work -= patchStepCost
	return pose{a.at + p.ahead[e.Heading], e.Row}
}

// try takes a step that undo will take back.
func (p *patch) try(a pose) pose {
	cell := p.cell(a.at)
	p.tried = append(p.tried, change{cell, cell.colour})
	return p.step(a, cell)
}

func (p *patch) undo() {
	for i := len(p.tried) - 1; i >= 0; i-- {
		p.tried[i].cell.colour = p.tried[i].was
	}
	p.tried = p.tried[:0]
}

// lingers looks ahead, and reports whether the ant may be counting: whether sixteen
// times the steps take it to no more than about twice the cells. The look grows with the
// work so far, as a counter in a base near 1 spreads quickly at first.
func (p *patch) lingers(w *ant.World, work int64) bool {
	glance := min(max(work>>13, 1<<9), 1<<14)
	a, most := p.open(w), 512
	for i := range 16 * glance {
		a = p.step(a, p.cell(a.at))
		if len(p.borrowed) > most {
			return false
		}
		if i == glance {
			most = 2*len(p.borrowed) + 32
		}
	}
	return true
}
