package tournament

import (
	"slices"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
)

// Alike returns each group of two or more checked brains that are the same after shrinking, whatever the
// numbers of their states. It gives their places, in order.
func Alike(brains []colony.Brain) [][]int {
	groups, kinds := make([][]int, len(brains)), places[Fingerprint]{}
	for i, brain := range brains {
		kind := kinds.add(OfBrain(shrink.Canonical(brain)))
		groups[kind] = append(groups[kind], i)
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return len(group) < 2 })
}
