package lifetool

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"sync"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
)

// Scene returns the world for drawing.
func (g *Graph) Scene(palette picture.Palette) plot.Scene {
	percent := 25
	if g.Graph.Outlines == nil {
		percent = 45
	}
	mix := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*percent/100) }
	ground, ink := palette.Colours[0], palette.Colours[1]
	return plot.Scene{
		Graph: g.Graph, Ground: ground,
		Fill:  func(v int) color.RGBA { return palette.Colours[g.States()[v]] },
		Lines: color.RGBA{mix(ground.R, ink.R), mix(ground.G, ink.G), mix(ground.B, ink.B), 255},
	}
}

// solid returns the cube's cells as blocks.
func (g *Graph) solid(l Look) picture.Scene {
	box := g.box()
	size := box.Size()
	cells := grid.New(grid.Shape{Solid: true, Box: box})
	for v, state := range g.States() {
		if n := int64(v); state != 0 {
			cells.Set(box.Min.Add(grid.Point{X: n % size.X, Y: n / size.X % size.Y, Z: n / size.X / size.Y}), state)
		}
	}
	return picture.Scene{Lattice: grid.Cube, Cells: cells, Edges: box, Palette: l.Palette}
}

func (g *Graph) frame(l Look) (drawing, error) { return g.frameWithin(l, picture.MaxLength) }

func (g *Graph) film(_ context.Context, l Look, _ int64) (func() *image.RGBA, error) {
	d, err := g.frameWithin(l, filmSide)
	return d.paint, err
}

// frameWithin keeps to so many pixels a side, unless a scale was asked for.
func (g *Graph) frameWithin(l Look, side int) (drawing, error) {
	if g.isCube() {
		camera, err := picture.Frame(grid.Cube, g.box(), picture.Framing{Scale: l.Scale, MaxSide: side})
		return drawingOf(func() picture.Scene { return g.solid(l) }, camera), err
	}
	view, err := plot.Frame(g.Graph, l.Scale)
	if long := max(view.Width, view.Height); long > side && l.Scale == 0 {
		view = plot.Fit(g.Graph, view.Width*side/long, view.Height*side/long)
	}
	canvas := sync.OnceValue(func() *plot.Canvas { return plot.NewCanvas(g.Scene(l.Palette), view) })
	return drawing{
		note:  fmt.Sprintf("%d×%d", view.Width, view.Height),
		paint: func() *image.RGBA { return canvas().Paint() },
		svg:   func(w io.Writer) error { return plot.WriteSVG(w, g.Scene(l.Palette), view) },
	}, err
}

// thumbnail returns the live nodes of a graph that has a drawing, as cells.
func (g *Graph) thumbnail(l Look) picture.Scene {
	if g.isCube() {
		return g.solid(l)
	}
	const side = 144
	fill := func(v int) color.RGBA { return [...]color.RGBA{{}, {255, 255, 255, 255}}[min(g.States()[v], 1)] }
	mask := plot.Render(plot.Scene{Graph: g.Graph, Fill: fill}, plot.Fit(g.Graph, side, side))
	cells := grid.Map{}
	for i := range int64(side * side) {
		if mask.Pix[4*i] > 100 {
			cells[grid.Point{X: i % side, Y: i / side}] = 1
		}
	}
	return picture.Scene{Cells: cells, Palette: l.Palette}
}
