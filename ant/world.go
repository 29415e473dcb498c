package ant

import (
	"fmt"
	"iter"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A World is ants on cells, with a clock. It is not safe for concurrent use.
type World struct {
	setup    Setup
	cells    *grid.Grid
	colours  int
	forwards []*Machine // for each ant
	back     []*Machine // made when first needed
}

// New returns a world with blank cells.
func New(s Setup) (*World, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	return adopt(s, grid.New(s.Shape()))
}

// adopt makes a world of a checked setup and cells that suit it.
func adopt(s Setup, cells *grid.Grid) (*World, error) {
	s.Ants = slices.Clone(s.Ants)
	cells.SetLimit(s.memory())
	w := &World{setup: s, cells: cells, colours: s.Colours()}
	var err error
	w.forwards, err = w.machines(func(r *Rule) (*Rule, error) { return r, nil })
	return w, err
}

// machines lays out a rule derived from each ant's, once for each distinct one.
func (w *World) machines(derive func(*Rule) (*Rule, error)) ([]*Machine, error) {
	all, known := make([]*Machine, len(w.setup.Ants)), map[string]*Machine{}
	bytes := 0.0
	for i, a := range w.setup.Ants {
		if all[i] = known[a.Rule.text]; all[i] != nil {
			continue
		}
		rule, err := derive(a.Rule)
		if err != nil {
			return nil, err
		}
		all[i] = newMachine(rule, w.colours)
		known[a.Rule.text] = all[i]
		if bytes += 8 * float64(len(all[i].Table)); bytes > float64(w.setup.memory()) {
			return nil, &MemoryError{bytes, float64(w.setup.memory())}
		}
	}
	return all, nil
}

// Setup returns the world's present state, apart from its cells.
func (w *World) Setup() Setup {
	s := w.setup
	s.Ants = w.Ants()
	return s
}

// Ants returns a copy of the ants, in the order of their turns.
func (w *World) Ants() []Ant { return slices.Clone(w.setup.Ants) }

// AntCount returns the number of ants, present or not.
func (w *World) AntCount() int { return len(w.setup.Ants) }

// Ant returns the ant of that index.
func (w *World) Ant(i int) Ant { return w.setup.Ants[i] }

// Steps returns the clock: rounds forwards less rounds back.
func (w *World) Steps() int64 { return w.setup.Steps }

// Lattice returns the lattice of the ants' rules.
func (w *World) Lattice() grid.Lattice { return w.setup.Lattice() }

// Colours returns the number of colours that a cell can have.
func (w *World) Colours() int { return w.colours }

// Cells returns the world's own cells. Change them only through [World.Paint] or [World.PaintRuns].
func (w *World) Cells() *grid.Grid { return w.cells }

// Paint gives one cell a colour.
func (w *World) Paint(p grid.Point, colour uint8) error {
	if !p.In(w.cells.Shape().Extent()) || int(colour) >= w.colours {
		return w.checkRun(grid.Run{Start: p, Length: 1, Colour: colour})
	}
	w.cells.Set(p, colour)
	return w.tidy()
}

// PaintRuns paints runs that do not overlap, in a time that hardly grows with their lengths.
func (w *World) PaintRuns(runs iter.Seq[grid.Run]) error {
	for _, long := range []bool{true, false} {
		for r := range runs {
			if err := w.checkRun(r); err != nil {
				return err
			}
			if long != (r.Length >= grid.LongRun) {
				continue
			}
			w.cells.SetRun(r)
			if err := w.tidy(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *World) checkRun(r grid.Run) error {
	extent := w.cells.Shape().Extent()
	if p, out := r.Outside(extent); out {
		return fmt.Errorf("the cell %w", outside(w.Lattice(), p, extent))
	}
	if int(r.Colour) >= w.colours {
		return fmt.Errorf("the cell at %s has colour %d, but the rule has only 0 to %d",
			Place(w.Lattice(), r.Start), r.Colour, w.colours-1)
	}
	return nil
}

func (w *World) tidy() error {
	if w.cells.Untidy() && !w.cells.Tidy() {
		return grid.ErrTooLarge
	}
	return nil
}

// SetAnts replaces the ants with others that have as many colours, or changes nothing.
func (w *World) SetAnts(ants []Ant) error {
	s := w.setup
	s.Ants = ants
	if err := s.Check(); err != nil {
		return err
	} else if s.Lattice() != w.Lattice() || s.Colours() != w.colours {
		return fmt.Errorf("the world needs rules of %d colours on the %s lattice", w.colours, w.Lattice())
	}
	next, err := adopt(s, w.cells)
	if err == nil {
		*w = *next
	}
	return err
}

// Clone returns a copy of w that runs apart from it.
func (w *World) Clone() *World {
	return &World{setup: w.Setup(), cells: w.cells.Clone(), colours: w.colours, forwards: w.forwards, back: w.back}
}

// SameState reports whether w and other, which came from one setup, have the
// same cells and ants. The clocks may differ.
func (w *World) SameState(other *World) bool { return w.sameAnts(other) && w.cells.Equal(other.cells) }

func (w *World) sameAnts(other *World) bool {
	return slices.EqualFunc(w.setup.Ants, other.setup.Ants, func(a, b Ant) bool {
		a.Rule, b.Rule = nil, nil
		return a == b
	})
}

// Reversible returns the reason why steps cannot be undone, or nil if they can.
func (w *World) Reversible() error {
	if w.back != nil {
		return nil
	}
	switch w.setup.Collide {
	case Block:
		return fmt.Errorf("collision mode %s cannot be undone: an ant that was blocked looks like one that has just arrived; use share or bounce", Block)
	case Duel:
		return fmt.Errorf("collision mode %s cannot be undone: nothing on the ground tells of a dead ant; use share or bounce", Duel)
	}
	var err error
	w.back, err = w.machines(func(r *Rule) (*Rule, error) {
		if r.Colours() < w.colours {
			return nil, fmt.Errorf("rule %s cannot be undone among %d colours: it reads colour %d as 0; give every ant as many colours", r, w.colours, r.Colours())
		}
		return r.Inverse()
	})
	return err
}
