package tile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestTilesEqualSteps(t *testing.T) {
	for seed := range needs.Cases[uint64](12, 200) {
		r := rand.New(rand.NewPCG(seed, 0))
		w := anttest.RandomLone(t, r)
		if !Suits(w) {
			continue
		}
		var m Memo
		twin := w.Clone()
		for part := range 8 {
			if part == 4 {
				m.taken = largeAfter + 1
			}
			run := m.Run(w, 1+r.Int64N(12_000), 1+r.Int64N(200_000))
			twin.Cells().Touched()
			if _, err := twin.Step(t.Context(), run.Steps); err != nil {
				t.Fatal(err)
			}
			twin.Cells().Seek(twin.Ant(0).At)
			if want := twin.Cells().Touched(); run.Touched != want || !run.Fits || !w.SameState(twin) {
				t.Fatalf("seed %d, part %d: got %+v and %+v, want %v and %+v", seed, part, run, w.Ant(0), want, twin.Ant(0))
			}
		}
	}
}

func ExampleMemo() {
	rule, _ := ant.ParseRule(grid.Square, "RL")
	w, _ := ant.New(ant.Lone(rule))
	var memo Memo
	run := memo.Run(w, 20_000, math.MaxInt64)
	fmt.Println(run.Steps, w.Ant(0).At)
	// Output: 20000 {-210 184 0}
}
