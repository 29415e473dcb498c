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
	Size     grid.Point // zero for the plane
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
	topology, size, err := golly.ParseEdges(suffix)
	if err != nil {
		return "", nil, err
	}
	return rule, &Edges{topologies[topology], size}, nil
}

// String spells the edges with their colon, and the plane as nothing.
func (e Edges) String() string {
	switch e.Topology {
	case life.Torus:
		return fmt.Sprintf(":T%d,%d", e.Size.X, e.Size.Y)
	case life.Field:
		return fmt.Sprintf(":P%d,%d", e.Size.X, e.Size.Y)
	}
	return ""
}
