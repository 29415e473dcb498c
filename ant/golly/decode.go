package golly

import (
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
)

// A Start is what a pattern says about a world.
type Start struct {
	// Rule is nil unless the pattern names a turmite.
	Rule *ant.Rule
	// Bounded says that the pattern gives a torus or a field. Otherwise Topology
	// is the plane and Size is zero.
	Topology ant.Topology
	Size     grid.Point
	Bounded  bool
	// Ants are in reading order. There may be none, even with a Rule. Those of
	// an absolute turmite face north, since Golly does not keep their headings.
	Ants []ant.Ant
	// Cells yields the painted cells in reading order, those under ants too.
	Cells iter.Seq2[grid.Point, uint8]
	// Runs yields the same cells a run at a time.
	Runs iter.Seq[grid.Run]
	// Box is the pattern's frame. It holds the cells and the ants.
	Box   grid.Box
	Steps int64
}

// Decode finds the world in a pattern. If that names no turmite, its states are
// plain colours and there are no ants.
//
// Some names fit several rules, or hold only a hash. The fallback, which may be
// nil, settles these if it is one of the rules that they fit. It has no other effect.
func Decode(p *pattern.Pattern, fallback *ant.Rule) (*Start, error) {
	name, suffix := splitRule(p.Rule)
	a, err := parseName(name, fallback)
	if err != nil {
		return nil, err
	}
	s := &Start{Rule: a.rule}
	if s.Topology, s.Size, err = ParseEdges(suffix); err != nil {
		return nil, err
	}
	if s.Steps, err = parseGeneration(p.Generation); err != nil {
		return nil, err
	}
	if s.Bounded = s.Topology != ant.Plane; s.Bounded {
		if p, err = p.Enclosed(s.Size); err != nil {
			return nil, err
		}
	}
	s.Box, s.Runs = p.Box, p.Runs()
	if a.rule != nil && int(p.MaxColour) >= a.rule.Colours() {
		if err := s.liftAnts(a); err != nil {
			return nil, err
		}
	}
	s.Cells = grid.CellsOf(s.Runs)
	return s, nil
}

// splitRule reads a header's rule as Golly does: up to a space, less a last comma.
func splitRule(rule string) (name, suffix string) {
	if fields := strings.Fields(rule); len(fields) > 0 {
		name, suffix, _ = strings.Cut(strings.TrimSuffix(fields[0], ","), ":")
	}
	return name, suffix
}

func parseGeneration(text string) (int64, error) {
	if text == "" {
		return 0, nil
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil || n < -ant.MaxSteps || n > ant.MaxSteps {
		return 0, fmt.Errorf("generation %s is beyond a world's clock, which stops at %g: lower or remove Gen=", words.Clip(text, 30), ant.MaxSteps)
	}
	return n, nil
}

// liftAnts takes the ants off the cells, and leaves the colours beneath.
func (s *Start) liftAnts(a automaton) error {
	runs, states := s.Runs, a.states()
	for r := range runs {
		if int(r.Colour) >= states {
			return fmt.Errorf("the cell at %d,%d has state %d, but the pattern's rule has only 0 to %d: "+
				"correct the cell or the rule", r.Start.X, r.Start.Y, r.Colour, states-1)
		}
		_, on, occupied := a.split(r.Colour)
		if !occupied {
			continue
		}
		if int64(len(s.Ants))+r.Length > ant.MaxAnts {
			return fmt.Errorf("the pattern has more than %s ants, the most in a world: remove some",
				words.Number(ant.MaxAnts))
		}
		for on.At = r.Start; on.At != r.End(); on.At.X++ {
			s.Ants = append(s.Ants, on)
		}
	}
	s.Runs = func(yield func(grid.Run) bool) {
		for r := range runs {
			r.Colour, _, _ = a.split(r.Colour)
			if r.Colour != 0 && !yield(r) {
				return
			}
		}
	}
	return nil
}
