package lifetool

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/graphs"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/seed"
)

// What a run does where the flags are silent.
const (
	UsualSoup  = 0.35
	UsualSteps = 500
	usualSide  = 128
)

// Settings say what world to make, whatever its size and before any cell is painted.
type Settings struct {
	Rule  string // the command's argument
	Graph string // "" for the grid
	World string // "" leaves it to the other flags
	Soup  setting.Optional[float64]
	Seed  string
}

// Defaults returns the settings of a command with no flags.
func Defaults() Settings { return Settings{Rule: life.Conway.String()} }

var topologies = map[string]life.Topology{"plane": life.Plane, "field": life.Field, "torus": life.Torus}

// Table returns their rows.
func (s *Settings) Table() setting.Table {
	return setting.Table{
		graphs.Setting(&s.Graph, "run on a graph:"),
		setting.Of(&s.World, "world", setting.OneOf("plane", "field", "torus"),
			"plane, field (dead beyond its edges) or torus").Labelled("World"),
		setting.Maybe(&s.Soup, "soup", setting.Share(),
			"bring this share of the cells to life at random (default 0.35, without a start)").Labelled("Soup"),
		tool.Seed(&s.Seed),
	}
}

// A Rule is in the terms of graphs, and unless only they have it, in those of the grid.
type Rule struct {
	graph.Rule
	OnGrid life.Rule
}

// ParseRule reads the rule, for the grid or a graph.
func (s Settings) ParseRule() (r Rule, err error) {
	r.Rule, err = graph.ParseRule(s.Rule)
	if s.Graph != "" {
		r.OnGrid, _ = life.ParseRule(r.String())
		return r, err
	}
	suitsGraphs := err == nil && strings.ContainsAny(s.Rule, "-,.%")
	r.OnGrid, err = life.ParseRule(s.Rule)
	switch {
	case r.OnGrid.Definition != nil:
		r.Rule = graph.Rule{States: r.OnGrid.States}
	case err == nil:
		r.Rule, err = graph.ParseRule(r.OnGrid.String())
	case suitsGraphs:
		err = fmt.Errorf("rule %.60q: lists and shares are for graphs: "+
			"add --graph square, or write each count as a digit, as in B3/S23", s.Rule)
	}
	return r, err
}

// NewGrid makes a world on the grid, with any soup. The setup gives all but the topology.
func (s Settings) NewGrid(ctx context.Context, setup life.Setup) (Grid, error) {
	setup.Topology = topologies[s.World]
	w, err := life.New(setup)
	if err == nil && s.Soup.Given {
		err = w.Soup(ctx, grid.Centred(soupSize(setup.Size)), s.Soup.Value, seed.Of(s.Seed))
	}
	return Grid{w}, err
}

// soupSize gives any endless side of a world the usual length.
func soupSize(world grid.Point) grid.Point {
	return grid.Point{X: cmp.Or(world.X, usualSide), Y: cmp.Or(world.Y, usualSide), Z: 1}
}

// Tiling returns all of a built-in graph but its size. The rule picks its neighbourhood.
func (s Settings) Tiling(r Rule) (graph.Tiling, error) {
	name := strings.ToLower(s.Graph)
	if r.Neighbourhood == life.Hexagonal && slices.Contains([]string{"square", "triangle", "cube", "penrose"}, name) {
		return graph.Tiling{}, fmt.Errorf("the H of %v means hexagons: leave it out, or use the hex graph", r)
	}
	corners := r.Neighbourhood != life.VonNeumann
	return graph.Tiling{Name: name, Corners: corners, Wrap: s.World == "torus", Seed: seed.Of(s.Seed)}, nil
}

// FirstStates returns the soup on a graph, if the rule can run there.
func (s Settings) FirstStates(g *graph.Graph, r Rule) ([]uint8, error) {
	return graph.Soup(g.Len(), s.Soup.Value, seed.Of(s.Seed)), r.CheckOn(g)
}
