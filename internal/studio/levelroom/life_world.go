package levelroom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
)

// A lifePlan is all that makes the cells before any edit.
type lifePlan struct {
	network
	lifetool.Settings
	odd bool // the plane starts on the ground of a B0 rule's odd steps
}

// A lifeStart is the first cells of a plan.
type lifeStart struct {
	cells   lifetool.World
	states  int
	plotter *plotter // nil on the grid
	box     grid.Box // of the world or the soup, on the grid
}

// worlds returns those that the network can be.
func (p lifePlan) worlds() []string {
	switch p.name {
	case onGrid:
		return []string{"torus", "field", "plane"}
	case "square", "hex", "triangle", "cube":
		return []string{"torus", "field"}
	}
	return []string{"field"}
}

// edges returns the world that was asked for, or a field if the network cannot be that.
func (p lifePlan) edges() string {
	if slices.Contains(p.worlds(), p.World) {
		return p.World
	}
	return "field"
}

// bound gives the plan the edges of a rule or a file, which its error is said of.
func (p *lifePlan) bound(edges rle.Edges, limits sizing) error {
	p.World = edges.Topology.String()
	if p.edges() != p.World || p.name == "cube" || p.name == fromFile {
		return errors.New("has a grid that these cells cannot take: leave it out, or choose other cells")
	}
	limits.size = &p.flat
	sides := fmt.Sprintf("%dx%d", edges.Size.X, edges.Size.Y)
	if edges.Topology != life.Plane && limits.settings().Set("size", sides) != nil {
		return fmt.Errorf("has a world of %s, and the studio's have sides from %d to %d: use the command line",
			sides, limits.least, limits.most)
	}
	return nil
}

// forTool fills in the tool's settings that the room keeps in its own way.
func (p lifePlan) forTool() *lifePlan {
	p.World = p.edges()
	if p.name != onGrid {
		p.Graph = p.name
	}
	return &p
}

func (p lifePlan) start(ctx context.Context) (*lifeStart, error) {
	p = *p.forTool()
	rule, err := p.ParseRule()
	if err != nil { // readRule has let it through
		return nil, errors.New("that rule is for graphs, so choose other cells than the grid's")
	}
	if p.name != onGrid {
		return p.startOnGraph(ctx, rule)
	}
	size := grid.Point{X: int64(p.flat.width), Y: int64(p.flat.height), Z: 1}
	// A run holds its first cells, those after its last edit, and the present ones.
	setup := life.Setup{Rule: rule.OnGrid, Size: size, Memory: stage.MaxMemory / 4}
	if p.odd {
		setup.Generation = 1
	}
	g, err := p.NewGrid(ctx, setup)
	return &lifeStart{cells: g, states: rule.States, box: grid.Centred(size)}, err
}

func (p lifePlan) startOnGraph(ctx context.Context, rule lifetool.Rule) (*lifeStart, error) {
	tiling, err := p.Tiling(rule)
	if err != nil {
		return nil, err
	}
	g, err := p.build(ctx, tiling)
	if err != nil {
		return nil, err
	}
	states, err := p.FirstStates(g, rule)
	if err != nil {
		return nil, err
	}
	cells := &lifetool.Graph{Graph: g, Rule: rule.Rule}
	return &lifeStart{cells: cells, states: rule.States, plotter: &plotter{graph: g}}, cells.SetStates(states)
}
