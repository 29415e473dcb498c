package maze

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/graph"
)

func TestQuickWalksMatchThePlainOne(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for seed := range uint64(300) {
		var edges [][2]int32
		n := 1 + r.Int32N(40)
		for v := int32(1); v < n; v++ {
			edges = append(edges, [2]int32{v, r.Int32N(v)})
		}
		for range seed % 3 * seed % 50 {
			edges = append(edges, [2]int32{r.Int32N(n), r.Int32N(n)})
		}
		b := must(OnGraph(must(graph.New(int(n), edges)), func(v int) bool { return v%11 != 10 }))
		if seed%10 == 0 {
			b = must(Grid(int(n), 5, func(x, y int) bool { return y == 2 || x%2 == 0 }))
		}
		// grow returns the passages after braiding, and the order in which they were opened.
		grow := func(walk func(*builder)) (open []uint64, order []int32) {
			m := &Maze{Board: b, open: make([]uint64, b.slot(len(b.inside), 0)/64+1)}
			w := &builder{Maze: m, ctx: t.Context(), random: newSource(seed)}
			w.watch = func(m *Maze, _ int) error {
				order = append(order, m.Busy...)
				return nil
			}
			walk(w)
			w.braid(0.5)
			return m.open, order
		}
		quick := (*builder).wilsonOnGraph
		if b.isTree() {
			quick = (*builder).wilsonOnTree
		}
		open, order := grow((*builder).wilson)
		if got, gotOrder := grow(quick); !slices.Equal(got, open) || !slices.Equal(gotOrder, order) {
			t.Fatalf("seed %d: the quick walk differs on %v", seed, edges)
		}
	}
}

// A walk along this path would take about 10¹⁰ steps.
func TestAPathIsNotWalked(t *testing.T) {
	edges := make([][2]int32, 200_000)
	for i := range edges {
		edges[i] = [2]int32{int32(i), int32(i + 1)}
	}
	b := must(OnGraph(must(graph.New(len(edges)+1, edges)), nil))
	for _, a := range []Algorithm{Wilson, AldousBroder} {
		if got := generate(b, Options{Algorithm: a}).Census().Passages; got != len(edges) {
			t.Errorf("%s opens %d passages", a, got)
		}
	}
}
