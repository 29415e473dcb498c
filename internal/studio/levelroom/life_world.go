package levelroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/seed"
)

// A population is Life's cells, on the grid or on a graph.
type population interface {
	Steps() int64
	Population() int64
	Step(ctx context.Context, n int64) error
	state(at grid.Point) uint8
	// apply passes over the cells that the world lacks.
	apply([]edit) error
	clone() population
	// snapshot returns the cells as a file for --start.
	snapshot() stage.Input
}

type gridCells struct{ *life.World }

func (g gridCells) clone() population         { return gridCells{g.Clone()} }
func (g gridCells) state(at grid.Point) uint8 { return g.Sample(grid.BoxAt(at), 1).Colour[0] }
func (g gridCells) has(at grid.Point) bool    { return g.Edges().Empty() || at.In(g.Edges()) }

func (g gridCells) apply(edits []edit) error {
	for _, e := range edits {
		if !g.has(e.at) {
			continue
		} else if err := g.Set(e.at, uint8(min(int(e.state), g.Setup().Rule.States-1))); err != nil {
			return err
		}
	}
	return nil
}

func (g gridCells) snapshot() stage.Input {
	return stage.Input{Name: "start.rle", Write: func(w io.Writer) error {
		return rle.Write(w, g.World, cmp.Or(g.Edges(), g.Bounds().Union(grid.BoxAt(grid.Point{}))))
	}}
}

type graphCells struct {
	*graph.World
	graph  *graph.Graph
	rule   graph.Rule
	before int64 // steps that were taken before the last edit made a new world
}

func (g *graphCells) Steps() int64                            { return g.before + g.World.Steps() }
func (g *graphCells) Step(ctx context.Context, n int64) error { return g.Run(ctx, n) }
func (g *graphCells) state(at grid.Point) uint8               { return g.States()[at.X] }
func (g *graphCells) clone() population                       { return &graphCells{g.Clone(), g.graph, g.rule, g.before} }

func (g *graphCells) apply(edits []edit) error {
	states := slices.Clone(g.States())
	for _, e := range edits {
		if e.at.X >= 0 && e.at.X < int64(len(states)) {
			states[e.at.X] = uint8(min(int(e.state), g.rule.States-1))
		}
	}
	w, err := graph.NewWorld(g.graph, g.rule, states)
	if err == nil {
		g.before, g.World = g.Steps(), w
	}
	return err
}

func (g *graphCells) snapshot() stage.Input {
	return stage.Input{Name: "start.txt", Write: func(w io.Writer) error { return graph.WriteStates(w, g.graph, g.States()) }}
}

// A lifePlan is all that makes the cells before any edit.
type lifePlan struct {
	network
	rule, world, seed string
	soup              float64
	odd               bool // the plane starts on the ground of a B0 rule's odd steps
}

// A sown plan is its first cells.
type sown struct {
	cells   population
	rule    graph.Rule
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
	if slices.Contains(p.worlds(), p.world) {
		return p.world
	}
	return "field"
}

// bound gives the plan the edges of a rule or a file, which its error is said of.
func (p *lifePlan) bound(edges rle.Edges, limits sizing) error {
	p.world = edges.Topology.String()
	if p.edges() != p.world || p.name == "cube" || p.name == fromFile {
		return errors.New("has a grid that these cells cannot take: leave it out, or choose other cells")
	}
	if edges.Topology == life.Plane {
		return nil
	}
	limits.size = &p.flat
	sides := fmt.Sprintf("%dx%d", edges.Size.X, edges.Size.Y)
	if limits.settings()[0].Set(sides) != nil {
		return fmt.Errorf("has a world of %s, and the studio's have sides from %d to %d: use the command line",
			sides, limits.least, limits.most)
	}
	return nil
}

func (p lifePlan) sow(ctx context.Context) (*sown, error) {
	rule, err := graph.ParseRule(p.rule)
	if err != nil {
		return nil, err
	}
	if p.name == onGrid {
		return p.sowGrid(ctx, rule)
	} else if rule.Neighbourhood == life.Hexagonal && slices.Contains([]string{"square", "triangle", "cube", "penrose"}, p.name) {
		return nil, fmt.Errorf("the H of %v means hexagons, so leave it out or choose other cells", rule)
	}
	g, err := p.build(graph.Tiling{Corners: rule.Neighbourhood != life.VonNeumann, Wrap: p.edges() == "torus", Seed: seed.Of(p.seed)})
	if err != nil {
		return nil, err
	} else if err := rule.CheckOn(g); err != nil {
		return nil, err
	}
	w, err := graph.NewWorld(g, rule, graph.Soup(g.Len(), p.soup, seed.Of(p.seed)))
	return &sown{cells: &graphCells{World: w, graph: g, rule: rule}, rule: rule, plotter: &plotter{graph: g}}, err
}

func (p lifePlan) sowGrid(ctx context.Context, general graph.Rule) (*sown, error) {
	rule, err := life.ParseRule(p.rule)
	if err != nil {
		return nil, errors.New("that rule is for graphs, so choose other cells than the grid's")
	}
	size := grid.Point{X: int64(p.flat.width), Y: int64(p.flat.height), Z: 1}
	topology := map[string]life.Topology{"plane": life.Plane, "field": life.Field, "torus": life.Torus}[p.world]
	// A run holds its first cells, those after its last edit, and the present ones.
	setup := life.Setup{Rule: rule, Topology: topology, Size: size, Memory: stage.MaxMemory / 4}
	if p.odd {
		setup.Generation = 1
	}
	w, err := life.New(setup)
	if err != nil {
		return nil, err
	}
	return &sown{cells: gridCells{w}, rule: general, box: grid.Centred(size)}, w.Soup(ctx, grid.Centred(size), p.soup, seed.Of(p.seed))
}

// A history takes sown cells through some edits to any step. A step cannot be undone,
// so it goes back by starting again.
type history struct {
	first, now population
	edited     population // just after the last edit that has been applied, or the first
	applied    int
}

func newHistory(first population) *history {
	return &history{first: first, now: first.clone(), edited: first}
}

// reach goes towards a step until ctx ends.
func (h *history) reach(ctx context.Context, step int64, edits []edit) error {
	if step < h.edited.Steps() {
		*h = *newHistory(h.first)
	} else if step < h.now.Steps() {
		h.now = h.edited.clone()
	}
	for {
		due := h.applied
		for due < len(edits) && edits[due].step <= h.now.Steps() {
			due++
		}
		if due > h.applied {
			err := h.now.apply(edits[h.applied:due])
			if h.applied, h.edited = due, h.now.clone(); err != nil {
				return err
			}
		}
		next := step
		if due < len(edits) {
			next = min(step, edits[due].step)
		}
		if h.now.Steps() == step {
			return nil
		} else if err := h.now.Step(ctx, next-h.now.Steps()); err != nil {
			return err
		}
	}
}
