package mazetool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/tool/levelfiles"
	"github.com/formic-lab/formic/level/export"
	"github.com/formic-lab/formic/level/maze/draw"
	"github.com/formic-lab/formic/output"
)

// formats returns those of a grid, or once the settings name a graph, those of a graph.
func (c *command) formats() output.Formats[solved] {
	onGraph := func(string) error {
		if c.Graph == "" {
			return errors.New("this is for a maze on a graph: add --graph square")
		}
		return nil
	}
	either := output.Formats[solved]{
		{Ext: ".svg", Check: c.layOut, Write: c.writeSVG},
		{Ext: ".pdf", Check: c.checkBook, Write: c.writeBook},
		{Ext: ".dot", Check: onGraph, Write: func(m solved, f *output.File) error { return m.writeText(f) }},
		{Ext: ".graphml", Check: onGraph, Write: solved.writeGraphML},
		{Ext: output.FilmExt, Check: c.checkFilm},
	}
	if c.Graph != "" {
		picture := func(m solved) (image.Image, error) { return draw.Picture(m.Maze, m.way, c.files.Scale) }
		own := output.Formats[solved]{
			{Ext: ".png", Check: c.layOut, Draw: picture},
			{Ext: ".json", Write: solved.writeNodes},
		}
		return append(own, either...)
	}
	tiles := levelfiles.Formats(&c.files, solved.level)
	return append(slices.DeleteFunc(tiles, func(f output.Format[solved]) bool { return f.Ext == ".svg" }), either...)
}

// layOut gives a graph its positions, and sees that it can be drawn.
func (c *command) layOut(string) error {
	g := c.board.Graph()
	if g == nil {
		return nil
	}
	if err := g.LayOut(context.Background()); err != nil {
		return err
	}
	_, err := plot.Frame(g, c.files.Scale)
	return err
}

func (c *command) checkFilm(path string) error {
	if c.Graph != "" {
		return c.layOut(path)
	}
	width, height := c.board.Size()
	return draw.CheckGrid(width, height, c.filmScale())
}

func (c *command) paper() draw.Paper {
	return map[string]draw.Paper{"a3": draw.A3, "a4": draw.A4, "a5": draw.A5, "letter": draw.Letter}[c.Paper]
}

func (c *command) writeSVG(m solved, f *output.File) error {
	return draw.WriteSVG(f, m.Maze, m.way, c.paper())
}

func (m solved) level() export.Level {
	return export.Level{Map: m.Map(), Seed: m.seed, Way: m.Tiles(m.way)}
}

// writeText gives a graph as DOT, and a grid as tiles.
func (m solved) writeText(w io.Writer) error {
	if m.Graph() != nil {
		return graph.WriteDOT(w, m.Passages(), m.states())
	}
	_, err := fmt.Fprint(w, m.level().Text())
	return err
}

func (m solved) writeGraphML(f *output.File) error {
	return graph.WriteGraphML(f, m.Passages(), m.states())
}

// states marks the nodes of a graph: 1 on the way, 2 the start and 3 the exit.
func (m solved) states() []uint8 {
	states := make([]uint8, m.Graph().Len())
	for _, v := range m.way {
		states[v] = 1
	}
	states[m.Start], states[m.Exit] = 2, 3
	return states
}

func (m solved) writeNodes(f *output.File) error {
	type node struct {
		Name     string       `json:"name"`
		Floor    bool         `json:"floor"`
		Passages []int32      `json:"passages"`
		Position *[2]float64  `json:"position,omitempty"`
		Outline  [][2]float64 `json:"outline,omitempty"`
	}
	g := m.Passages()
	nodes := make([]node, g.Len())
	for v := range nodes {
		nodes[v] = node{Name: g.Name(v), Floor: m.Floor(v), Passages: append([]int32{}, g.Neighbours(v)...)}
		if g.Positions != nil {
			nodes[v].Position = &[2]float64{g.Positions[v].X, g.Positions[v].Y}
		}
		for i := 0; g.Outlines != nil && i < len(g.Outlines[v]); i++ {
			nodes[v].Outline = append(nodes[v].Outline, [2]float64{g.Outlines[v][i].X, g.Outlines[v][i].Y})
		}
	}
	return json.NewEncoder(f).Encode(struct {
		Version int    `json:"version"`
		Seed    uint64 `json:"seed,string"` // JavaScript would round a number
		Start   int    `json:"start"`
		Exit    int    `json:"exit"`
		Way     []int  `json:"way,omitempty"`
		Nodes   []node `json:"nodes"`
	}{1, m.seed, m.Start, m.Exit, m.way, nodes})
}
