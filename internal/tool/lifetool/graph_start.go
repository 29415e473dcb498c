package lifetool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/graphs"
)

// startOnGraph makes the world from --soup, then --start, then --cell.
func (c *command) startOnGraph() error {
	s, err := c.readStart()
	if err != nil {
		return err
	}
	g, err := c.openGraph()
	if err != nil {
		return err
	}
	states, err := c.FirstStates(g.Graph, c.rule)
	if err != nil {
		return err
	}
	if err := g.paintStart(s, c.start, states); err != nil {
		return tool.Failed(err)
	}
	find := g.Graph.Finder()
	for _, text := range c.cells {
		v, rest, err := g.parseCell(text, find)
		if err != nil {
			return fmt.Errorf("--cell %.60q: %w", text, err)
		}
		state, err := parse.Int(0, c.rule.States-1)(cmp.Or(rest, "1"))
		if err != nil {
			return fmt.Errorf("--cell %.60q: for the state, %w", text, err)
		}
		states[v] = uint8(state)
	}
	c.Now = g
	return tool.Failed(g.SetStates(states))
}

func (c *command) openGraph() (*Graph, error) {
	t, err := c.Tiling(c.rule)
	switch {
	case c.World == "plane":
		return nil, errors.New("a graph has an end: use --world field or torus, or leave out --graph")
	case c.shift != grid.Point{} || slices.Contains(c.size, 0):
		return nil, errors.New("a graph has no shifted or endless side: give --world and --size, or leave out --graph")
	case c.World == "torus" && !graphs.IsTiling(c.Graph):
		return nil, errors.New("a graph from a file has its own edges: leave out --world")
	case c.window != "" || c.env.Given("memory"):
		return nil, errors.New("--window and --memory are for grids: leave them out, or leave out --graph")
	case err != nil:
		return nil, err
	}
	g := &Graph{Rule: c.rule.Rule, name: c.Graph}
	if graphs.IsTiling(c.Graph) {
		if c.size == nil {
			c.size = []int64{cmp.Or(map[string]int64{"square": 128, "cube": 24}[t.Name], 64)}
		}
		g.name = t.Name
		g.tiling, _ = graphs.Size(t, t.Name, c.size) // Open has the same error
	}
	g.Graph, err = graphs.Open(c.env.Files, c.Graph, c.size, t)
	return g, err
}

func (g *Graph) paintStart(s start, name string, states []uint8) error {
	if s.nodes != nil {
		listed, err := graph.ReadStates(s.nodes, name, g.Graph)
		for v, state := range listed {
			states[v] = cmp.Or(state, states[v])
		}
		return err
	}
	if s.pattern == nil {
		return nil
	}
	under, err := g.nodesUnder(s.pattern.Box)
	if err != nil {
		return err
	}
	for at, state := range grid.CellsOf(s.pattern.Runs) {
		for _, v := range under[at] {
			states[v] = state
		}
		if g.inRows() {
			v, ok := g.nodeAt(at)
			if !ok {
				return fmt.Errorf("%s does not fit the graph: give a larger --size", name)
			}
			states[v] = state
		}
	}
	if s.pattern.Inverted {
		for v := range states {
			states[v] ^= 1
		}
	}
	return nil
}

// inRows reports whether each of the graph's nodes is a cell x,y.
func (g *Graph) inRows() bool {
	return !slices.Contains([]string{"", "penrose", "sphere"}, g.tiling.Name)
}

// nodesUnder stretches a box over the drawing of a graph without rows, and returns the nodes under each cell.
func (g *Graph) nodesUnder(box grid.Box) (map[grid.Point][]int, error) {
	under := map[grid.Point][]int{}
	if g.inRows() {
		return under, nil
	}
	if err := g.Graph.LayOut(context.Background()); err != nil {
		return nil, err
	}
	low, high := g.bounds()
	along := func(x, low, high float64, cells int64) int64 {
		return min(int64((x-low)/max(high-low, 1e-300)*float64(cells)), cells-1)
	}
	for v, p := range g.Graph.Positions {
		at := box.Min
		at.X += along(p.X, low.X, high.X, box.Size().X)
		at.Y += along(p.Y, low.Y, high.Y, box.Size().Y)
		under[at] = append(under[at], v)
	}
	return under, nil
}

func (g *Graph) bounds() (low, high graph.Point) {
	low, high = g.Graph.Positions[0], g.Graph.Positions[0]
	for _, p := range g.Graph.Positions {
		low = graph.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}
		high = graph.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	return low, high
}

// nodeAt returns the node of a cell, counted from the middle one. Without rows, that is
// the nearest node to a place in the drawing.
func (g *Graph) nodeAt(p grid.Point) (v int, ok bool) {
	if !g.inRows() {
		low, high := g.bounds()
		x, y := (low.X+high.X)/2+float64(p.X), (low.Y+high.Y)/2+float64(p.Y)
		nearest := 2.0
		for u, q := range g.Graph.Positions {
			if d := math.Hypot(q.X-x, q.Y-y); d < nearest-1e-6 {
				v, nearest, ok = u, d, true
			}
		}
		return v, ok
	}
	box := g.box()
	if g.tiling.Name == "hex" { // from the grid's slanting rows
		p.Y += (-box.Min.X&1 - p.X - (p.X-box.Min.X)&1) / 2
	}
	at, size := p.Sub(box.Min), box.Size()
	return int((at.Z*size.Y+at.Y)*size.X + at.X), p.In(box)
}

// parseCell reads a node's name or a place on a tiling from a --cell, and returns the rest.
func (g *Graph) parseCell(text string, find func(string) (int, bool)) (v int, rest string, err error) {
	if v, found := find(text); found {
		return v, "", nil
	}
	if g.tiling.Name == "" {
		name := text
		if comma := strings.LastIndex(text, ","); comma >= 0 {
			name, rest = strings.TrimSpace(text[:comma]), strings.TrimSpace(text[comma+1:])
		}
		v, found := find(name)
		if !found {
			err = fmt.Errorf("write NAME or NAME,state, with one of the graph's names, such as %.40q",
				g.Graph.NameLike(name))
		}
		return v, rest, err
	}
	lattice := grid.Square
	if g.isCube() {
		lattice = grid.Cube
	}
	at, rest, ok := parse.Place(lattice, text)
	if !ok {
		return 0, "", fmt.Errorf("write %s or %[1]s,state, or a node's number from 0 to %d",
			parse.PlaceForm(lattice), g.Graph.Len()-1)
	}
	v, ok = g.nodeAt(at)
	if !ok {
		err = errors.New("no cell is there: count from the middle, or give a larger --size")
	}
	return v, rest, err
}
