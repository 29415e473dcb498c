package ant

import (
	"fmt"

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
	stamps *grid.Grid
	limit  int64
	round  int64 // on the world's clock
	rounds int64 // seen, in either direction
	shift  int

	owners, painted int // the ants that are told apart, or 0; the colours but blank
}

// NewAges starts a record in which all the painted cells of w are oldest. Pass
// its See method to [World.Observe].
func NewAges(w *World) (*Ages, error) { return newAges(w, func(uint8) uint8 { return 1 }) }

// NewOwners starts a record of the ant that last painted each cell, which tells so many ants apart and then
// starts again. A cell's number is its colour, and the world's number of painted colours more for each ant
// up to its owner. Cells that are painted already have no owner.
func NewOwners(w *World, owners int) (*Ages, error) {
	painted := w.colours - 1
	if owners < 1 || (owners+1)*painted > 255 {
		return nil, fmt.Errorf("cells of %d colours cannot be told apart by their ants as well", w.colours)
	}
	a, err := newAges(w, func(colour uint8) uint8 { return colour })
	if err == nil {
		a.owners, a.painted = owners, painted
	}
	return a, err
}

// ByAnt reports whether a is from [NewOwners].
func (a *Ages) ByAnt() bool { return a.owners > 0 }

func newAges(w *World, stamp func(uint8) uint8) (*Ages, error) {
	if n := w.cells.Population(); n > maxAgedStart {
		return nil, fmt.Errorf("%d cells are too many to keep an age for: the most is %d", n, maxAgedStart)
	}
	a := &Ages{limit: w.setup.memory(), round: w.Steps()}
	a.restamp(w.cells, stamp)
	return a, nil
}

func (a *Ages) restamp(from *grid.Grid, stamp func(uint8) uint8) {
	a.stamps = grid.New(from.Shape())
	a.stamps.SetLimit(a.limit)
	for p, old := range from.Painted() {
		a.set(p, stamp(old))
	}
}

func (a *Ages) set(p grid.Point, stamp uint8) (fits bool) {
	a.stamps.Set(p, stamp)
	return !a.stamps.Untidy() || a.stamps.Tidy()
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
	if step.Wrote == 0 {
		return a.set(step.Cell, 0)
	}
	if a.ByAnt() {
		return a.set(step.Cell, step.Wrote+uint8((1+step.Ant%a.owners)*a.painted))
	}
	return a.set(step.Cell, uint8(a.Newest()))
}

// Newest returns the number that a cell painted now gets.
func (a *Ages) Newest() int { return 1 + int(a.rounds>>a.shift) }

// Cells returns the numbers as colours. It is valid until the next step.
func (a *Ages) Cells() grid.View { return a.stamps }
