package design

import (
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
)

func square(t *testing.T, rule string, goal Goal, side int64, cells int, budget int64) Options {
	t.Helper()
	r, err := ant.ParseRule(grid.Square, rule)
	must(t, err)
	return Options{Rule: r, Goal: goal, Size: grid.Point{X: side, Y: side, Z: 1}, Cells: cells, Budget: budget, Seed: 1}
}

// randomOptions returns a small box, and a rule of any lattice and kind.
func randomOptions(t *testing.T, r *rand.Rand, goal Goal) Options {
	o := Options{Rule: anttest.RandomLone(t, r).Ant(0).Rule, Goal: goal, Cells: 1 + r.IntN(6), Budget: 200_000, Seed: r.Uint64()}
	if o.Size = (grid.Point{X: 1 + r.Int64N(14), Y: 1 + r.Int64N(14), Z: 1}); o.Rule.Lattice() == grid.Cube {
		o.Size.Z += r.Int64N(8)
	}
	return o
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, o Options) Result {
	t.Helper()
	result, err := Search(t.Context(), batch.Pool{}, o)
	must(t, err)
	return result
}

// plainWalk takes at most that many steps with the plain engine. It returns the
// cells that were first met in the box, and the world at the end.
func plainWalk(t *testing.T, o Options, cells []Cell, steps int64) (met []branch, p *ant.Plain) {
	t.Helper()
	w, err := o.World(cells)
	must(t, err)
	p, seen := w.Plain(), map[grid.Point]bool{}
	for ; p.Steps < steps && p.Ants[0].Away == ant.Present; p.Round() {
		if at := p.Ants[0].At; !seen[at] && at.In(grid.Centred(o.Size)) {
			met, seen[at] = append(met, branch{Cell{At: at}, p.Steps}), true
		}
	}
	return met, p
}
