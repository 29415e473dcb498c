package growth

import (
	"math/bits"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// What has changed since a trace began is packed as four signed fields of 16 bits: the place, and then the
// population. One addition takes a step, and the ant is outside a box just if a field of the way from its
// least corner, or to its far one, has gone negative.
const (
	fieldBits = 16
	signs     = 1<<15 | 1<<31 | 1<<47
	beyond    = int64(len(ant.TraceRoom{})) + 1 // the reach of a trace
)

func pack(p grid.Point) int64 { return p.X + p.Y<<16 + p.Z<<32 }

func unpack(packed int64) (p grid.Point, population int64) {
	packed += signs
	field := func(shift uint) int64 { return packed>>shift&0xFFFF - 1<<15 }
	return grid.Point{X: field(0), Y: field(16), Z: field(32)}, packed >> 48
}

func appendMoves(moves []int64, w *ant.World) []int64 {
	m, l := w.Machine(), w.Lattice()
	for place, e := range m.Table {
		painted := int64(min(e.Colour, 1)) - int64(min(m.Read(uint32(place)), 1))
		moves = append(moves, pack(e.Heading.Ahead(l))+painted<<48)
	}
	return moves
}

// read notes the marks and returns of a trace, given how things stood before it, and returns how they do after.
func (w *Watch) read(from mark, trace []uint32) mark {
	m := w.world.Machine()
	reach := grid.Point{X: beyond, Y: beyond, Z: beyond}
	box := w.box.Add(from.at.Mul(-1)).Intersect(grid.Box{Min: reach.Mul(-1), Max: reach})
	near, far := pack(box.Min), pack(box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1}))
	home, homeRow := int64(signs), m.Row(w.home.State, w.home.Heading)
	if at := w.home.At.Sub(from.at); at.In(box) {
		home = pack(at)
	}
	var now int64
	for done := 0; done < len(trace); {
		now, done = skim(w.moves, trace, done, now, near, far, home)
		step := from.step + int64(done)
		if (now-home)<<fieldBits == 0 && m.Table[trace[done-1]].Row == homeRow {
			w.Returns++
			w.LastReturn = step - w.began
		}
		// A negative field borrows from those above it, so the lowest is dealt with first.
		for past := ((now - near) | (far - now)) & signs; past != 0; past = ((now - near) | (far - now)) & signs {
			axis := bits.TrailingZeros64(uint64(past)) / fieldBits
			side, cell := 2*axis, int64(1)<<(axis*fieldBits)
			if (now-near)&(past&-past) != 0 {
				near -= cell
			} else {
				side, far = side+1, far+cell
			}
			move, gain := unpack(now)
			w.note(&mark{step, from.population + gain, from.at.Add(move)}, side)
		}
	}
	move, gain := unpack(now)
	least, _ := unpack(near)
	most, _ := unpack(far)
	w.population += gain
	w.box = w.box.Union(grid.BoxAt(from.at.Add(least))).Union(grid.BoxAt(from.at.Add(most)))
	return mark{from.step + int64(len(trace)), w.population, from.at.Add(move)}
}

// skim reads on from trace[done] until the ant is outside the box or at home, or the trace ends.
//
//go:noinline
func skim(moves []int64, trace []uint32, done int, now, near, far, home int64) (int64, int) {
	for i, place := range trace[done:] {
		now += moves[place]
		if ((now-near)|(far-now))&signs != 0 || (now-home)<<fieldBits == 0 {
			return now, done + i + 1
		}
	}
	return now, len(trace)
}
