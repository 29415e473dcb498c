package level

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheStraightWayIsTheOneThatASearchFinds(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		m.Seal()
		r, d := m.Regions(), newDigger(m, nil)
		d.sortShores(r, -1)
		// The group grows as it would in Connect, so what it has learnt of its shores is used again.
		var group []int32
		for region := r.Count() / 2; len(group) < min(r.Count()-1, 12); {
			group = append(group, int32(region))
			want, _ := d.search(ctx, group)
			if got := d.straightWay(ctx, group); (got != nil || len(want) <= firstReach) && !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v, in\n%v", got, want, m)
			}
			region = r.At(want[0].X, want[0].Y)
		}
	})
}
