package ant

import (
	"context"
	"fmt"
	"math"

	"github.com/formic-lab/formic/grid"
)

const (
	newestAge    = 255
	maxAgedStart = 1 << 28
)

// Ages records when each painted cell of a world was last painted, as a number
// from 1 to 255. Whenever the numbers run out, all are halved. One from
// [NewOwners] records by which ant instead.
type Ages struct {
	record
	limit  int64
	round  int64 // on the world's clock
	rounds int64 // seen, in either direction
	shift  int

	ants, painted int // the ants that are told apart, or 0; the colours but blank
}

// NewAges starts a record in which all the painted cells of w are oldest. Move w by its Step method
// from then on, or pass its See method to [World.Observe].
func NewAges(w *World) (*Ages, error) { return newAges(w, 0, func(uint8) uint8 { return 1 }) }

// NewOwners starts a record of the ant that last painted each cell, which tells so many ants apart and then
// starts again. A cell's number is its colour, and the world's number of painted colours more for each ant
// up to its owner. Cells that are painted already have no owner.
func NewOwners(w *World, owners int) (*Ages, error) {
	if owners < 1 || (owners+1)*(w.colours-1) > 255 {
		return nil, fmt.Errorf("cells of %d colours cannot be told apart by their ants as well", w.colours)
	}
	return newAges(w, owners, func(colour uint8) uint8 { return colour })
}

// ByAnt reports whether a is from [NewOwners].
func (a *Ages) ByAnt() bool { return a.ants > 0 }

func newAges(w *World, ants int, stamp func(uint8) uint8) (*Ages, error) {
	if n := w.cells.Population(); n > maxAgedStart {
		return nil, fmt.Errorf("%d cells are too many to keep an age for: the most is %d", n, maxAgedStart)
	}
	a := blankAges(w, ants)
	a.restamp(w.cells, stamp)
	return a, nil
}

// blankAges lacks only its stamps.
func blankAges(w *World, ants int) *Ages {
	a := &Ages{limit: w.setup.memory(), round: w.Steps(), ants: ants, painted: w.colours - 1}
	a.owners = max(1, ants)
	a.stamp = func(colour uint8, owner int) uint8 {
		switch {
		case colour == 0:
			return 0
		case a.ByAnt():
			return colour + uint8((1+owner)*a.painted)
		}
		return uint8(a.Newest())
	}
	return a
}

func (a *Ages) restamp(from *grid.Grid, stamp func(uint8) uint8) {
	a.stamps = grid.New(from.Shape())
	a.stamps.SetLimit(a.limit)
	for p, old := range from.Painted() {
		a.stamps.Set(p, stamp(old))
		a.fits()
	}
}

// See records one step. It reports false once the record outgrows the world's
// memory.
func (a *Ages) See(step *Step) bool {
	if step.Round != a.round && !a.ByAnt() {
		a.round = step.Round
		if a.rounds++; a.Newest() > newestAge {
			a.shift++
			a.restamp(a.stamps, func(old uint8) uint8 { return (old-1)/2 + 1 })
		}
	}
	return a.see(step)
}

// Step does what [World.Observe] does with [Ages.See], at nearly the speed of [World.Step].
func (a *Ages) Step(ctx context.Context, w *World, n int64) (stop Stop, err error) {
	if err := w.CheckSteps(n); err != nil {
		return Done, err
	}
	direction := n>>63 | 1
	for end := w.Steps() + n; w.Steps() != end && stop == Done && err == nil; {
		before := w.Steps()
		left := (end - before) * direction
		if a.ByAnt() {
			stop, err = a.step(ctx, w, left*direction, nil)
			continue
		}
		// The rounds up to the next number all leave one stamp. Those without an ant do not count.
		alike := min(left, ^a.rounds&(1<<a.shift-1))
		if _, untilReturn := w.muster(direction); untilReturn < math.MaxInt64 || !a.suits(w, alike) {
			stop, err = w.Observe(ctx, min(left, alike+1)*direction, a.See)
			continue
		}
		stop, err = w.run(ctx, alike*direction, watchers{record: &a.record})
		a.round, a.rounds = w.Steps(), a.rounds+(w.Steps()-before)*direction
	}
	return stop, err
}

// Newest returns the number that a cell painted now gets.
func (a *Ages) Newest() int { return 1 + int(a.rounds>>a.shift) }

// Cells returns the numbers as colours. It is valid until the next step.
func (a *Ages) Cells() grid.View { return a.stamps }
