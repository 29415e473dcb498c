package rle

import (
	"fmt"
	"io"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// Write writes the cells in box with their position, the rule and the edges, and under a
// B0 rule the generation.
func Write(out io.Writer, w *life.World, box grid.Box) error {
	s := w.Setup()
	generation := s.Generation + w.Steps()
	if s.Rule.HasGround() {
		// Golly reads every #CXRLE line at the top. The next gives the position.
		if _, err := fmt.Fprintf(out, "#CXRLE Gen=%d\n", generation); err != nil {
			return err
		}
	}
	if s.Topology != life.Plane && s.Rule.LiveGround(generation) {
		w = w.Clone()
		w.Invert()
	}
	return pattern.WriteRLE(out, w, box, s.Rule.Golly()+Edges{s.Topology, s.Size}.String())
}

// Caveat says how Golly's run of a world will differ from ours, as a phrase that starts
// "in Golly". It is empty if they agree for ever.
func Caveat(s life.Setup) string {
	switch {
	case s.Rule.Birth&1 == 1 && s.Rule.States > 2:
		return "in Golly no Generations rule has B0"
	case s.Rule.HasGround() && s.Topology == life.Field:
		return "in Golly the ground beyond the edges comes alive too"
	}
	return ""
}
