package life

import (
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func TestRenewingRowsEqualsSteppingThem(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 400 {
		c := newCircuit([]Rule{Conway, randomRule(random)}[i&1])
		var west, mid, east, next column
		for y := range mid {
			west[y], mid[y], east[y] = random.Uint64(), random.Uint64(), random.Uint64()
		}
		c.stepPortable(next[1:tileSide+1], west[:], mid[:], east[:], 1)
		due := random.Uint64()&random.Uint64()&random.Uint64()>>random.IntN(64) | 1<<random.IntN(64)
		old, want := next, patch{}
		for y := range tileSide {
			cells := []uint64{0, 1, 1 << 63, 1 << 32, random.Uint64()}[random.IntN(5)] * (due >> y & 1)
			old[1+y] ^= cells
			want = want.with(y, cells)
		}
		for _, renew := range []func(old, west, mid, east *column, due uint64) patch{c.renew, c.renewPortable} {
			got := old
			if changed := renew(&got, &west, &mid, &east, due); got != next || changed != want {
				t.Fatalf("case %d, rows %x: changed %x, want %x", i, due, changed, want)
			}
		}
	}
}

func BenchmarkSoupOnThePlane(b *testing.B) {
	for b.Loop() {
		w := newWorld(b, Setup{Rule: Conway}, nil)
		check(b, w.Soup(b.Context(), grid.Centred(grid.Point{X: 1024, Y: 1024, Z: 1}), 0.35, 1))
		check(b, w.Step(b.Context(), 5000))
	}
}
