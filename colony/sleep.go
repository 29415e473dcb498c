package colony

import "math/bits"

// longestLoop is the most turns in a loop that an ant may sleep through.
const longestLoop = 96

// An ant that goes round a loop with no effect and no Flip will go on doing so until
// a cell that it reads changes. So it sleeps, and those cells are marked as watched.
// Just before one changes, the ant is brought to where it would be in its loop.
type nap struct {
	since int // the last round in which it took its turn
	loop  int
}

// follow returns the node after one that draws nothing, for an ant at a position, as the board stands.
func (e *engine) follow(at int32, n uint32) uint32 {
	node := e.node(n)
	if e.cells[at+node.offset]&node.test != 0 {
		return node.next[1]
	}
	return node.next[0]
}

// putToSleep is called between rounds.
func (e *engine) putToSleep() {
	for k := range e.squads {
		s := &e.squads[k]
		for idle := s.awake &^ s.moved &^ s.atFlip; idle != 0; idle &= idle - 1 {
			i := bits.TrailingZeros64(idle)
			at := s.positions[i]
			loop := e.loopLength(at, s.nodes[i])
			if loop == 0 {
				continue
			}
			for n, turn := s.nodes[i], 0; turn < loop; n, turn = e.follow(at, n), turn+1 {
				e.cells[at+e.node(n).offset] |= watchedBit
			}
			s.naps[i], s.asleep = nap{e.round, loop}, s.asleep|1<<i
		}
		s.awake, s.moved = s.awake&^s.asleep, 0
	}
}

// loopLength returns the turns after which an ant is as it is now, or 0.
func (e *engine) loopLength(at int32, first uint32) int {
	for n, turns := first, 1; turns <= longestLoop && !flips(n); turns++ {
		if n = e.follow(at, n); n == first {
			return turns
		} else if n >= effectBit {
			break
		}
	}
	return 0
}

// disturb must be called before a cell changes.
func (e *engine) disturb(at int) {
	if e.cells[at]&watchedBit != 0 {
		e.wakeAround(at)
	}
}

func (e *engine) wakeAround(at int) {
	e.cells[at] &^= watchedBit
	for _, offset := range e.offsets {
		if e.cells[at+offset]&anyAntBits != 0 {
			e.wake(int(e.holder[at+offset]))
		}
	}
}

// wake gives an ant, if it is asleep, the turns that it has missed.
func (e *engine) wake(id int) {
	s, i, bit := e.member(id)
	if s.asleep&bit == 0 {
		return
	}
	s.asleep, s.awake = s.asleep&^bit, s.awake|bit
	missed := e.round - s.naps[i].since
	if id > e.ant { // its turn in this round is still to come
		if missed--; id/64 == e.ant/64 {
			e.pending |= bit
		}
	}
	if e.census != nil {
		e.countNap(id, missed)
	}
	for range missed % s.naps[i].loop {
		s.nodes[i] = e.follow(s.positions[i], s.nodes[i])
	}
}
