package mazetool

import (
	"context"
	"errors"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/graphs"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/mask"
	"github.com/formic-lab/formic/output"
)

const graphSide = 20 // by default

// A ground says what a maze is made on.
type ground struct {
	Size        setting.Optional[[]int64]
	Graph, Mask string
}

func (s *ground) table() setting.Table {
	return setting.Table{
		setting.Maybe(&s.Size, "size", setting.Size(), "cells, as in 20 or 30x42 (default 30x12 on a grid, or a page)"),
		graphs.Setting(&s.Graph, "make it on the graph"),
		setting.Of(&s.Mask, "mask", setting.Path(), "make it in the dark part of a picture: PNG, NetPBM, RLE or text"),
	}
}

// build returns the board, in the shape of a mask unless that is nil. A graph gets positions if it is to be drawn.
func (s *ground) build(files *output.Plan, shape *mask.Mask, seed uint64, drawn bool) (*maze.Board, error) {
	if s.Graph == "" {
		return s.grid(shape)
	}
	t := graph.Tiling{Width: graphSide, Height: graphSide, Seed: seed}
	if strings.EqualFold(s.Graph, "cube") {
		t.Width, t.Height, t.Depth = 6, 6, 4
	} else if shape != nil {
		t.Width, t.Height = shape.Size(50)
	}
	g, err := graphs.Open(files, s.Graph, s.Size.Value, t)
	if err != nil {
		return nil, err
	}
	if drawn || shape != nil {
		if err := g.LayOut(context.Background()); err != nil {
			return nil, tool.Failed(err)
		}
	}
	if shape == nil {
		return maze.OnGraph(g, nil)
	}
	return maze.OnGraph(g, shape.OverGraph(g))
}

func (s *ground) grid(shape *mask.Mask) (*maze.Board, error) {
	sides := s.Size.Value
	side := func(i int) int { return int(min(sides[i], maze.MaxSide+1)) }
	width, height := 30, 12
	switch {
	case len(sides) == 3:
		return nil, errors.New("--size: a grid has two sides; for three, add --graph cube")
	case len(sides) == 1 && shape != nil:
		width, height = shape.Size(side(0))
	case len(sides) > 0:
		width, height = side(0), side(len(sides)-1)
	case shape != nil:
		width, height = shape.Size(0)
	}
	if shape == nil {
		return maze.Grid(width, height, nil)
	}
	return maze.Grid(width, height, shape.OverGrid(width, height))
}
