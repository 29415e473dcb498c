package design

import (
	"context"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
)

func TestSmallSearchesEqualBruteForce(t *testing.T) {
	o := square(t, "RL", Stay, 7, 2, 1e9)
	box := grid.Centred(o.Size)
	cell := func(i int64) Cell { return Cell{box.Min.Add(grid.Point{X: i % 7, Y: i / 7}), 1} }
	var most int64
	for i := range int64(49) {
		for j := range i + 1 {
			_, p := plainWalk(t, o, []Cell{cell(i), cell(j)}, 1e6)
			most = max(most, p.Steps)
		}
	}
	if got := find(t, o); got.Steps != most || got.Spent > 1e6 {
		t.Errorf("it found %d steps after spending %d, want %d and an early end", got.Steps, got.Spent, most)
	}
}

func TestResultsHoldForAnyRule(t *testing.T) {
	r, improved := rand.New(rand.NewPCG(7, 8)), 0
	for i := range 90 {
		o := randomOptions(t, r, Goal(i%3))
		got := find(t, o)
		want, _, err := o.judge(t.Context(), got.Cells, leastPatience)
		must(t, err)
		if got.Outcome != want || len(got.Cells) > o.Cells || o.Goal.better(got.Outcome, got.Empty) != (len(got.Cells) > 0) {
			t.Fatalf("%s, %s in %v: got %+v, but those cells give %+v", o.Goal, o.Rule, o.Size, got, want)
		}
		for _, cell := range got.Cells {
			if !cell.At.In(grid.Centred(o.Size)) || cell.Colour == 0 {
				t.Fatalf("%s, %s in %v: it painted %v", o.Goal, o.Rule, o.Size, cell)
			}
		}
		improved += min(len(got.Cells), 1)
	}
	if improved < 25 {
		t.Errorf("only %d searches beat the empty start", improved)
	}
}

// These budgets are at most a hundredth of the command's.
func TestLangtonsAnt(t *testing.T) {
	if got := find(t, square(t, "RL", Stay, 64, 10, 1e8)); got.Steps < 55_000 || got.Fate != Left || got.Empty.Steps != 10_733 {
		t.Errorf("stay: %+v", got)
	}
	if got := find(t, square(t, "RL", Leave, 64, 10, 5e7)); got.Steps > 1350 || got.Fate != Left {
		t.Errorf("leave: %+v", got)
	}
	if got := find(t, square(t, "RL", Highway, 64, 10, 5e7)); got.Steps > 100 || got.Period != 104 || got.Empty.Steps != 9977 {
		t.Errorf("highway: %+v", got)
	}
	if got := find(t, square(t, "RL", Highway, 64, 20, 1e8)); got.Steps != 0 || got.Fate != Built || got.Spent > 5e7 {
		t.Errorf("with cells enough for a highway at once: %+v", got)
	}
}

func TestOnlyTheSeedChangesAResult(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, goal := range []Goal{Stay, Leave, Highway} {
		o := square(t, "RL", goal, 24, 6, 1e7)
		runtime.GOMAXPROCS(1)
		one := find(t, o)
		runtime.GOMAXPROCS(5)
		if many := find(t, o); !reflect.DeepEqual(one, many) {
			t.Errorf("%s: one core gives %+v, and five %+v", goal, one, many)
		}
		if o.Seed++; reflect.DeepEqual(one, find(t, o)) {
			t.Errorf("%s: the seed makes no difference", goal)
		}
		if one.Spent < o.Budget || one.Spent > o.Budget*11/10 {
			t.Errorf("%s: it spent %d of %d", goal, one.Spent, o.Budget)
		}
	}
}

func TestAntsThatNeverLeave(t *testing.T) {
	// On a painted cell this ant goes back and forth, and paints nothing.
	const trappable = "{{{0,1,0},{1,4,0}}}"
	for _, c := range []struct {
		o     Options
		fate  Fate
		cells int
	}{
		{square(t, "RR", Stay, 64, 10, MaxBudget), Recurred, 0},
		{square(t, "RR", Leave, 64, 10, 1e7), Recurred, 0},
		{square(t, "RR", Highway, 64, 10, 1e7), Recurred, 0},
		{square(t, trappable, Stay, 64, 10, 1e7), Recurred, 2},
		{square(t, "{{{0,2,0},{1,1,0}}}", Leave, 3, 10, 1e7), Left, 1},
		{square(t, "LLRR", Stay, 512, 10, 1e6), Unresolved, 0},
		{square(t, "RLR", Highway, 8, 2, 1e6), Unresolved, 0},
	} {
		if got := find(t, c.o); got.Fate != c.fate || len(got.Cells) < c.cells {
			t.Errorf("%s, %s: %+v", c.o.Goal, c.o.Rule, got)
		}
	}
}

func TestInterruptKeepsTheBest(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := square(t, "RL", Stay, 32, 10, MaxBudget)
	o.Progress = func(int64) { cancel() }
	got, err := Search(ctx, batch.Pool{}, o)
	must(t, err)
	if _, p := plainWalk(t, o, got.Cells, 1e6); !got.Interrupted || got.Steps <= got.Empty.Steps || got.Steps != p.Steps {
		t.Errorf("got %+v, and those cells last %d steps", got, p.Steps)
	}
}

func TestRefusals(t *testing.T) {
	cube, err := ant.ParseRule(grid.Cube, "RLUD")
	must(t, err)
	for want, spoil := range map[string]func(*Options){
		"no rule":         func(o *Options) { o.Rule = nil },
		"goal is unknown": func(o *Options) { o.Goal = 3 },
		"-1 cells":        func(o *Options) { o.Cells = -1 },
		"-1 steps":        func(o *Options) { o.Budget = -1 },
		"2048 a side":     func(o *Options) { o.Size.X = 2049 },
		"in the cube":     func(o *Options) { o.Rule, o.Size = cube, grid.Point{X: 200, Y: 200, Z: 200} },
		"size":            func(o *Options) { o.Size = grid.Point{} },
	} {
		o := square(t, "RL", Stay, 8, 1, 1)
		spoil(&o)
		if _, err := Search(t.Context(), batch.Pool{}, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
