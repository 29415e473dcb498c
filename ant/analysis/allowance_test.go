package analysis

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
)

func TestAnAllowanceBoundsTheWorldsInHand(t *testing.T) {
	const batches, each, fit = 5, 8, 3
	first := anttest.Lone(t, grid.Square, "RLR")
	for y := range int64(20) { // a chunk each, so that the ant adds little
		if err := first.Paint(grid.Point{Y: 128 * y}, 1); err != nil {
			t.Fatal(err)
		}
	}
	bytes := first.Cells().Bytes()
	allowance := NewAllowance(Overhead * bytes * fit)
	var mu sync.Mutex
	var inHand, most, finished int
	world := func(int) (*ant.World, error) {
		mu.Lock()
		defer mu.Unlock()
		inHand++
		most = max(most, inHand)
		return first.Clone(), nil
	}
	done := func(int, Result, *ant.World) {
		mu.Lock()
		defer mu.Unlock()
		inHand, finished = inHand-1, finished+1
	}
	var all sync.WaitGroup
	for range batches {
		all.Go(func() {
			if err := allowance.Batch(t.Context(), each, bytes, world, 5000, done); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if most != fit || finished != batches*each || allowance.used != 0 {
		t.Errorf("%d worlds at once, %d finished, and %d bytes still held", most, finished, allowance.used)
	}
}

func TestABatchWaitsNoLongerThanItsContext(t *testing.T) {
	allowance := NewAllowance(1)
	other, release := allowance.share(t.Context())
	defer release()
	other.admit(0, 100)
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	world := func(int) (*ant.World, error) { return anttest.Lone(t, grid.Square, "RLR"), nil }
	err := allowance.Batch(ctx, 1, 0, world, 1e15, nil)
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Error(err)
	}
}
