package leap

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func step(t testing.TB, engine func(context.Context, int64) (ant.Stop, error), n int64) {
	t.Helper()
	if stop, err := engine(t.Context(), n); stop != ant.Done || err != nil {
		t.Fatalf("stopped for reason %d, %v", stop, err)
	}
}

func requireSame(t *testing.T, what any, got, want *ant.World) {
	t.Helper()
	if got.Steps() != want.Steps() || !got.SameState(want) {
		t.Fatalf("%v: got %+v and %d cells, want %+v and %d", what, got.Setup(), got.Cells().Population(), want.Setup(), want.Cells().Population())
	}
}

func TestEngineEqualsStepping(t *testing.T) {
	leapt := 0
	for seed := range needs.Cases[uint64](25, 100) {
		r := rand.New(rand.NewPCG(seed, 0))
		w := anttest.RandomLone(t, r)
		twin, e := w.Clone(), New(w)
		if seed%2 == 0 {
			e.forwards.nextTrial, e.backwards.nextTrial = 1<<16, 1<<16
		}
		for range 3 {
			n := r.Int64N(150_000)
			if w.Reversible() == nil && r.IntN(3) == 0 {
				n = -n
			}
			step(t, e.Step, n)
			step(t, twin.Step, n)
		}
		requireSame(t, seed, w, twin)
		if e.forwards.orbit != nil {
			leapt++
		}
	}
	if leapt < needs.Cases(5, 20) {
		t.Errorf("only %d worlds found an orbit", leapt)
	}
}

func TestMemoEqualsStepping(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 1))
		w := anttest.RandomLone(t, r)
		if w.Lattice() == grid.Cube {
			continue
		}
		twin := w.Clone()
		var m quadtree
		for range 5 {
			most := r.Int64N(20_000)
			taken, _, _ := m.run(w, most, 1+r.Int64N(100_000))
			if step(t, twin.Step, taken); taken > most {
				t.Fatalf("seed %d: it took %d steps of %d", seed, taken, most)
			}
			if r.IntN(4) == 0 {
				w.Cells().Compact()
			}
		}
		requireSame(t, seed, w, twin)
	}
}

func TestRegularGrowthEqualsStepping(t *testing.T) {
	steps := needs.Cases[int64](5_000_001, 30_000_001)
	for _, rule := range []string{"fibonacci", "triangle", "square", "convoluted"} {
		w := anttest.Lone(t, grid.Square, rule)
		twin := w.Clone()
		step(t, New(w).Step, steps)
		step(t, twin.Step, steps)
		requireSame(t, rule, w, twin)
	}
}

func TestHighwayRunsIntoAFarCell(t *testing.T) {
	w := anttest.Lone(t, grid.Square, "RL")
	if err := w.Paint(grid.Point{X: -210 - 60_000, Y: 184 + 60_000}, 1); err != nil {
		t.Fatal(err)
	}
	twin := w.Clone()
	step(t, New(w).Step, 8e6)
	step(t, twin.Step, 8e6)
	requireSame(t, "RL", w, twin)
}

func TestThereAndBackAgain(t *testing.T) {
	w := anttest.Lone(t, grid.Square, "RL")
	start, e := w.Clone(), New(w)
	if step(t, e.Step, 1e18); w.Cells().Population() != 115384615384614952 {
		t.Errorf("population %d", w.Cells().Population())
	}
	step(t, e.Step, -1e18)
	requireSame(t, "RL", w, start)
}

func TestChaosSpendsLittleOnTrials(t *testing.T) {
	const steps = 1e8
	e := New(anttest.Lone(t, grid.Square, "RLR"))
	if step(t, e.Step, steps); e.Work() > 1.06*steps {
		t.Errorf("the work was %d", e.Work())
	}
}

func BenchmarkEngine(b *testing.B) {
	for _, rule := range []string{"chaos", "cardioid", "square", "triangle", "fibonacci", "worm", "counter", "RLLR"} {
		b.Run(rule+"/step", func(b *testing.B) { step(b, anttest.Lone(b, grid.Square, rule).Step, int64(b.N)) })
		b.Run(rule+"/leap", func(b *testing.B) {
			e := New(anttest.Lone(b, grid.Square, rule))
			step(b, e.Step, int64(b.N))
			b.ReportMetric(float64(e.Work())/float64(b.N), "work/op")
		})
	}
}

func ExampleEngine() {
	rule, _ := ant.ParseRule(grid.Square, "RL")
	w, _ := ant.New(ant.Lone(rule))
	_, _ = New(w).Step(context.Background(), 1e18)
	fmt.Println(w.Cells().Population())
	// Output: 115384615384614952
}
