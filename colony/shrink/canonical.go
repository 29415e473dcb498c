package shrink

import "github.com/formic-lab/formic/colony"

// Canonical shrinks a checked brain, and numbers its states in the order in which they are met from state 0.
// So brains that differ only in their numbers, or in dead or repeated states, come out equal.
func Canonical(b colony.Brain) colony.Brain {
	small, _ := Brain(b)
	met := append(make(colony.Brain, 0, len(small)), small[0])
	numbers := make([]uint16, len(small))
	number := func(old uint16) uint16 {
		if old != 0 && numbers[old] == 0 {
			numbers[old] = uint16(len(met))
			met = append(met, small[old])
		}
		return numbers[old]
	}
	for i := 0; i < len(met); i++ {
		yes, no := number(met[i].Yes), number(met[i].No)
		met[i].Yes, met[i].No = yes, no
	}
	return met
}
