package colony

import (
	"iter"
	"slices"
	"sync/atomic"
)

// The quick engine holds all that can be sensed of a cell in the bits of one word,
// and decodes each brain for every direction and load that an ant can have in each
// state. Then every instruction has one form: test some bits of one cell, or the next
// random number, and go to one of two nodes. That needs no branch, so the processor
// overlaps the turns of many ants. Only a turn that changes the board, such as a move
// that is not blocked, leaves the loop.

// The bits of a cell. Where colours differ, black's bit is after red's.
const (
	rockBit      = 1 << 0
	hillBit      = 1 << 1
	foodBit      = 1 << 3
	antBit       = 1 << 4
	carryBit     = 1 << 6
	marksShift   = 8 // and then 6 more for black's
	watchedBit   = 1 << 20
	sceneryShift = 21 // to a number for the rocks and hills around; 0 if they have run out

	fixedBits    = rockBit | hillBit*3
	anyAntBits   = antBit * 3
	occupantBits = (antBit | carryBit) * 3
)

func markBits(c Colour, marks uint8) uint32 { return uint32(marks) << (marksShift + Markers*c) }

// A node is a state, a direction and a load.
type node struct {
	// next is by whether the test holds. With effectBit, the turn changes the board too.
	next [2]uint32
	// test is the bits of the cell to look at. A Flip looks at the next draw instead,
	// which has a bit for each of the odds that divide it.
	test   uint32
	offset int32 // to the cell, or toDraws
}

// A node's number comes with what a kernel should know before it has read the node.
const (
	numberBits = 1<<19 - 1
	busyBit    = 1 << 19 // it moves or drops food, so it is likely to have an effect
	oddsShift  = 20      // to the odds of a Flip, up to longOdds
	longOdds   = 1<<11 - 1
	effectBit  = 1 << 31
	// toDraws lies past the draws, to which every place is cut back.
	toDraws = 1 << 30
)

func flips(number uint32) bool { return number>>oddsShift&longOdds != 0 }

// A situation is what a node stands for.
type situation struct {
	state     uint16
	colour    Colour
	direction Direction
	hasFood   bool
}

// A program is both brains, decoded for a board. It holds only the nodes
// that ants can reach.
type program struct {
	nodes       []node
	situations  []situation
	numbers     [2][]uint32 // of the nodes, by key; 0 for none
	offsets     [6]int
	odds        []divisor // that have a bit
	hasLongOdds bool      // or too many different ones
	brains      [2]Brain
	ground      []uint32 // an engine's cells with no food, markers or ants

	spare atomic.Pointer[engine] // one that has finished: films and charts play many short spells
}

// index undoes a number. Nodes are numbered in twos, since an address can be scaled by 8 but not by 16.
func index(number uint32) uint32 { return number & numberBits / 2 }

func (p *program) node(number uint32) *node          { return &p.nodes[index(number)] }
func (p *program) situation(number uint32) situation { return p.situations[index(number)] }

func (s situation) key() int {
	key := 12*int(s.state) + 2*int(s.direction)
	if s.hasFood {
		key++
	}
	return key
}

// The cells lie in rows that are sheared, so that each direction is one offset, with
// a frame of rock around them.
func stride(b *Board) int            { return b.Width + 2 }
func position(b *Board, p Point) int { return (p.Y+1)*stride(b) + p.X - p.Y/2 + 1 }

// rows yields the position of each row's first cell, and the row's part of a list by [Board.Index].
func rows[T any](b *Board, list []T) iter.Seq2[int, []T] {
	return func(yield func(int, []T) bool) {
		for y := range b.Height {
			if !yield(position(b, Point{0, y}), list[y*b.Width:][:b.Width]) {
				return
			}
		}
	}
}

var terrainBits = [256]uint32{Rocky: rockBit, RedHill: hillBit << Red, BlackHill: hillBit << Black}

func pointAt(b *Board, position int) Point {
	// Each pair of rows begins two strides less one after the last.
	pair, rest := (position-stride(b)-1)/(2*stride(b)-1), (position-stride(b)-1)%(2*stride(b)-1)
	return Point{rest % stride(b), 2*pair + rest/stride(b)}
}

func (a Ant) situation() situation { return situation{a.State, a.Colour, a.Direction, a.HasFood} }

// covers reports whether p has a node for each ant.
func (p *program) covers(ants []Ant) bool {
	return !slices.ContainsFunc(ants, func(a Ant) bool { return !a.Dead && p.numbers[a.Colour][a.situation().key()] == 0 })
}

