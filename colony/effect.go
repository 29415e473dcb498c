package colony

// affect changes the board as the present ant's instruction does, and gives the ant
// its next node.
func (e *engine) affect(next uint32) {
	s, i, bit := e.member(e.ant)
	from, at := s.nodes[i], int(s.positions[i])
	n := e.node(from)
	s.nodes[i] = next
	if flips(from) {
		if now := e.situation(from); e.generator()>>16%drawValues%e.game.Brains[now.colour][now.state].Odds == 0 {
			s.nodes[i] = n.next[1]
		}
		return
	}
	e.disturb(at)
	wait := 1
	switch {
	case n.offset != 0:
		if e.census != nil {
			now := e.situation(from)
			e.census.moved(e.ant, now.colour, now.state, e.round)
		}
		wait += Rest
		left := at
		at += int(n.offset)
		s.positions[i] = int32(at)
		if !e.move(left, at) {
			return
		}
	case n.test > foodBit:
		e.cells[at] ^= n.test // a marker
	default:
		e.cells[at] ^= e.cells[at] & anyAntBits * (carryBit / antBit)
		e.addFood(at, 1-2*int32(n.test/foodBit))
	}
	if e.round+wheelRounds <= e.end && !flips(next) && e.census == nil && !e.together {
		wait += e.runAhead(int32(at), &s.nodes[i])
	}
	s.awake &^= bit
	s.moved |= bit
	s.wheel[(e.round+wait)%wheelRounds] |= bit
}

func (e *engine) addFood(at int, amount int32) {
	e.cells[at] &^= foodBit
	if e.food[at] += amount; e.food[at] > 0 {
		e.cells[at] |= foodBit
	}
}

// move reports whether the ant survives it.
func (e *engine) move(from, to int) bool {
	e.disturb(to)
	cells, occupant := e.cells, e.cells[from]&occupantBits
	cells[from] ^= occupant
	cells[to] |= occupant
	e.holder[to] = int32(e.ant)

	// Whoever dies here, a foe of the mover stands beside it.
	row := e.offsets[1]
	if around := cells[to+1] | cells[to-1] | cells[to+row] | cells[to-row] | cells[to+row-1] | cells[to-row+1]; around&anyAntBits&^occupant != 0 {
		e.killIfSurrounded(to)
		for _, offset := range e.offsets {
			e.killIfSurrounded(to + offset)
		}
	}
	return cells[to]&anyAntBits != 0
}

func (e *engine) killIfSurrounded(at int) {
	victim := e.cells[at]
	if victim&anyAntBits == 0 {
		return
	}
	foe, foes := anyAntBits&^victim, uint32(0)
	for _, offset := range e.offsets {
		foes += e.cells[at+offset] & foe
	}
	if foes < deadlyFoes*foe {
		return
	}
	id := int(e.holder[at])
	e.wake(id)
	if e.census != nil {
		e.countDeath(id)
	}
	e.disturb(at)
	e.cells[at] &^= occupantBits
	if e.addFood(at, bodyFood); victim&(carryBit*3) != 0 {
		e.addFood(at, 1)
	}
	s, _, bit := e.member(id)
	if s.awake &^= bit; id/64 == e.ant/64 {
		e.pending &^= bit
	}
	if id > e.ant { // or else its turn has come, and it draws
		s.flipping &^= bit
	}
	for i := range s.wheel {
		s.wheel[i] &^= bit
	}
	a := &e.game.Ants[id]
	*a = Ant{At: pointAt(e.game.Board, at), Colour: a.Colour, Dead: true}
}
