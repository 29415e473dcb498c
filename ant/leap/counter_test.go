package leap

import (
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

var counters = []struct {
	lattice grid.Lattice
	rule    string
}{
	{grid.Square, "RRN"},
	{grid.Square, "RNR"},
	{grid.Square, "RNN"},
	{grid.Square, "UNN"},
	{grid.Square, "{{{1,2,0},{2,2,0},{1,1,0}}}"},
	{grid.Square, "{{{1,2,0},{2,2,0},{3,1,0},{1,1,0}}}"},
	{grid.Hex, "UUNUN"},
	{grid.Cube, "RRN"},
}

// litteredCounter returns a counter with a few cells in its way.
func litteredCounter(t *testing.T, r *rand.Rand) *ant.World {
	t.Helper()
	c := counters[r.IntN(len(counters))]
	w := anttest.Lone(t, c.lattice, c.rule)
	for range r.IntN(4) {
		at := grid.Point{X: r.Int64N(2), Y: r.Int64N(41) - 20}
		if err := w.Paint(at, uint8(r.IntN(w.Colours()))); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func TestCounterMemosEqualStepping(t *testing.T) {
	for name, fresh := range map[string]func() memo{
		"trips": func() memo { return &trips{} },
		"strip": func() memo { return &strip{} },
	} {
		leaps := 0
		for seed := range needs.Cases[uint64](30, 1000) {
			r := rand.New(rand.NewPCG(seed, 2))
			w := litteredCounter(t, r)
			if seed%3 == 0 {
				w = anttest.RandomLone(t, r)
			}
			twin, m := w.Clone(), fresh()
			for range 4 {
				most := r.Int64N(1 << r.IntN(19))
				taken, _, _ := m.run(w, most, 1+r.Int64N(300_000))
				if step(t, twin.Step, taken); taken > most {
					t.Fatalf("%s, seed %d: it took %d steps of %d", name, seed, taken, most)
				}
				if taken > 10_000 {
					leaps++
				}
				requireSame(t, []any{name, seed}, w, twin)
			}
		}
		if leaps < needs.Cases(5, 200) {
			t.Errorf("%s leapt only %d times", name, leaps)
		}
	}
}

// No stepping reaches so far, but the two memos share no reasoning.
func TestCounterMemosAgreeFarOut(t *testing.T) {
	const far = 1e18
	var worlds []*ant.World
	for _, m := range []memo{&trips{}, &strip{}} {
		w := anttest.Lone(t, grid.Square, "RRN")
		for range 10 {
			m.run(w, far-w.Steps(), memoSlice)
		}
		if worlds = append(worlds, w); w.Steps() != far {
			t.Fatalf("%T took %d steps", m, w.Steps())
		}
	}
	requireSame(t, "RRN", worlds[0], worlds[1])
}

func TestCountersGoThereAndBackAgain(t *testing.T) {
	needs.Slow(t)
	for _, c := range counters {
		w := anttest.Lone(t, c.lattice, c.rule)
		start, e := w.Clone(), New(w)
		if step(t, e.Step, 1e18); w.Reversible() == nil {
			step(t, e.Step, -1e18)
			requireSame(t, c.rule, w, start)
		}
		if e.Work() > 1<<27 {
			t.Errorf("%s: the work was %d", c.rule, e.Work())
		}
	}
}

// This ant is chaotic for two million steps, and then counts beside what it has painted.
func TestCounterIsFoundAfterChaos(t *testing.T) {
	w := anttest.Lone(t, grid.Square, "{{{1,1,1},{0,8,1},{1,1,0}},{{2,8,0},{1,1,0},{1,1,1}}}")
	twin, e := w.Clone(), New(w)
	steps := needs.Cases[int64](6_000_001, 300_000_001)
	step(t, e.Step, steps)
	step(t, twin.Step, steps)
	requireSame(t, "late counter", w, twin)
	if step(t, e.Step, 1e18); e.Work() > 1<<27 {
		t.Errorf("the work was %d", e.Work())
	}
}
