package grid

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSetRunIsSetOnEachCell(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, shape := range []Shape{{}, {Solid: true}, {Box: Centred(Point{4 * LongRun, 9, 1})}} {
		quick, plain := New(shape), New(shape)
		for i := range 40 {
			r := Run{Point{X: random.Int64N(600) - 300, Y: random.Int64N(5) - 2}, 1 + random.Int64N(300), uint8(i % 4)}
			if i%13 == 5 {
				r.Length += LongRun
			}
			quick.SetRun(r)
			for at, colour := range CellsOf(slices.Values([]Run{r})) {
				plain.Set(at, colour)
			}
		}
		if !quick.Equal(plain) {
			t.Errorf("%+v: the cells differ", shape)
		}
	}
}
