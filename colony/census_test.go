package colony_test

import (
	"reflect"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestTheQuickCensusIsThePlainOne(t *testing.T) {
	for seed := range uint64(needs.Cases(40, 1000)) {
		quick, r := randomGame(t, seed)
		plain := quick.Clone()
		got, want := colony.NewCensus(quick), colony.NewCensus(plain)
		for range 3 {
			rounds := r.IntN(400)
			if err := quick.Count(t.Context(), rounds, got); err != nil {
				t.Fatal(err)
			}
			for range rounds {
				plain.Step(func(e colony.Event) { want.See(plain, e) })
			}
			if !reflect.DeepEqual(got, want) || !reflect.DeepEqual(quick.Ants, plain.Ants) {
				t.Fatalf("seed %d differs by round %d", seed, plain.Round)
			}
		}
	}
}
