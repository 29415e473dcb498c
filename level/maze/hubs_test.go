package maze

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/graph"
)

func TestHubsGrowTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for seed := range uint64(10) {
		var edges [][2]int32
		for v := int32(1); v < 90; v++ {
			edges = append(edges, [2]int32{v, random.Int32N(v)}, [2]int32{v, random.Int32N(3)})
		}
		g, err := graph.New(90, edges)
		if err != nil {
			t.Fatal(err)
		}
		b, err := OnGraph(g, nil)
		if err != nil {
			t.Fatal(err)
		}
		grown := func(h hubs) []uint64 {
			m := &Maze{Board: b, open: make([]uint64, b.slot(len(b.inside), 0)/64+1)}
			w := &builder{Maze: m, ctx: t.Context(), random: newSource(seed)}
			w.growTree(w.random.below, h)
			return m.open
		}
		if h := b.hubs(4); len(h) == 0 || !slices.Equal(grown(h), grown(nil)) {
			t.Errorf("seed %d has no hubs, or gives another maze with them", seed)
		}
	}
}
