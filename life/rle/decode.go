// Package rle moves Life's worlds to and from Golly's patterns: the cells, the rule, the
// edges, and under a B0 rule the ground.
//
// Under B0, a pattern holds the cells that differ from the ground, and its generation
// says whether the ground is alive.
package rle

import (
	"fmt"
	"iter"
	"strconv"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// A Start is what a pattern says about a world.
type Start struct {
	Edges
	// Runs yields the cells that are not dead, in reading order.
	Runs iter.Seq[grid.Run]
	// Tree, unless it is nil, holds the same cells, which may be too many to list.
	Tree *grid.Tree
	// Box is the pattern's frame.
	Box grid.Box
	// Generation is for [life.Setup]. It is 0 unless the rule has a ground, or the file is a macrocell.
	Generation int64
	// Inverted says that the ground is alive. The plane holds the runs as they are, but
	// in a world with edges they are the dead cells: see [life.World.Invert].
	Inverted bool
}

// A rule such as LifeHistory is Life, with more states that only mark cells: the odd
// ones are alive. The last is a boundary, which kills what touches it.
var historyRule = lazy.Compile(`^(?i)(.+)History$`)

const boundary = 6

// maxGeneration leaves room for the steps of any run.
const maxGeneration = 4e18

// RuleOf returns the rule that a pattern asks for, without its edges, or "".
func RuleOf(p *pattern.Pattern) string {
	name, _ := splitHeader(p)
	return withoutHistory(name)
}

func withoutHistory(name string) string {
	return historyRule().ReplaceAllString(strings.TrimSpace(name), "$1")
}

func splitHeader(p *pattern.Pattern) (name, edges string) {
	name, edges, _ = strings.Cut(strings.TrimSuffix(strings.TrimSpace(p.Rule), ","), ":")
	return strings.TrimSpace(name), edges
}

// Decode finds the world in a pattern that is to run under rule, which need not be its
// own. Unless withEdges is set, any bounded grid is passed over.
func Decode(p *pattern.Pattern, rule life.Rule, withEdges bool) (*Start, error) {
	name, edges := splitHeader(p)
	s := &Start{}
	var err error
	if withEdges {
		s.Edges, err = parseEdges(firstWord(edges))
	}
	if s.Topology != life.Plane {
		p, err = p.Enclosed(s.Size)
	}
	if err != nil {
		return nil, err
	}
	s.Runs, s.Box, s.Tree = p.Runs(), p.Box, p.Tree
	own, err := life.ParseRule(withoutHistory(name))
	if err != nil {
		own = rule
	}
	switch {
	case historyRule().MatchString(name) && !strings.EqualFold(name, rule.String()):
		if err := checkHistory(p); err != nil {
			return nil, fmt.Errorf("rule %.60q: %w", name, err)
		}
		s.recolour(&[256]uint8{1: 1, 3: 1, 5: 1})
	case p.Format == pattern.MCell && err == nil:
		// MCell colours live cells by their age, with states that the rule lacks.
		var states [256]uint8
		for state := range states {
			states[state] = 1
			if state < own.States {
				states[state] = uint8(state)
			}
		}
		s.recolour(&states)
	}
	if p.Generation != "" && p.Format == pattern.Macrocell && !rule.HasGround() {
		s.Generation = generation(p.Generation)
	}
	if p.Generation != "" && own.HasGround() && rule.HasGround() {
		s.Generation = generation(p.Generation)
		s.Inverted = own.LiveGround(s.Generation)
	}
	return s, nil
}

// generation keeps only the parity of a number that no run could count on from.
func generation(digits string) int64 {
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || n < 0 || n > maxGeneration {
		return int64(digits[len(digits)-1] & 1)
	}
	return n
}

// firstWord reads edges as Golly does: up to a space, less a last comma.
func firstWord(text string) string {
	if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
		text = text[:end]
	}
	return strings.TrimSuffix(text, ",")
}

// checkHistory refuses the states of a history rule that are neither alive nor dead.
func checkHistory(p *pattern.Pattern) error {
	if p.MaxColour < boundary {
		return nil
	}
	cell, state := "a cell", p.MaxColour
	if p.Tree == nil {
		for r := range p.Runs() {
			if r.Colour >= boundary {
				cell, state = fmt.Sprintf("the cell at %d,%d", r.Start.X, r.Start.Y), r.Colour
				break
			}
		}
	}
	why := "which the rule lacks: use 0 to 5"
	if state == boundary {
		why = "a boundary, which Life lacks: erase it, or run the pattern in Golly"
	}
	return fmt.Errorf("%s has state %d, %s", cell, state, why)
}

// recolour gives each cell that is not dead its state's entry.
func (s *Start) recolour(states *[256]uint8) {
	if s.Tree != nil {
		s.Tree = s.Tree.Recoloured(states)
	}
	runs := s.Runs
	s.Runs = func(yield func(grid.Run) bool) {
		for r := range runs {
			r.Colour = states[r.Colour]
			if r.Colour != 0 && !yield(r) {
				return
			}
		}
	}
}

// Bounds returns the least box that holds the cells.
func (s *Start) Bounds() grid.Box {
	if s.Tree != nil {
		return s.Tree.Bounds()
	}
	return grid.BoundsOf(s.Runs)
}
