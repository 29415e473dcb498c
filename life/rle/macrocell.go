package rle

import (
	"io"
	"strconv"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

// WriteMacrocell writes the cells in box with their position, the rule, the edges and the generation.
// It costs the nodes of [life.World.Tree], however many cells they hold.
func WriteMacrocell(out io.Writer, w *life.World, box grid.Box) error {
	s := w.Setup()
	header := pattern.MacrocellHeader{Rule: ruleWithEdges(s), ManyStates: s.Rule.States > 2 || !s.Rule.FitsBoard()}
	if n := generationOf(w); n > 0 || s.Rule.HasGround() {
		header.Generation = strconv.FormatInt(n, 10)
	}
	return pattern.WriteMacrocell(out, againstGround(w).Tree(), box, header, s.Memory)
}

// MacrocellCaveat is [Caveat] for a macrocell file, which only some of Golly's engines read.
func MacrocellCaveat(s life.Setup) string {
	switch r := s.Rule; {
	case isLarger(r.String()):
		return "in Golly, Larger than Life reads only RLE"
	case r.HasGround() && !r.LiveGround(0):
		return "in Golly a rule whose ground blinks reads only RLE"
	}
	return Caveat(s)
}
