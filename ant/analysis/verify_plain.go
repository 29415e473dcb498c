package analysis

import (
	"iter"
	"maps"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// What only one of several ants can see.
const (
	sawWayBarred sight = 1 << 14
	sawNothing   sight = 1 << 15 // it is dead
)

// A plainWalker is any number of ants on the plain engine. It forgets nothing.
type plainWalker struct {
	*ant.Plain
	seesFrom int64 // the clock reading before which no sight is wanted
	seen     []sight
	read     map[grid.Point]bool // nil before the stretch
	order    []grid.Point        // in which those were first read
}

func (w *plainWalker) walk(n int64) ([]sight, error) {
	w.seen = w.seen[:0]
	before := slices.Clone(w.Ants)
	for range n {
		if w.Steps < w.seesFrom {
			w.Round()
			continue
		}
		copy(before, w.Ants)
		for i := range before {
			w.seen = append(w.seen, w.look(i))
		}
		w.Round()
		round := w.seen[len(w.seen)-len(before):]
		for i, a := range before {
			if a.At == w.Ants[i].At {
				round[i] |= sawWayBarred
			}
		}
	}
	if max(len(w.Cells), len(w.read)) > MaxCertifiedCells {
		return nil, ErrTooLarge
	}
	return w.seen, nil
}

// look returns what an ant will see in the next round. On a shared cell, those before it will have painted.
func (w *plainWalker) look(i int) sight {
	a := w.Ants[i]
	if a.Away != ant.Present {
		return sawNothing
	}
	if w.read != nil && !w.read[a.At] {
		w.read[a.At] = true
		w.order = append(w.order, a.At)
	}
	colour := w.Cells[a.At]
	for _, earlier := range w.Ants[:i] {
		if earlier.Away == ant.Present && earlier.At == a.At {
			colour = earlier.Rule.Move(earlier.State, colour).Colour
		}
	}
	return newSight(colour, a.Heading)
}

func (w *plainWalker) clone() walker {
	twin := ant.Plain{Setup: w.Setup, Cells: maps.Clone(w.Cells)}
	twin.Ants = slices.Clone(w.Ants)
	return &plainWalker{Plain: &twin, seesFrom: w.seesFrom}
}

func (w *plainWalker) ants() []ant.Ant               { return w.Ants }
func (w *plainWalker) colour(p grid.Point) uint8     { return w.Cells[p] }
func (w *plainWalker) painted() iter.Seq[grid.Point] { return maps.Keys(w.Cells) }
func (w *plainWalker) beginStretch()                 { w.read = map[grid.Point]bool{} }
func (w *plainWalker) reads() iter.Seq[grid.Point]   { return slices.Values(w.order) }
func (w *plainWalker) recalls(_, _ grid.Point) bool  { return true }
