package lifetool

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"io"
	"math/bits"
	"sync"

	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/tool/cells"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

const (
	filmSide    = 1920    // pixels, to which a larger film is scaled down
	farFilmSide = 1024    // for one of the plane, where more would only make its lines thinner
	trialWork   = 1 << 27 // about a second's
)

// A Look says how a world is drawn.
type Look struct {
	Palette picture.Palette
	Scale   int // pixels a cell; 0 picks
	Cut     picture.When
	// CloseUps go beside a still of the grid. Unasked, they do so if all of the plane is shown, and scaled down.
	CloseUps picture.When
	box      grid.Box // the cells of the grid to show; empty to follow the pattern
}

// cellBox returns the cells that a file of cells holds.
func (g Grid) cellBox(l Look) grid.Box { return cmp.Or(l.box, g.Bounds(), grid.BoxAt(grid.Point{})) }

func (g Grid) still(l Look) cells.Still {
	scene := g.Scene(l.Palette)
	draw := func(scale int) (cells.Drawing, error) {
		box, framing := g.cellBox(l), picture.Framing{Scale: scale}
		if l.box.Empty() {
			box = view.Padded(g.Lattice(), box)
			framing.Tight = g.World
		}
		camera, err := picture.Frame(g.Lattice(), box, framing)
		d := view.Drawing{Scene: scene, Camera: camera}
		_, merged := camera.Scale()
		if err == nil && scale != 1 && l.CloseUps.Or(merged > 1 && l.box.Empty()) && !g.Bounds().Empty() {
			framing.MaxSide = view.OverviewSide
			d.Camera, err = picture.Frame(g.Lattice(), box, framing)
			d.CloseUps = closeUps(g.World)
		}
		return cells.DrawingOf(d), err
	}
	return cells.Still{
		Lattice: g.Lattice(), Cells: g.World, Colours: g.Setup().Rule.States, Box: g.cellBox(l), Scale: l.Scale,
		Endless: l.box.Empty(), Scene: func() picture.Scene { return scene }, Draw: draw,
	}
}

// film holds the camera still if it can tell how far the pattern spreads, and otherwise widens it as need be.
func (g Grid) film(ctx context.Context, l Look, end int64) (func() *image.RGBA, error) {
	box, known := l.box, true
	if box.Empty() {
		box, known = spread(ctx, g.Clone(), end)
		box = view.Padded(g.Lattice(), box)
	}
	widens := !known && l.Scale == 0
	camera, err := picture.Frame(g.Lattice(), box, picture.Framing{Scale: l.Scale, MaxSide: filmSide})
	if _, merged := camera.Scale(); merged > 1 && l.box.Empty() {
		camera, err = picture.Frame(g.Lattice(), box, picture.Framing{MaxSide: farFilmSide})
	}
	if widens {
		camera = picture.Fit(g.Lattice(), box, farFilmSide, farFilmSide)
	} else if err != nil {
		return nil, err
	}
	var easel picture.Easel
	return func() *image.RGBA {
		if widens && box.Union(g.Bounds()) != box {
			box = view.Padded(g.Lattice(), box.Union(g.Bounds()))
			camera = picture.Fit(g.Lattice(), box, camera.Width, camera.Height)
		}
		return easel.Draw(picture.Drawing{Scene: g.Scene(l.Palette), Camera: camera})
	}, nil
}

// spread returns how far a pattern goes in a short trial, and whether that was the whole run.
func spread(ctx context.Context, w *life.World, end int64) (box grid.Box, whole bool) {
	box = w.Bounds()
	// A young pattern is looked at often. Later, long strides that are powers of two let the world leap.
	stride := func() int64 {
		const young = 1 << 12
		if w.Steps() < young {
			return min(1+w.Steps()/64, end-w.Steps())
		}
		return min(1<<bits.Len64(uint64(w.Steps()/2)), end-w.Steps())
	}
	for w.Steps() < end && w.Work() < trialWork && w.Step(ctx, stride()) == nil {
		box = box.Union(w.Bounds())
	}
	return cmp.Or(box, grid.BoxAt(grid.Point{})), w.Steps() == end
}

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
	live := grid.New(grid.Shape{Solid: true, Box: box})
	for v, state := range g.States() {
		if n := int64(v); state != 0 {
			live.Set(box.Min.Add(grid.Point{X: n % size.X, Y: n / size.X % size.Y, Z: n / size.X / size.Y}), state)
		}
	}
	return picture.Scene{Lattice: grid.Cube, Cells: live, Edges: box, Palette: l.Palette, Cut: l.Cut}
}

func (g *Graph) still(l Look) cells.Still {
	return cells.Still{
		Box: g.box(), Scene: func() picture.Scene { return g.solid(l) },
		Draw: func(int) (cells.Drawing, error) { return g.frameWithin(l, picture.MaxLength) },
	}
}

func (g *Graph) film(_ context.Context, l Look, _ int64) (func() *image.RGBA, error) {
	d, err := g.frameWithin(l, filmSide)
	return d.Image, err
}

// frameWithin keeps to so many pixels a side, unless a scale was asked for.
func (g *Graph) frameWithin(l Look, side int) (cells.Drawing, error) {
	if g.isCube() {
		camera, err := picture.Frame(grid.Cube, g.box(), picture.Framing{Scale: l.Scale, MaxSide: side})
		return cells.Drawing{
			Note:     fmt.Sprintf("%d×%d", camera.Width, camera.Height),
			Image:    func() *image.RGBA { return picture.Render(g.solid(l), camera) },
			WriteSVG: func(w io.Writer) error { return picture.WriteSVG(w, g.solid(l), camera) },
		}, err
	}
	frame, err := plot.Frame(g.Graph, l.Scale)
	if long := max(frame.Width, frame.Height); long > side && l.Scale == 0 {
		frame = plot.Fit(g.Graph, frame.Width*side/long, frame.Height*side/long)
	}
	canvas := sync.OnceValue(func() *plot.Canvas { return plot.NewCanvas(g.Scene(l.Palette), frame) })
	return cells.Drawing{
		Note:     fmt.Sprintf("%d×%d", frame.Width, frame.Height),
		Image:    func() *image.RGBA { return canvas().Paint() },
		WriteSVG: func(w io.Writer) error { return plot.WriteSVG(w, g.Scene(l.Palette), frame) },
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
	live := grid.Map{}
	for i := range int64(side * side) {
		if mask.Pix[4*i] > 100 {
			live[grid.Point{X: i % side, Y: i / side}] = 1
		}
	}
	return picture.Scene{Cells: live, Palette: l.Palette}
}
