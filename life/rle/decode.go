// Package rle moves Life's worlds to and from Golly's patterns: the cells, the rule, the
// edges, and under a B0 rule the ground.
//
// Under B0, a pattern holds the cells that differ from the ground, and its generation
// says whether the ground is alive.
package rle

import (
	"errors"
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// A Start is what a pattern says about a world.
type Start struct {
	Edges
	// Runs yields the cells that are not dead, in reading order.
	Runs iter.Seq[grid.Run]
	// Box is the pattern's frame.
	Box grid.Box
	// Generation is for [life.Setup]. It is 0 unless the rule has a ground.
	Generation int64
	// Inverted says that the ground is alive. The plane holds the runs as they are, but
	// in a world with edges they are the dead cells: see [life.World.Invert].
	Inverted bool
}

// A rule such as LifeHistory is Life, with more states that only mark cells: the odd
// ones are alive. The last is a boundary, which kills what touches it.
var historyRule = regexp.MustCompile(`^(?i)(.+)History$`)

const boundary = 6

// maxGeneration leaves room for the steps of any run.
const maxGeneration = 4e18

// RuleOf returns the rule that a pattern asks for, without its edges, or "".
func RuleOf(p *pattern.Pattern) string {
	name, _ := splitHeader(p)
	return withoutHistory(name)
}

func withoutHistory(name string) string {
	return historyRule.ReplaceAllString(strings.TrimSpace(name), "$1")
}

func splitHeader(p *pattern.Pattern) (name, edges string) {
	name, edges, _ = strings.Cut(strings.TrimSuffix(strings.TrimSpace(p.Rule), ","), ":")
	return strings.TrimSpace(name), edges
}

// Decode finds the world in a pattern that is to run under rule, which need not be its
// own. Unless withEdges is set, any bounded grid is passed over.
func Decode(p *pattern.Pattern, rule life.Rule, withEdges bool) (*Start, error) {
	name, edges := splitHeader(p)
	// Without the rule's name, the turmites' reader sees only edges and plain cells.
	plain := *p
	plain.Rule, plain.Generation = "", ""
	if withEdges {
		plain.Rule = ":" + edges
	}
	placed, err := golly.Decode(&plain, nil)
	if err != nil {
		return nil, err
	}
	s := &Start{Edges: Edges{topologies[placed.Topology], placed.Size}, Runs: placed.Runs, Box: placed.Box}
	if historyRule.MatchString(name) && !strings.EqualFold(name, rule.String()) {
		if s.Runs, err = living(s.Runs); err != nil {
			return nil, fmt.Errorf("rule %.60q: %w", name, err)
		}
	}
	own, err := life.ParseRule(withoutHistory(name))
	if err != nil {
		own = rule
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

// living returns the live cells of a history rule's pattern.
func living(runs iter.Seq[grid.Run]) (iter.Seq[grid.Run], error) {
	for r := range runs {
		if r.Colour < boundary {
			continue
		}
		why := errors.New("which the rule lacks: use 0 to 5")
		if r.Colour == boundary {
			why = errors.New("a boundary, which Life lacks: erase it, or run the pattern in Golly")
		}
		return nil, fmt.Errorf("the cell at %d,%d has state %d, %w", r.Start.X, r.Start.Y, r.Colour, why)
	}
	return func(yield func(grid.Run) bool) {
		for r := range runs {
			r.Colour &= 1
			if r.Colour == 1 && !yield(r) {
				return
			}
		}
	}, nil
}
