package analysis

import (
	"context"
	"reflect"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// An impatient context ends once it has been asked so many times.
type impatient struct {
	context.Context
	cancel func()
	left   int
}

func (c *impatient) Err() error {
	if c.left--; c.left < 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestAnInterruptedBatchGivesOnlyWholeResults(t *testing.T) {
	rule, err := ant.ParseRule(grid.Square, "RRLLLRLLLRRR")
	if err != nil {
		t.Fatal(err)
	}
	world := func(int) (*ant.World, error) { return ant.New(ant.Setup{Ants: []ant.Ant{{Rule: rule}}}) }
	var given []Result
	for asks, ended := 0, true; ended; asks++ {
		ctx, cancel := context.WithCancel(t.Context())
		_ = Batch(&impatient{ctx, cancel, asks}, 1, world, 300_000, func(_ int, r Result, _ *ant.World) {
			given = append(given, r)
		})
		ended = ctx.Err() != nil
		cancel()
	}
	whole := given[len(given)-1]
	for _, r := range given {
		if !reflect.DeepEqual(r, whole) {
			t.Fatalf("got %+v, want %+v", r.Observed, whole.Observed)
		}
	}
}
