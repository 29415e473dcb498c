package colony

import "math/bits"

// A Flip neither reads the board nor changes it, so a round's Flips can wait until its end. Then the ants that
// flip take the next draws in order, which a vector does for eight at once. That costs the same however few of
// them flip, so it is chosen afresh every few rounds.

// manyFlips is the ants of each squad that must be at a Flip, on average, for that to be quicker.
const manyFlips = 14

// chooseFlips is called between rounds.
func (e *engine) chooseFlips() {
	count := 0
	for k := range e.squads {
		s := &e.squads[k]
		if !e.together { // or else the kernel has done it
			s.findFlips()
		}
		count += bits.OnesCount64(s.atFlip & s.awake)
	}
	e.flipTogether(count >= manyFlips*len(e.squads))
}

func (s *squad) findFlips() {
	var atFlip uint64
	for i, n := range &s.nodes {
		atFlip |= -uint64(n>>oddsShift) >> 63 << i
	}
	s.atFlip = atFlip
}

func (e *engine) flipTogether(wanted bool) {
	if e.together = wanted && canFlipTogether() && !e.hasLongOdds; e.together {
		e.random, e.draw = e.generator(), len(e.cells) // those that were made ahead are dropped
	}
}

// flipTables let eight ants draw at once. Any number of steps of the generator is one multiplication and one addition.
type flipTables struct {
	factors, added [65]uint32 // for 0 to 64 steps
	// ranks has, for each set of ants, a byte for each that is in it: 128 and the number that draw before it.
	ranks [256]uint64
}

func (t *flipTables) fillFlipTables() {
	factor, added := uint32(1), uint32(0)
	for i := range t.factors {
		t.factors[i], t.added[i] = factor, added
		factor, added = factor*randomFactor, added*randomFactor+1
	}
	for set := uint(1); set < 256; set++ {
		last := bits.Len(set) - 1
		t.ranks[set] = t.ranks[set&^(1<<last)] | uint64(127+bits.OnesCount(set))<<(8*last)
	}
}
