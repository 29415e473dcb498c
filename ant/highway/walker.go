package highway

import (
	"context"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/tile"
	"github.com/formic-lab/formic/grid"
)

const (
	walkSlice = 1 << 24 // of work, between looks at the context
	// The memo of tiles may lose a quarter of what plain steps cost, and keeps what it saves.
	learningShare = 4
	mostCredit    = 1 << 30
)

// A Walker steps an ant that is [ant.World.Alone], by tiles where that pays, and says where
// it has been. It learns one world at a time. The zero value is ready for use.
type Walker struct {
	Work int64 // so far, in steps of the quickest kernel

	memo   tile.Memo
	credit int64
}

// Walk takes n steps, and returns the box of the chunks on which the ant has stood.
func (k *Walker) Walk(ctx context.Context, w *ant.World, n int64) (touched grid.Box, stop ant.Stop) {
	cost, cells := int64(2), w.Cells()
	if w.Machine().Zigzags() {
		cost = 1
	}
	for end := w.Steps() + n; w.Steps() < end && stop == ant.Done; {
		if ctx.Err() != nil {
			return touched, ant.Interrupted
		}
		left := end - w.Steps()
		if k.credit < 0 || !tile.Suits(w) {
			left = min(left, walkSlice/cost)
			cells.Touched()
			stop, _ = w.Step(context.WithoutCancel(ctx), left) // the caller has checked the steps
			cells.Seek(w.Ant(0).At)
			touched = touched.Union(cells.Touched())
			k.Work += left * cost
			k.credit = min(k.credit+left*cost/learningShare, mostCredit)
			continue
		}
		run := k.memo.Run(w, left, min(walkSlice, k.credit+walkSlice/4))
		touched = touched.Union(run.Touched)
		k.Work += run.Work
		k.credit = min(k.credit+run.Steps*cost+run.Steps*cost/learningShare-run.Work, mostCredit)
		if !run.Fits {
			stop = ant.OutOfMemory
		}
	}
	return touched, stop
}
