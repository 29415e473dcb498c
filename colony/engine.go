package colony

import (
	"context"
	"math/bits"
)

const (
	// wheelRounds is more than a rest and a stretch together, and a power of two.
	wheelRounds = 64
	// quietRounds is the rounds between looks for ants that can sleep, and at the context.
	quietRounds = 64
	// fewRounds is too few to be worth setting up the quick engine for.
	fewRounds = 16
)

// A squad is 64 ants, as lists and as sets of bits.
type squad struct {
	nodes     [64]uint32
	positions [64]int32
	awake     uint64 // have a turn in this round
	atFlip    uint64 // as the last round ended; kept up only while the ants flip together
	flipping  uint64 // those whose Flip waits for the end of this round
	moved     uint64 // since the last look for sleepers
	asleep    uint64
	_         [3]uint64           // so that no vector straddles two lines of the cache
	wheel     [wheelRounds]uint64 // have their next turn in each of the rounds to come
	naps      [64]nap
}

type engine struct {
	*program
	game   *Game
	cells  []uint32 // and then the draws
	food   []int32
	holder []int32 // of a cell that has an ant
	squads []squad

	round   int    // being played
	until   int    // the kernel's last round
	end     int    // the last to be played
	ant     int    // whose turn it is
	pending uint64 // the ants of its squad that have yet to take their turn
	draw    int    // the place in cells of the next
	random  uint32 // the generator after the last in cells

	stretches *[1 << stretchBits]stretch

	together bool // the ants flip at the end of each round
	flipTables

	census *Census // may be nil
	taken  []int64 // the turns of each node, for the census
}

// member returns an ant's squad, and its place and bit there.
func (e *engine) member(id int) (s *squad, i int, bit uint64) {
	return &e.squads[id>>6], id & 63, 1 << (id & 63)
}

// Play plays so many rounds, or fewer if ctx ends, with just the result of [Game.Step].
func (g *Game) Play(ctx context.Context, rounds int) error { return g.Count(ctx, rounds, nil) }

// Count is [Game.Play], and adds the turns to a census unless it is nil.
func (g *Game) Count(ctx context.Context, rounds int, census *Census) error {
	if rounds < fewRounds {
		var see func(Event)
		if census != nil {
			see = func(e Event) { census.See(g, e) }
		}
		for range rounds {
			g.Step(see)
		}
		return nil
	}
	e := newEngine(g)
	playRounds := e.playRounds
	if census != nil {
		e.census, e.taken, playRounds = census, make([]int64, len(e.nodes)), e.countRounds
	}
	var err error
	for e.end = g.Round + rounds; e.round < e.end; {
		if err == nil {
			// Ants that have run ahead must be caught up with.
			if err = ctx.Err(); err != nil {
				e.end = min(e.end, e.round+min(e.round-g.Round, wheelRounds))
			}
		}
		e.until = min(e.round+quietRounds, e.end)
		playRounds()
		e.chooseFlips()
		e.putToSleep()
	}
	e.store()
	e.storeCensus()
	e.spare.Store(e)
	return err
}

func newEngine(g *Game) *engine {
	if g.program == nil || !g.program.covers(g.Ants) {
		g.program = newProgram(g)
	}
	size := len(g.program.ground) - drawBatch
	old := g.program.spare.Swap(nil)
	if old == nil {
		old = &engine{food: make([]int32, size), holder: make([]int32, size), stretches: new([1 << stretchBits]stretch)}
	}
	clear(old.food)
	e := &engine{
		program: g.program, game: g, squads: make([]squad, len(g.Ants)/64+1),
		cells: append(old.cells[:0], g.program.ground...), food: old.food, holder: old.holder,
		round: g.Round, draw: size + drawBatch, random: g.Random, stretches: old.stretches,
	}
	e.fillFlipTables()
	for at, row := range rows(g.Board, g.Cells) {
		for x, cell := range row {
			e.cells[at+x] |= markBits(Red, cell.Marks[Red]) | markBits(Black, cell.Marks[Black])
			if cell.Food != 0 {
				e.addFood(at+x, cell.Food)
			}
		}
	}
	for id, a := range g.Ants {
		if a.Dead {
			continue
		}
		at := position(g.Board, a.At)
		s, i, bit := e.member(id)
		s.positions[i], s.nodes[i], e.holder[at] = int32(at), e.numbers[a.Colour][a.situation().key()], int32(id)
		if e.cells[at] |= antBit << a.Colour; a.HasFood {
			e.cells[at] |= carryBit << a.Colour
		}
		s.wheel[(e.round+1+int(a.Resting))%wheelRounds] |= bit
	}
	return e
}

// store gives the game the position that has been reached.
func (e *engine) store() {
	g := e.game
	e.ant = len(g.Ants)
	for id := range g.Ants {
		e.wake(id)
	}
	g.Round, g.Random = e.round, e.generator()
	for at, row := range rows(g.Board, g.Cells) {
		food := e.food[at:][:len(row)]
		for x, cell := range e.cells[at:][:len(row)] {
			marks := cell >> marksShift
			row[x].Food, row[x].Ant = food[x], NoAnt
			row[x].Marks[Red], row[x].Marks[Black] = uint8(marks&63), uint8(marks>>Markers&63)
		}
	}
	for id := range g.Ants {
		a := &g.Ants[id]
		squad, i, bit := e.member(id)
		if a.Dead {
			continue
		}
		s := e.situation(squad.nodes[i])
		at := pointAt(g.Board, int(squad.positions[i]))
		*a = Ant{At: at, Colour: s.colour, Direction: s.direction, State: s.state, HasFood: s.hasFood}
		for rest := range Rest + 1 {
			if squad.wheel[(e.round+1+rest)%wheelRounds]&bit != 0 {
				a.Resting = uint8(rest)
			}
		}
		g.Cell(a.At).Ant = int32(id)
	}
}

// playRounds plays up to the round until.
func (e *engine) playRounds() {
	for e.ant, e.pending = 64*len(e.squads)-1, 0; ; {
		switch next := turns(e); next {
		case finished:
			return
		case outOfDraws:
			e.refill()
		default:
			e.affect(next &^ effectBit)
		}
	}
}

// What a kernel returns, if not a node with effectBit.
const (
	finished = iota
	outOfDraws
)

// turnsPortable takes turns, from the pending ones on. At one that has an effect, it
// sets e.ant and returns the next node.
func turnsPortable(e *engine) uint32 {
	for s := &e.squads[e.ant>>6]; ; {
		for e.pending != 0 {
			i := bits.TrailingZeros64(e.pending) & 63
			n := e.node(s.nodes[i])
			at := min(int(s.positions[i])+int(n.offset), e.draw)
			next := n.next[-uint64(e.cells[at]&n.test)>>63]
			if e.draw, e.pending = e.draw+int(n.offset+toDraws/2)/toDraws, e.pending&(e.pending-1); next >= effectBit {
				if n.offset != 0 || n.test <= foodBit || e.cells[at]&watchedBit != 0 {
					e.ant = e.ant&^63 | i
					return next
				}
				e.cells[at], next = e.cells[at]^n.test, next&^effectBit // a marker that nobody watches
			}
			s.nodes[i] = next
		}
		if e.draw > len(e.cells)-64 {
			return outOfDraws
		}
		if e.ant = (e.ant | 63) + 1; e.ant == 64*len(e.squads) {
			if e.round == e.until {
				return finished
			}
			e.ant, e.round = 0, e.round+1
		}
		s = &e.squads[e.ant>>6]
		slot := &s.wheel[e.round%wheelRounds]
		s.awake, *slot = s.awake|*slot, 0
		e.pending = s.awake
	}
}
