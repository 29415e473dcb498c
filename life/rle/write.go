package rle

import (
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// Write writes the cells in box with their position, the rule and the edges, and under a
// B0 rule the generation.
func Write(out io.Writer, w *life.World, box grid.Box) error {
	s := w.Setup()
	if s.Rule.HasGround() {
		// Golly reads every #CXRLE line at the top. The next gives the position.
		if _, err := fmt.Fprintf(out, "#CXRLE Gen=%d\n", generationOf(w)); err != nil {
			return err
		}
	}
	return pattern.WriteRLE(out, againstGround(w), box, ruleWithEdges(s))
}

func generationOf(w *life.World) int64 { return w.Setup().Generation + w.Steps() }

func ruleWithEdges(s life.Setup) string { return s.Rule.Golly() + EdgesOf(s).String() }

// againstGround returns a world of the cells that differ from the ground.
func againstGround(w *life.World) *life.World {
	if s := w.Setup(); !s.Endless() && s.Rule.LiveGround(generationOf(w)) {
		w = w.Clone()
		w.Invert()
	}
	return w
}

// isLarger reports whether a rule is spelt as Larger than Life's are.
func isLarger(rule string) bool { return largerStart().MatchString(rule) }

var largerStart = lazy.Compile(`^R\d+,`)

// Caveat says how Golly's run of a world will differ from ours, as a phrase that starts
// "in Golly". It is empty if they agree for ever.
func Caveat(s life.Setup) string {
	switch {
	case s.Rule.Birth&1 == 1 && s.Rule.States > 2:
		return "in Golly no Generations rule has B0"
	case isLarger(s.Rule.String()) && !EdgesOf(s).IsPlain():
		return "in Golly, Larger than Life has no shifted or endless side"
	case isLarger(s.Rule.String()) && s.Topology != life.Plane &&
		min(s.Size.X, s.Size.Y) < 2*int64(s.Rule.Definition.Range()):
		return "in Golly, no side is less than twice the range"
	case strings.HasPrefix(s.Rule.String(), "MAP") && s.Rule.Neighbourhood == life.Hexagonal && s.Rule.States == 2:
		return "in Golly 3.3, only the Generations algorithm reads a hexagonal MAP in this order"
	case s.Rule.HasGround() && s.Topology == life.Field && !s.Endless():
		return "in Golly the ground beyond the edges comes alive too"
	}
	return ""
}
