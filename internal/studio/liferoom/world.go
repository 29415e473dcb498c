package liferoom

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/life/rulefile"
)

// worldMemory is for the present cells and their memo. The first cells, and those after the last edit, have no memo.
const worldMemory = stage.MaxMemory / 2

// A plan is all that makes the cells before any edit.
type plan struct {
	kit.Network
	lifetool.Settings
	rules *ruleFile  // nil for none
	kept  *keptStart // likewise. It stands in place of the world, the size and the soup
	odd   bool       // the plane starts on the ground of a B0 rule's odd steps
}

// A firstCells is the first cells of a plan.
type firstCells struct {
	cells   lifetool.World
	states  int
	table   *rulefile.File // the rule's, if it has one
	plotter *kit.Plotter   // nil on the grid
	box     grid.Box       // of the world or the soup, on the grid
}

// worlds returns those that the network can be.
func (p plan) worlds() []string {
	switch p.Name {
	case kit.OnGrid:
		return []string{"torus", "field", "plane"}
	case "square", "hex", "triangle", "cube":
		return []string{"torus", "field"}
	}
	return []string{"field"}
}

// edges returns the world that was asked for, or a field if the network cannot be that.
func (p plan) edges() string {
	if slices.Contains(p.worlds(), p.World) {
		return p.World
	}
	return "field"
}

// bound gives the plan the edges of a rule or a file, which its error is said of.
func (p *plan) bound(edges rle.Edges, limits kit.Sizing) error {
	p.World = edges.Topology.String()
	if !edges.IsPlain() || p.edges() != p.World || p.Name == "cube" || p.Name == kit.FromFile {
		return errors.New("has a grid that these cells cannot take: leave it out, or choose other cells")
	}
	limits.Size = &p.Flat
	sides := fmt.Sprintf("%dx%d", edges.Size.X, edges.Size.Y)
	if edges.Topology != life.Plane && limits.Settings().Set("size", sides) != nil {
		return fmt.Errorf("has a world of %s, and the studio's have sides from %d to %d: use the command line",
			sides, limits.Least, limits.Most)
	}
	return nil
}

// forTool fills in the tool's settings that the room keeps in its own way.
func (p plan) forTool() *plan {
	p.World = p.edges()
	if p.Name != kit.OnGrid {
		p.Graph = p.Name
	}
	return &p
}

func (p plan) start(ctx context.Context) (*firstCells, error) {
	p = *p.forTool()
	rule, err := p.parseRule()
	if err != nil {
		return nil, err
	}
	if p.Name != kit.OnGrid {
		return p.startOnGraph(ctx, rule)
	}
	if p.kept != nil {
		return p.startFromFile(ctx, rule)
	}
	size := grid.Point{X: int64(p.Flat.Width), Y: int64(p.Flat.Height), Z: 1}
	setup := life.Setup{Rule: rule.OnGrid, Size: size, Memory: worldMemory}
	if p.odd {
		setup.Generation = 1
	}
	g, err := p.NewGrid(ctx, setup)
	return &firstCells{cells: g, states: rule.States, table: p.table(p.Rule), box: grid.Centred(size)}, err
}

func (p plan) startFromFile(ctx context.Context, rule lifetool.Rule) (*firstCells, error) {
	from, err := rle.Decode(p.kept.Pattern, rule.OnGrid, true)
	if err != nil {
		return nil, err
	}
	g, err := lifetool.Settings{World: from.Topology.String()}.NewGrid(ctx, life.Setup{
		Rule: rule.OnGrid, Size: from.Size, Shift: from.Shift, Generation: from.Generation, Memory: worldMemory,
	})
	if err == nil {
		err = g.PaintStart(from)
	}
	if err != nil {
		return nil, err
	}
	box := g.Edges()
	if g.Setup().Endless() {
		box = view.Padded(g.Lattice(), g.Bounds().Union(grid.BoxAt(g.Bounds().Min)))
	}
	return &firstCells{cells: g, states: rule.States, table: p.table(p.Rule), box: box}, nil
}

func (p plan) startOnGraph(ctx context.Context, rule lifetool.Rule) (*firstCells, error) {
	tiling, err := p.Tiling(rule)
	if err != nil {
		return nil, err
	}
	g, err := p.Build(ctx, tiling)
	if err != nil {
		return nil, err
	}
	states, err := p.FirstStates(g, rule)
	if err != nil {
		return nil, err
	}
	cells := &lifetool.Graph{Graph: g, Rule: rule.Rule}
	return &firstCells{cells: cells, states: rule.States, plotter: &kit.Plotter{Graph: g}}, cells.SetStates(states)
}