func newProgram(g *Game) *program {
	row := stride(g.Board)
	// Room that is never touched costs nothing.
	room := 1 + 12*(len(g.Brains[Red])+len(g.Brains[Black]))
	p := &program{
		nodes: make([]node, 1, room), situations: make([]situation, 1, room),
		offsets: [6]int{1, row, row - 1, -1, -row, 1 - row}, brains: g.Brains,
	}
	p.ground = slices.Repeat([]uint32{rockBit}, row*(g.Board.Height+2)+drawBatch)
	for at, terrain := range rows(g.Board, g.Board.Terrain) {
		for x, t := range terrain {
			p.ground[at+x] = terrainBits[t]
		}
	}
	p.numberScenery()
	for colour, brain := range g.Brains {
		p.numbers[colour] = make([]uint32, 12*len(brain))
	}
	for _, a := range g.Ants {
		if !a.Dead {
			p.number(a.situation())
		}
	}
	for i := 1; i < len(p.situations); i++ {
		s := p.situations[i]
		n := p.decode(s, g.Brains[s.colour][s.state])
		p.nodes = append(p.nodes, n)
	}
	return p
}

// number returns the node of a situation, which is decoded later if it is new.
func (p *program) number(s situation) uint32 {
	number := &p.numbers[s.colour][s.key()]
	if *number == 0 {
		*number, p.situations = 2*uint32(len(p.situations)), append(p.situations, s)
		switch in := &p.brains[s.colour][s.state]; {
		case in.Op == Flip:
			*number |= min(in.Odds, longOdds) << oddsShift
		case in.Op == Move, in.Op == Drop && s.hasFood:
			*number |= busyBit
		}
	}
	return *number
}

func (p *program) decode(s situation, in Instruction) (n node) {
	to := func(state uint16) uint32 {
		s.state = state
		return p.number(s)
	}
	always := func(next uint32) node { return node{next: [2]uint32{next, next}} }
	switch in.Op {
	case Sense:
		if in.Place != Here {
			n.offset = int32(p.offsets[in.Place.toward(s.direction)])
		}
		n.test, n.next = sensedBits(in, s.colour), [2]uint32{to(in.No), to(in.Yes)}
	case Mark:
		n.test, n.next = markBits(s.colour, 1<<in.Marker), [2]uint32{to(in.Yes) | effectBit, to(in.Yes)}
	case Unmark:
		n.test, n.next = markBits(s.colour, 1<<in.Marker), [2]uint32{to(in.Yes), to(in.Yes) | effectBit}
	case PickUp:
		if n = always(to(in.No)); !s.hasFood {
			s.hasFood = true
			n.test, n.next[1] = foodBit, to(in.Yes)|effectBit
		}
	case Drop:
		if !s.hasFood {
			return always(to(in.Yes))
		}
		s.hasFood = false
		return always(to(in.Yes) | effectBit)
	case Turn:
		s.direction = in.Place.toward(s.direction)
		return always(to(in.Yes))
	case Move:
		n = node{next: [2]uint32{to(in.Yes) | effectBit, to(in.No)}, test: rockBit | anyAntBits, offset: int32(p.offsets[s.direction])}
	case Flip:
		if n = always(to(in.Yes)); in.Odds > 1 {
			n.test, n.next[0] = p.oddsBit(min(in.Odds, drawValues)), to(in.No)
			if n.test == 0 { // there are too many odds, so this one is left to affect
				n.next[0] |= effectBit
			}
			p.hasLongOdds = p.hasLongOdds || n.test == 0 || in.Odds > longOdds
		}
		n.offset = toDraws
	}
	return n
}

// oddsBit returns the bit of a draw that says whether the odds divide it, or 0.
func (p *program) oddsBit(odds uint32) uint32 {
	i := slices.Index(p.odds, newDivisor(odds))
	if i < 0 && len(p.odds) < 32 {
		i, p.odds = len(p.odds), append(p.odds, newDivisor(odds))
	}
	return uint32(uint64(1) << (i & 63))
}

func sensedBits(in Instruction, own Colour) uint32 {
	foe := own.Other()
	switch in.Condition {
	case Friend:
		return antBit << own
	case Foe:
		return antBit << foe
	case FriendWithFood:
		return carryBit << own
	case FoeWithFood:
		return carryBit << foe
	case Food:
		return foodBit
	case Marker:
		return markBits(own, 1<<in.Marker)
	case FoeMarker:
		return markBits(foe, 1<<Markers-1)
	case Home:
		return hillBit << own
	case FoeHome:
		return hillBit << foe
	}
	return rockBit
}
