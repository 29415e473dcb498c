package maze

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func lighter(a, b weighted) int { return cmp.Compare(a.weight, b.weight) }

func TestFrontierEqualsASortedList(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := newFrontier(rapid.SampledFrom([]int{1, 200, 1e6}).Draw(t, "cells"))
		random := newSource(rapid.Uint64().Draw(t, "seed"))
		var list []weighted
		for i := int32(0); i < 200 || len(list) > 0; i++ {
			if len(list) == 0 || i < 200 && random.below(3) > 0 {
				e := weighted{edge{i, i}, random.take(64)}
				at, _ := slices.BinarySearchFunc(list, e, lighter)
				list = slices.Insert(list, at, e)
				f.push(e)
				continue
			}
			if got := f.pop(); got != list[0].edge || f.empty() != (len(list) == 1) {
				t.Fatalf("got %v from %v", got, list)
			}
			list = list[1:]
		}
	})
}

func TestLightestTreeEqualsKruskals(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces, random := rapid.IntRange(2, 40).Draw(t, "pieces"), newSource(rapid.Uint64().Draw(t, "seed"))
		var meetings []meeting
		for range 3 * pieces {
			a := 1 + random.below(pieces-1)
			meetings = append(meetings, meeting{weighted{weight: random.take(63)}, int32(a), int32(random.below(a))})
		}
		got := lightestTree(slices.Clone(meetings), pieces, func() bool { return true })
		slices.SortFunc(got, lighter)
		slices.SortFunc(meetings, func(a, b meeting) int { return lighter(a.weighted, b.weighted) })
		var want []weighted
		joined := newSets(pieces)
		for _, m := range meetings {
			if joined.unite(m.a, m.b) {
				want = append(want, m.weighted)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
