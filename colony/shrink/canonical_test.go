package shrink_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

// disguised has each state twice and a dead one, in any order.
func disguised(b colony.Brain, r *rand.Rand) colony.Brain {
	places := r.Perm(2*len(b) + 1)
	places[slices.Index(places, 0)], places[0] = places[0], 0
	either := func(state uint16) uint16 { return uint16(places[int(state)+len(b)*r.IntN(2)]) }
	other := make(colony.Brain, len(places))
	for i, in := range slices.Concat(b, b) {
		in.Yes, in.No = either(in.Yes), either(in.No)
		other[places[i]] = in
	}
	return other
}

func TestCanonicalSeesThroughNumbersAndPlaysTheSame(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		brain, board := colonytest.RandomBrain(r), colonytest.CrowdedBoard(r)
		canonical := shrink.Canonical(brain)
		if !slices.Equal(canonical, shrink.Canonical(disguised(brain, r))) {
			t.Fatalf("brain %d differs from its copy", i)
		}
		var ends [][]colony.Cell
		for _, b := range []colony.Brain{brain, canonical} {
			g, err := colony.NewGame(board, b, b, 1)
			if err != nil || g.Play(t.Context(), 100) != nil {
				t.Fatal(err)
			}
			ends = append(ends, g.Cells)
		}
		if !reflect.DeepEqual(ends[0], ends[1]) {
			t.Fatalf("brain %d plays differently", i)
		}
	}
}
