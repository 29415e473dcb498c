package memo_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life/memo"
)

// east is a rule for leaves of 4×4 bytes, under which every cell moves that way.
type east struct{}

func (east) Advance(out []byte, leaves *[4][]byte, steps, _ int) {
	for i := range out {
		x, y := i%4+2-steps, i/4+2
		out[i] = leaves[y/4*2+x/4][y%4*4+x%4]
	}
}

var moving = memo.Rule{Kernel: east{}, Level: 2, Cost: 100}

func Example() {
	p := memo.New(moving, 1<<20)
	_ = p.SetRun(grid.Run{Length: 1e15, Colour: 7})
	_ = p.Step(context.Background(), 1e18, 0, math.MaxInt64)
	fmt.Println(p.Population(), p.Bounds().Min.X)
	// Output: 1000000000000000 1000000000000000000
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestALeapGoesOnThroughCollectionsAndStops(t *testing.T) {
	const memory, steps = 1 << 17, 1003
	random, p, want := rand.New(rand.NewPCG(1, 8)), memo.New(moving, memory), grid.Map{}
	for range 150 {
		at, state := grid.Point{X: random.Int64N(40), Y: random.Int64N(20)}, 1+uint8(random.IntN(255))
		check(t, p.SetRun(grid.Run{Start: at, Length: 1, Colour: state}))
		want[at.Add(grid.Point{X: 20 * steps})] = state
	}
	stops, collections := 0, 0
	for leaps := 0; leaps < 20; {
		before := p.Bytes()
		if err := p.Step(t.Context(), steps, 0, 20_000); errors.Is(err, memo.ErrBudget) {
			stops++
		} else {
			check(t, err)
			leaps++
		}
		if p.Bytes() < before {
			collections++
		}
		if p.Bytes() > memory {
			t.Fatalf("it took %d bytes", p.Bytes())
		}
	}
	if !maps.Equal(maps.Collect(p.Painted()), want) || stops == 0 || collections == 0 {
		t.Errorf("%v is in %v after %d stops and %d collections", p.Population(), p.Bounds(), stops, collections)
	}
}

func TestAFullSquareIsCountedSampledAndKeptInReach(t *testing.T) {
	const level = 60
	tree := grid.New(grid.Shape{}).Freeze()
	tree.Root, tree.Min = tree.Leaf(&grid.Leaf{0: 1, 9: 1, 18: 1, 63: 1}), grid.Point{X: 5, Y: -3}
	for tree.Level = 3; tree.Level < level; tree.Level++ {
		tree.Root = tree.Join(&grid.Parts{tree.Root, tree.Root, tree.Root, tree.Root})
	}
	p := memo.New(moving, 1<<20)
	check(t, p.SetTree(tree, 2))
	if err := p.Step(t.Context(), 1<<level, 0, math.MaxInt64); !errors.Is(err, memo.ErrEdge) {
		t.Errorf("got %v", err)
	}
	if want := new(big.Int).Lsh(big.NewInt(1), 2*level-4); p.Population().Cmp(want) != 0 || p.Bounds() != tree.Box() {
		t.Errorf("%v cells are in %v", p.Population(), p.Bounds())
	}
	if r := p.Sample(tree.Box(), 1e17); r.W != 12 || r.Cover[r.Index(5, 5, 0)] != 16 {
		t.Errorf("got %v", r.Cover)
	}
}
