package levelroom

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

const (
	onGrid = "grid"
	// fromFile is the choice of something that was handed in, which no link can hold.
	fromFile = "file"

	mostFileBytes = 4 << 20
	mostNodes     = 20_000
	mostEdges     = 200_000
)

var cubeSize = size{8, 8, 3}

type graphFile struct {
	handed
	graph atomic.Pointer[graph.Graph]
}

// laidOut returns the graph with positions. It works on a copy, since abandoned work may still be at it.
func (f *graphFile) laidOut(ctx context.Context) (*graph.Graph, error) {
	g := *f.graph.Load()
	if err := g.LayOut(ctx); err != nil {
		return nil, err
	}
	f.graph.Store(&g)
	return &g, nil
}

// A network is what a maze or Life is on: the grid, a tiling, or a graph from a file.
type network struct {
	name        string
	file        *graphFile
	flat, solid size
}

const graphExtensions = ".edges,.edgelist,.adjlist,.dot,.gv,.graphml,.csv,.tsv"

func networkNames() []string { return append([]string{onGrid}, graph.TilingNames()...) }

// graphSettings returns the choice of cells, and what is kept for other choices: a file, and the size not in use.
func (n *network) graphSettings(host stage.Host, flat sizing, moved func()) setting.Table {
	id := ""
	if n.file != nil {
		id = n.file.id
	}
	other := n.solidSizing()
	if n.name == "cube" {
		other = flat
	}
	otherSize := *other.settings().Find("size")
	otherSize.Name = "other-size"
	return setting.Table{
		fileSetting(host, "graph-file", id, n.readGraph),
		choiceOrFile("graph", &n.name, n.file != nil, networkNames()...).Then(moved),
		otherSize,
	}
}

func (n *network) solidSizing() sizing { return sizing{&n.solid, cubeSize, 3, 24} }

// inUse returns the size of these cells, given the flat one.
func (n *network) inUse(flat sizing) sizing {
	if n.name == "cube" {
		return n.solidSizing()
	}
	return flat
}

func (n *network) size() size { return *n.inUse(sizing{size: &n.flat}).size }

// build returns the graph, with positions. The tiling gives all but the name and the size.
func (n *network) build(ctx context.Context, t graph.Tiling) (*graph.Graph, error) {
	if n.name == fromFile {
		return n.file.laidOut(ctx)
	}
	s := n.size()
	t.Name = n.name
	t.Width, t.Height, t.Depth = s.width, s.height, s.depth
	if s.width*s.height > 2*mostNodes {
		return nil, fmt.Errorf("a graph here has up to %s cells, so make it smaller", words.Number(2*mostNodes))
	}
	return t.Build()
}

// readGraph keeps a file's graph, for when it is chosen.
func (n *network) readGraph(from *stage.Handed) error {
	file, err := hand(from, "network", graphExtensions)
	if err != nil {
		return err
	}
	g, err := graph.Read(bytes.NewReader(from.Data), file.title)
	if err != nil {
		return err
	}
	if g.Len() > mostNodes || g.EdgeCount() > mostEdges {
		return fmt.Errorf("the studio takes up to %s and %s: use the command line",
			words.Count(mostNodes, "node"), words.Count(mostEdges, "edge"))
	}
	n.file = &graphFile{handed: file}
	n.file.graph.Store(g)
	return nil
}

// open reads a graph, and uses it.
func (n *network) open(from *stage.Handed, changed func()) error {
	if err := n.readGraph(from); err != nil {
		return err
	}
	n.name = fromFile
	changed()
	return nil
}

func (n *network) addGraph(c *stage.Command) {
	if n.name == fromFile {
		c.AddInput("graph", n.file.input)
	} else {
		c.AddIf(n.name != onGrid, "graph", n.name)
	}
}

func (n *network) controls() (choose, file stage.Control) {
	choose = menu("graph", "Cells", n.name, networkNames()...)
	file = stage.NewFile("graph-file", "Your own graph", "", graphExtensions)
	file.Hint = "An edge list, DOT or GraphML. It is not in the link."
	if n.file != nil {
		choose = choose.Including(fromFile, n.file.title)
		file.Value = n.file.title
	}
	return choose, file
}

// A plotter draws one graph, and finds its shapes again only when they have moved.
type plotter struct {
	graph  *graph.Graph
	fit    plot.View
	view   plot.View
	look   any
	canvas *plot.Canvas
}

func (p *plotter) scale(v stage.View) func(zoom int) float64 {
	if p.fit.Width != v.Width || p.fit.Height != v.Height {
		p.fit = plot.Fit(p.graph, v.Width, v.Height).Zoom(0.96)
	}
	return func(zoom int) float64 { return p.fit.CellWidth() * magnification(zoom) }
}

func (p *plotter) through(l lens, v stage.View) plot.View {
	cell := p.scale(v)(0)
	return p.fit.Pan(l.x*cell, l.y*cell).Zoom(magnification(l.zoom))
}

// paint asks for the scene only if the view or the look, which is whatever else fixes its lines, has changed.
func (p *plotter) paint(l lens, v stage.View, look any, scene func() plot.Scene) *image.RGBA {
	if view := p.through(l, v); p.canvas == nil || view != p.view || look != p.look {
		p.view, p.look = view, look
		p.canvas = plot.NewCanvas(scene(), view)
	}
	return p.canvas.Paint()
}

// nodeAt returns the node that is nearest to a pixel, if one is close.
func (p *plotter) nodeAt(l lens, v stage.View, x, y int) (node int, ok bool) {
	view := p.through(l, v)
	least := math.Pow(max(view.CellWidth(), 8*v.Ratio), 2)
	for u, place := range p.graph.Positions {
		at := view.Pixel(place)
		if dx, dy := at.X-float64(x)-0.5, at.Y-float64(y)-0.5; dx*dx+dy*dy < least {
			node, ok, least = u, true, dx*dx+dy*dy
		}
	}
	return node, ok
}
