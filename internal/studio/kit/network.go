package kit

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"math"
	"sync/atomic"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
)

// The choices of cells that are no tiling, and the limits of a file.
const (
	OnGrid = "grid"
	// FromFile is the choice of something that was handed in, which no link can hold.
	FromFile = "file"

	mostFileBytes = 4 << 20
	MostNodes     = 20_000
	mostEdges     = 200_000
)

// CubeSize is the cube's in a new room.
var CubeSize = Size{8, 8, 3}

// A GraphFile is a graph that was handed in.
type GraphFile struct {
	Handed
	Graph atomic.Pointer[graph.Graph]
}

// laidOut returns the graph with positions. It works on a copy, since abandoned work may still be at it.
func (f *GraphFile) laidOut(ctx context.Context) (*graph.Graph, error) {
	g := *f.Graph.Load()
	if err := g.LayOut(ctx); err != nil {
		return nil, err
	}
	f.Graph.Store(&g)
	return &g, nil
}

// A Network is what a maze or Life is on: the grid, a tiling, or a graph from a file.
type Network struct {
	Name        string
	File        *GraphFile
	Flat, Solid Size
}

const graphExtensions = ".edges,.edgelist,.adjlist,.dot,.gv,.graphml,.csv,.tsv"

// NetworkNames returns the choices that need no file.
func NetworkNames() []string { return append([]string{OnGrid}, graph.TilingNames()...) }

// GraphSettings returns the choice of cells, and what is kept for other choices: a file, and the size not in use.
func (n *Network) GraphSettings(host stage.Host, flat Sizing, moved func()) setting.Table {
	id := ""
	if n.File != nil {
		id = n.File.ID
	}
	other := n.solidSizing()
	if n.Name == "cube" {
		other = flat
	}
	otherSize := *other.Settings().Find("size")
	otherSize.Name = "other-size"
	return setting.Table{
		FileSetting(host, "graph-file", id, n.readGraph),
		ChoiceOrFile("graph", &n.Name, n.File != nil, NetworkNames()...).Then(moved),
		otherSize,
	}
}

func (n *Network) solidSizing() Sizing { return Sizing{&n.Solid, CubeSize, 3, 24} }

// InUse returns the size of these cells, given the flat one.
func (n *Network) InUse(flat Sizing) Sizing {
	if n.Name == "cube" {
		return n.solidSizing()
	}
	return flat
}

// Size returns the one in use.
func (n *Network) Size() Size { return *n.InUse(Sizing{Size: &n.Flat}).Size }

// Build returns the graph, with positions. The tiling gives all but the name and the size.
func (n *Network) Build(ctx context.Context, t graph.Tiling) (*graph.Graph, error) {
	if n.Name == FromFile {
		return n.File.laidOut(ctx)
	}
	s := n.Size()
	t.Name = n.Name
	t.Width, t.Height, t.Depth = s.Width, s.Height, s.Depth
	if s.Width*s.Height > 2*MostNodes {
		return nil, fmt.Errorf("a graph here has up to %s cells, so make it smaller", words.Number(2*MostNodes))
	}
	return t.Build()
}

// readGraph keeps a file's graph, for when it is chosen.
func (n *Network) readGraph(from *stage.Handed) error {
	file, err := Hand(from, "network", graphExtensions)
	if err != nil {
		return err
	}
	g, err := graph.Read(bytes.NewReader(from.Data), file.Title)
	if err != nil {
		return err
	}
	if g.Len() > MostNodes || g.EdgeCount() > mostEdges {
		return fmt.Errorf("the studio takes up to %s and %s: use the command line",
			words.Count(MostNodes, "node"), words.Count(mostEdges, "edge"))
	}
	n.File = &GraphFile{Handed: file}
	n.File.Graph.Store(g)
	return nil
}

// Open reads a graph, and uses it.
func (n *Network) Open(from *stage.Handed, changed func()) error {
	if err := n.readGraph(from); err != nil {
		return err
	}
	n.Name = FromFile
	changed()
	return nil
}

// Inherit saves laying out again a graph that an earlier room had.
func (n *Network) Inherit(from *Network) {
	if n.File != nil && from.File != nil && n.File.ID == from.File.ID {
		n.File.Graph.Store(from.File.Graph.Load())
	}
}

// AddGraph gives a command its --graph.
func (n *Network) AddGraph(c *stage.Command) {
	if n.Name == FromFile {
		c.AddInput("graph", n.File.Input)
	} else {
		c.AddIf(n.Name != OnGrid, "graph", n.Name)
	}
}

// Controls returns the choice of cells, and the place for a file.
func (n *Network) Controls() (choose, file stage.Control) {
	choose = Menu("graph", "Cells", n.Name, NetworkNames()...)
	file = stage.NewFile("graph-file", "Your own graph", "", graphExtensions)
	file.Hint = "An edge list, DOT or GraphML. It is not in the link."
	if n.File != nil {
		choose = choose.Including(FromFile, n.File.Title)
		file.Value = n.File.Title
	}
	return choose, file
}

// A Plotter draws one graph, and finds its shapes again only when they have moved.
type Plotter struct {
	Graph  *graph.Graph
	fit    plot.View
	view   plot.View
	look   any
	canvas *plot.Canvas
}

// Scale returns the pixels a cell at each zoom.
func (p *Plotter) Scale(v stage.View) func(zoom int) float64 {
	if p.fit.Width != v.Width || p.fit.Height != v.Height {
		p.fit = plot.Fit(p.Graph, v.Width, v.Height).Zoom(0.96)
	}
	return func(zoom int) float64 { return p.fit.CellWidth() * Magnification(zoom) }
}

func (p *Plotter) through(l Lens, v stage.View) plot.View {
	cell := p.Scale(v)(0)
	return p.fit.Pan(l.X*cell, l.Y*cell).Zoom(Magnification(l.Zoom))
}

// Paint asks for the scene only if the view or the look, which is whatever else fixes its lines, has changed.
func (p *Plotter) Paint(l Lens, v stage.View, look any, scene func() plot.Scene) *image.RGBA {
	if view := p.through(l, v); p.canvas == nil || view != p.view || look != p.look {
		p.view, p.look = view, look
		p.canvas = plot.NewCanvas(scene(), view)
	}
	return p.canvas.Paint()
}

// NodeAt returns the node that is nearest to a pixel, if one is close.
func (p *Plotter) NodeAt(l Lens, v stage.View, x, y int) (node int, ok bool) {
	view := p.through(l, v)
	least := math.Pow(max(view.CellWidth(), 8*v.Ratio), 2)
	for u, place := range p.Graph.Positions {
		at := view.Pixel(place)
		if dx, dy := at.X-float64(x)-0.5, at.Y-float64(y)-0.5; dx*dx+dy*dy < least {
			node, ok, least = u, true, dx*dx+dy*dy
		}
	}
	return node, ok
}
