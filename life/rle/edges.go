package rle

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/golly"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// Edges are what follows the colon in a rule such as B3/S23:T64,48.
type Edges struct {
	Topology life.Topology
	Size     grid.Point // zero for the plane; otherwise a side of 0 is endless
	Shift    grid.Point // as in [life.Setup]
}

var topologies = map[ant.Topology]life.Topology{ant.Plane: life.Plane, ant.Field: life.Field, ant.Torus: life.Torus}

// ParseTyped parts a rule, as Golly's users type it, from its edges. Those are nil if
// it has none.
func ParseTyped(text string) (rule string, edges *Edges, err error) {
	rule, suffix, _ := strings.Cut(text, ":")
	rule, suffix = withoutHistory(rule), strings.Join(strings.Fields(suffix), "")
	if suffix == "" {
		return rule, nil, nil
	}
	e, err := parseEdges(suffix)
	if err != nil {
		return "", nil, err
	}
	return rule, &e, nil
}

func parseEdges(suffix string) (Edges, error) {
	g, err := golly.ParseGrid(suffix)
	return Edges{topologies[g.Topology], g.Size, g.Shift}, err
}

// IsPlain reports whether the edges are those of the plane, or a field or torus with two ends and no shift.
func (e Edges) IsPlain() bool {
	return e.Topology == life.Plane || e.Size.X > 0 && e.Size.Y > 0 && e.Shift == grid.Point{}
}

// String spells the edges with their colon, and the plane as nothing.
func (e Edges) String() string {
	side := func(length, shift int64) string { return strings.TrimSuffix(fmt.Sprintf("%d%+d", length, shift), "+0") }
	sides := side(e.Size.X, e.Shift.X) + "," + side(e.Size.Y, e.Shift.Y)
	switch e.Topology {
	case life.Torus:
		return ":T" + sides
	case life.Field:
		return ":P" + sides
	}
	return ""
}

// EdgesOf returns those of a world.
func EdgesOf(s life.Setup) Edges { return Edges{s.Topology, s.Size, s.Shift} }
