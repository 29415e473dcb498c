package life

import (
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func TestTreePrintSumsEveryCellInEitherEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for i := range 10 {
		w := newWorld(t, Setup{Rule: Rule{Birth: 8, Survival: 12, States: 2 + i%3}}, nil)
		at := grid.Point{X: random.Int64N(2000) - 1000, Y: random.Int64N(2000) - 1000}
		check(t, w.Soup(t.Context(), grid.Centred(grid.Point{X: 70, Y: 20, Z: 1}).Add(at), 0.3, random.Uint64()))
		check(t, w.Step(t.Context(), 3))
		origin, want := w.Bounds().Min, uint64(0)
		for p, state := range w.Painted() {
			want += uint64(state) * weight(p.Sub(origin))
		}
		if i&1 == 1 {
			keepInMemo(t, w)
		}
		if got := treePrint(w.Tree(), origin); got != want {
			t.Errorf("case %d: got %x, want %x", i, got, want)
		}
	}
}
