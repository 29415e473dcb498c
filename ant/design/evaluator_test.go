package design

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/splitmix"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// descend goes down a random path of the tree. At each start it holds the cells
// met equal to the plain engine's, and shows some children to check.
func descend(t *testing.T, r *rand.Rand, o Options, limit int64, check func(child *node)) {
	e, n := newEvaluator(o), &node{salt: o.Seed}
	for range o.Cells {
		want, _ := plainWalk(t, o, n.cells(), limit)
		want = slices.DeleteFunc(want, func(b branch) bool { return b.after < n.from })
		if got := e.meet(t.Context(), n, limit, &meter{}); !slices.Equal(got, want) {
			t.Fatalf("%s in %v from %v meets %v, want %v", o.Rule, o.Size, n.cells(), got, want)
		}
		j := job{parent: n, until: limit, limit: limit, fan: 1 + r.Int64N(12), meter: meter{most: math.MaxInt64}}
		j.run(t.Context(), o, e)
		if ways := min(j.fan, int64(len(want)*(o.Rule.Colours()-1))); int64(len(j.children)) != ways {
			t.Fatalf("%s gave %d children, want %d", o.Rule, len(j.children), ways)
		} else if ways == 0 {
			return
		}
		for i := range j.children {
			check(&j.children[i])
		}
		n = &j.children[r.IntN(len(j.children))]
	}
}

func checkInField(t *testing.T, o Options, limit int64, child *node) {
	met, p := plainWalk(t, o, child.cells(), limit)
	left, blanks := p.Ants[0].Away == ant.Gone, int64(len(met)-child.count)
	if child.steps != p.Steps || child.done != left || child.met != blanks {
		t.Fatalf("%s in %v from %v: got %+v, want %d steps, left %t, %d met", o.Rule, o.Size, child.cells(), child, p.Steps, left, blanks)
	}
}

func TestFieldEqualsPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		o, limit := randomOptions(t, r, Goal(r.IntN(2))), 1+r.Int64N(600)
		descend(t, r, o, limit, func(child *node) { checkInField(t, o, limit, child) })
	}
}

// The largest rule fills a walker's row, and long runs would overflow its tally.
func TestFieldEqualsPlainAtTheLimits(t *testing.T) {
	needs.Slow(t)
	r := rand.New(rand.NewPCG(3, 4))
	table := make([][]ant.Move, ant.MaxStates)
	turns := []ant.Turn{ant.Left, ant.Right, ant.Up, ant.Down}
	for state := range table {
		for range ant.MaxColours {
			table[state] = append(table[state], ant.Move{Colour: uint8(r.Uint32()), Turn: turns[r.IntN(4)], State: uint8(r.Uint32())})
		}
	}
	largest, err := ant.NewRule(grid.Cube, table)
	must(t, err)
	for _, o := range []Options{
		{Rule: largest, Size: grid.Point{X: 30, Y: 30, Z: 30}, Cells: 4},
		square(t, "RL", Leave, 1024, 1, 0),
	} {
		descend(t, r, o, 70_000, func(child *node) { checkInField(t, o, 70_000, child) })
	}
}

func TestPlaneGuessesWhatIsProved(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	var guesses, right int
	for range 100 {
		o := randomOptions(t, r, Highway)
		descend(t, r, o, 500, func(child *node) {
			if !child.done || guesses > needs.Cases(100, 400) {
				return
			}
			proved, _, err := o.judge(t.Context(), child.cells(), 200_000)
			must(t, err)
			if guesses++; proved.Fate == Built && proved.Steps == child.steps && proved.Period == child.period {
				right++
			}
		})
	}
	if guesses < needs.Cases(50, 200) || right < guesses*95/100 {
		t.Errorf("%d guesses of %d were right", right, guesses)
	}
}

func TestBranchesComeOnceEach(t *testing.T) {
	var met []branch
	for after := range int64(30) {
		met = append(met, branch{after: after})
	}
	for _, goal := range []Goal{Stay, Leave} {
		n, seen := node{salt: splitmix.Scramble(7)}, map[branch]bool{}
		for i := range int64(len(met) * 255) {
			b := n.branch(i, met, 255, goal)
			if seen[b] || b.Colour == 0 {
				t.Fatalf("%s: branch %d is %v", goal, i, b)
			}
			seen[b] = true
		}
	}
}
