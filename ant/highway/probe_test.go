package highway

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func plainFinalPeriod(trace []Symbol) int {
	for ; len(trace) > 0; trace = trace[1:] {
		for p := 1; 2*p <= len(trace); p++ {
			if slices.Equal(trace[p:], trace[:len(trace)-p]) {
				return p
			}
		}
	}
	return 0
}

func TestFinalPeriodEqualsPlain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var trace []Symbol
		for range random.IntN(12) {
			if trace = append(trace, Symbol(random.IntN(3))); random.IntN(2) == 0 && len(trace) < 60 {
				trace = append(trace, trace[random.IntN(len(trace)):]...)
			}
		}
		if got, want := finalPeriod(trace), plainFinalPeriod(trace); got != want {
			t.Fatalf("%v: got %d, want %d", trace, got, want)
		}
	}
}

func TestPointSetEqualsMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	set, plain := newPointSet(0), map[grid.Point]int{}
	for range 3000 {
		p := grid.Point{X: random.Int64N(20) - 9, Y: random.Int64N(20) << 40, Z: random.Int64N(3)}
		if set.find(p) != plain[p]-1 {
			t.Fatalf("%v is found as %d, not %d", p, set.find(p), plain[p]-1)
		}
		if plain[p] == 0 {
			plain[p] = len(plain) + 1
		}
		if got := set.add(p); got != plain[p]-1 {
			t.Fatalf("%v is added as %d, not %d", p, got, plain[p]-1)
		}
	}
}
