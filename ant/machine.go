package ant

import (
	"math/bits"
	"sync"

	"github.com/formic-lab/formic/grid"
)

// A Machine is a rule laid out for engines: one look-up gives all of a step.
//
// An ant's state and heading together are its mode. Each mode has a row of the
// table, and the entry for a colour is at the row plus the colour.
type Machine struct {
	Table []Entry

	rule     *Rule
	modes    []mode
	headings uint32
	rowBits  int
	zigzag   *zigzagRule // nil unless the rule suits that kernel

	strides    []stride // see [Machine.stridesFor]
	layStrides sync.Once
}

// An Entry is one step.
type Entry struct {
	Row     uint32  // of the mode afterwards
	Offset  int16   // to the next cell, in a [grid.Chunk]
	Colour  uint8   // to paint
	Heading Heading // afterwards
}

type mode struct {
	state       uint8
	heading     Heading
	turnedRound uint32 // the row of the opposite heading
	offset      int    // to the cell ahead
}

// newMachine lays out a rule for a world with that many colours.
func newMachine(r *Rule, colours int) *Machine {
	l := r.lattice
	m := &Machine{rule: r, headings: uint32(Headings(l)), rowBits: bits.Len(uint(colours - 1))}
	m.Table = make([]Entry, r.States()*Headings(l)<<m.rowBits)
	shape := grid.Shape{Solid: l == grid.Cube}
	for state := range r.States() {
		for heading := range Heading(m.headings) {
			m.modes = append(m.modes, mode{uint8(state), heading, m.Row(uint8(state), heading.Turned(l, About)), shape.Offset(heading.Ahead(l))})
			row := m.Table[m.Row(uint8(state), heading):]
			for colour := range colours {
				move := r.Move(uint8(state), uint8(colour))
				turned := heading.Turned(l, move.Turn)
				row[colour] = Entry{m.Row(move.State, turned), int16(shape.Offset(turned.Ahead(l))), move.Colour, turned}
			}
		}
	}
	m.zigzag = newZigzagRule(r, colours)
	return m
}

// Row returns the row of a mode.
func (m *Machine) Row(state uint8, heading Heading) uint32 {
	return (uint32(state)*m.headings + uint32(heading)) << m.rowBits
}

// Mode returns the state and heading of a row, or of any entry in it.
func (m *Machine) Mode(row uint32) (state uint8, heading Heading) {
	return m.mode(row).state, m.mode(row).heading
}

func (m *Machine) mode(row uint32) *mode { return &m.modes[row>>m.rowBits] }

// walkPortable takes from 1 to steps steps, and stops early on a trap or fence byte. It
// returns the cursor's index, the row, and the steps that it did not take.
func walkPortable(table []Entry, cells []uint8, index int, row uint32, steps int64) (int, uint32, int64) {
	for colour := cells[index]; ; {
		e := table[row+uint32(colour)]
		cells[index], row = e.Colour, e.Row
		index += int(e.Offset)
		steps--
		if colour = cells[index]; colour >= trap || steps == 0 {
			return index, row, steps
		}
	}
}
