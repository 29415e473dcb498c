package lifetool

import (
	"context"
	"image"
	"math/big"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

// A World is Life's cells: a [Grid] or a [*Graph].
type World interface {
	Steps() int64
	Population() int64
	// Count is Population, however large.
	Count() *big.Int
	Step(ctx context.Context, n int64) error
	// Copy returns a world that changes apart from this one.
	Copy() World

	still(Look) cells.Still
	// film returns what draws each frame of a run that ends at that step.
	film(ctx context.Context, l Look, end int64) (func() *image.RGBA, error)
	describe(*report)
}

// A Grid is a world on the square or hexagonal grid.
type Grid struct{ *life.World }

// Copy returns a world that changes apart from g.
func (g Grid) Copy() World { return Grid{g.Clone()} }

// Lattice returns the shape of the cells.
func (g Grid) Lattice() grid.Lattice {
	if g.Setup().Rule.Neighbourhood == life.Hexagonal {
		return grid.Hex
	}
	return grid.Square
}

// Scene returns the world for drawing.
func (g Grid) Scene(palette picture.Palette) picture.Scene {
	return picture.Scene{Lattice: g.Lattice(), Cells: g.World, Edges: g.Edges(), Palette: palette}
}

// A Graph is a world on a graph.
type Graph struct {
	*graph.World
	Graph  *graph.Graph
	Rule   graph.Rule
	name   string
	tiling graph.Tiling // the zero one for a file
	before int64        // the steps that were taken before SetStates
}

// SetStates gives every node a state. A new Graph needs it before anything else.
func (g *Graph) SetStates(states []uint8) error {
	w, err := graph.NewWorld(g.Graph, g.Rule, states)
	if err != nil {
		return err
	}
	if g.World != nil {
		g.before = g.Steps()
	}
	g.World = w
	return nil
}

// Steps returns the number that have been taken.
func (g *Graph) Steps() int64 { return g.before + g.World.Steps() }

// Count returns the number of nodes that are alive or dying.
func (g *Graph) Count() *big.Int { return big.NewInt(g.Population()) }

// Step takes n of them, unless ctx ends first.
func (g *Graph) Step(ctx context.Context, n int64) error { return g.Run(ctx, n) }

// Copy returns a world that changes apart from g.
func (g *Graph) Copy() World {
	other := *g
	other.World = g.Clone()
	return &other
}

func (g *Graph) isCube() bool { return g.tiling.Name == "cube" }

// box returns the cells of a tiling that has rows.
func (g *Graph) box() grid.Box {
	t := g.tiling
	return grid.Centred(grid.Point{X: int64(t.Width), Y: int64(t.Height), Z: int64(max(t.Depth, 1))})
}
