package colony

// Only the ant on a cell can change that cell, and rocks and hills never change. So an
// ant's turns and its senses of those are its own affair, and a stretch of them can be
// taken at once, ahead of time. Stretches recur, so they are remembered.

const (
	stretchBits    = 13
	stretchMixer   = 0x9E3779B97F4A7C15
	longestStretch = wheelRounds - Rest - 2
)

type stretch struct {
	key   uint64
	node  uint32 // at its end
	turns uint32
}

// numberScenery gives cells with the same rocks and hills around them one number.
func (p *program) numberScenery() {
	numbers, last, number := map[uint32]uint32{}, ^uint32(0), uint32(0)
	for at := range p.ground {
		if p.ground[at]&rockBit != 0 {
			continue
		}
		scenery := uint32(0)
		for _, offset := range p.offsets {
			scenery = scenery<<3 | p.ground[at+offset]&fixedBits
		}
		if scenery != last {
			if last, number = scenery, numbers[scenery]; number == 0 && len(numbers) < 1<<(32-sceneryShift)-1 {
				number = uint32(len(numbers)) + 1
				numbers[scenery] = number
			}
		}
		p.ground[at] |= number << sceneryShift
	}
}

// runAhead takes an ant through its next stretch, and returns the turns in it.
func (e *engine) runAhead(at int32, from *uint32) int {
	cell := e.cells[at] &^ watchedBit
	if cell>>sceneryShift == 0 {
		return 0
	}
	// Of the foe's markers, an ant senses only whether there are any.
	foes := markBits(Colour(cell/antBit&1), 1<<Markers-1)
	key := uint64(cell|foes&uint32(-int32(cell&foes)>>31))<<32 | uint64(*from)
	s := &e.stretches[key*stretchMixer>>(64-stretchBits)]
	if s.key != key {
		for *s = (stretch{key, *from, 0}); s.turns < longestStretch; s.turns++ {
			if n := e.node(s.node); n.offset != 0 && (flips(s.node) || n.test&^fixedBits != 0) {
				break
			}
			next := e.follow(at, s.node)
			if next >= effectBit {
				break
			}
			s.node = next
		}
	}
	*from = s.node
	return int(s.turns)
}
