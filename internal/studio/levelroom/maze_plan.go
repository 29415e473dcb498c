package levelroom

import (
	"context"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/tool/mazetool/mazesettings"
	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/seed"
)

type mazePlan struct {
	kit.Network
	mazesettings.Settings
	masking
}

type carvedMaze struct {
	*maze.Maze
	census           maze.Census
	way              []int
	difficulty       int
	bridged, dropped int
	tiles            *level.Map // nil on a graph
	moves            []int32    // from the start to each tile or node
	most             int
	plotter          kit.Plotter
}

func (p mazePlan) board(ctx context.Context, shape *maskFile, seed uint64) (*maze.Board, error) {
	s := p.Flat
	if p.Name == kit.OnGrid && shape == nil {
		return maze.Grid(s.Width, s.Height, nil)
	}
	if p.Name == kit.OnGrid {
		return maze.Grid(s.Width, s.Height, shape.OverGrid(s.Width, s.Height))
	}
	g, err := p.Build(ctx, graph.Tiling{Seed: seed})
	if err != nil {
		return nil, err
	}
	if shape == nil {
		return maze.OnGraph(g, nil)
	}
	return maze.OnGraph(g, shape.OverGraph(g))
}

func (p mazePlan) carve(ctx context.Context) (*carvedMaze, error) {
	shape, err := p.shape()
	if err != nil {
		return nil, err
	}
	var b *maze.Board
	o := p.Options()
	generate := func(seed uint64) (m *maze.Maze, err error) {
		if b == nil || p.Name == "voronoi" { // the seed scatters its cells too
			if b, err = p.board(ctx, shape, seed); err != nil {
				return nil, err
			}
		}
		o.Seed = seed
		return maze.Generate(ctx, b, o)
	}
	seeds, err := p.Difficulty.Seeds(seed.Of(p.Seed), 1, generate)
	if err != nil {
		return nil, err
	}
	m, err := generate(seeds[0])
	if err != nil {
		return nil, err
	}
	c := &carvedMaze{Maze: m, census: m.Census(), way: m.Solve(), bridged: b.Bridged, dropped: b.Dropped}
	c.difficulty = m.Rate(c.way).Difficulty
	c.tiles, c.plotter.Graph = m.Map(), m.Graph()
	if c.tiles != nil {
		c.moves, c.most = floodTiles(c.tiles)
		return c, nil
	}
	passages := m.Passages()
	c.moves, c.most = flood(passages.Len(), m.Start, func(v int, visit func(int)) {
		for _, u := range passages.Neighbours(v) {
			visit(int(u))
		}
	})
	return c, nil
}
