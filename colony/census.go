package colony

import "math/bits"

// A Census counts what the ants of one game do.
//
// The quick engine's kernel knows nothing of it, so that a plain match pays nothing. Before each round, the
// ants that are due a turn are counted where they stand. That is put right for those that wake or die before
// their turn, and a sleeper's laps are added when it wakes. No ant runs ahead, since it may die on the way.
type Census struct {
	States   [2][]Usage // by colour and state
	LastMove []int      // by ant: the round of its last step, or 0
}

// A Usage is how often a state ran. Rests are not turns, and blocked moves are not moves.
type Usage struct{ Turns, Moves int64 }

// NewCensus returns an empty census for g.
func NewCensus(g *Game) *Census {
	states := [2][]Usage{make([]Usage, len(g.Brains[Red])), make([]Usage, len(g.Brains[Black]))}
	return &Census{states, make([]int, len(g.Ants))}
}

// See counts a turn that [Game.Step] shows. A nil census counts nothing.
func (c *Census) See(g *Game, e Event) {
	if c == nil {
		return
	}
	colour := g.Ants[e.Ant].Colour
	c.States[colour][e.State].Turns++
	if e.Succeeded && g.Brains[colour][e.State].Op == Move {
		c.moved(e.Ant, colour, e.State, g.Round)
	}
}

func (c *Census) moved(ant int, colour Colour, state uint16, round int) {
	c.States[colour][state].Moves++
	c.LastMove[ant] = round
}

// countRounds is playRounds with a census.
func (e *engine) countRounds() {
	for last, taken := e.until, e.taken; e.round < last; e.playRounds() {
		e.until = e.round + 1
		for k := range e.squads {
			s := &e.squads[k]
			for due := s.awake | s.wheel[e.until%wheelRounds]; due != 0; due &= due - 1 {
				taken[index(s.nodes[bits.TrailingZeros64(due)&63])]++
			}
		}
	}
}

// countNap counts the turns that a waking ant has missed, and that of this round if it is still to come.
func (e *engine) countNap(id, missed int) {
	s, i, _ := e.member(id)
	if id > e.ant {
		missed++
	}
	loop := s.naps[i].loop
	for n, turn := s.nodes[i], 0; turn < min(loop, missed); n, turn = e.follow(s.positions[i], n), turn+1 {
		e.taken[index(n)] += int64((missed - turn + loop - 1) / loop)
	}
}

// countDeath takes back the turn of an ant that dies before it.
func (e *engine) countDeath(id int) {
	if s, i, bit := e.member(id); id > e.ant && (s.awake|s.wheel[e.round%wheelRounds])&bit != 0 {
		e.taken[index(s.nodes[i])]--
	}
}

func (e *engine) storeCensus() {
	for i, turns := range e.taken {
		s := e.situations[i]
		e.census.States[s.colour][s.state].Turns += turns
	}
}
