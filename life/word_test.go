package life

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgeingFewStatesEqualsAgeingAny(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for states := 3; states <= 5; states++ {
		cells := make([]uint64, 9*(2+Rule{States: states}.fadeDepth()))
		for i := range cells {
			cells[i] = random.Uint64()
		}
		plain := slices.Clone(cells)
		got, want := age(cells[:9], cells[9:18], cells[18:], states), ageAnyDepth(plain[:9], plain[9:18], plain[18:], states)
		if got != want || !slices.Equal(cells, plain) {
			t.Errorf("with %d states: %x, not %x", states, cells, plain)
		}
	}
}
