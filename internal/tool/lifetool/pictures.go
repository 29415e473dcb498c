package lifetool

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

const (
	filmSide  = 1920    // pixels, to which a larger film is scaled down
	trialWork = 1 << 27 // about a second's
)

// A Look says how a world is drawn.
type Look struct {
	Palette picture.Palette
	Scale   int      // pixels a cell; 0 picks
	box     grid.Box // the cells of the grid to show; empty to follow the pattern
}

// A drawing is a picture whose size is settled. It shows the world as it is when asked.
type drawing struct {
	note  string
	paint func() *image.RGBA
	svg   func(io.Writer) error
}

func drawingOf(scene func() picture.Scene, camera picture.Camera) drawing {
	return drawing{
		note:  fmt.Sprintf("%d×%d", camera.Width, camera.Height),
		paint: func() *image.RGBA { return picture.Render(scene(), camera) },
		svg:   func(w io.Writer) error { return picture.WriteSVG(w, scene(), camera) },
	}
}

// cellBox returns the cells that a file of cells holds.
func (g Grid) cellBox(l Look) grid.Box {
	if !l.box.Empty() {
		return l.box
	}
	return cmp.Or(g.Bounds(), grid.BoxAt(grid.Point{}))
}

// padded adds a margin to a box of squares. Hexagons get theirs from the camera.
func (g Grid) padded(box grid.Box) grid.Box {
	if g.Lattice() != grid.Square {
		return box
	}
	margin := grid.Point{X: 1, Y: 1}.Mul(1 + max(box.Size().X, box.Size().Y)/50)
	return grid.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

func (g Grid) frame(l Look) (drawing, error) {
	box, framing := l.box, picture.Framing{Scale: l.Scale}
	if box.Empty() {
		box = g.padded(g.cellBox(l))
		framing.Tight = g.World
	}
	camera, err := picture.Frame(g.Lattice(), box, framing)
	remark := ""
	// How far the plane is painted shows only after the run, too late to refuse.
	if err != nil && l.box.Empty() {
		remark = "; the scale asked for was too large"
		framing.Scale = 0
		camera, err = picture.Frame(g.Lattice(), box, framing)
	}
	d := drawingOf(func() picture.Scene { return g.Scene(l.Palette) }, camera)
	d.note += fmt.Sprintf(", %s%s", camera, remark)
	return d, err
}

// film holds the camera still if it can tell how far the pattern spreads, and otherwise widens it as need be.
func (g Grid) film(ctx context.Context, l Look, end int64) (func() *image.RGBA, error) {
	box, known := l.box, true
	if box.Empty() {
		box, known = spread(ctx, g.Clone(), end)
		box = g.padded(box)
	}
	widens := !known && l.Scale == 0
	camera, err := picture.Frame(g.Lattice(), box, picture.Framing{Scale: l.Scale, MaxSide: filmSide})
	if widens {
		camera = picture.Fit(g.Lattice(), box, 1024, 1024)
	} else if err != nil {
		return nil, err
	}
	canvas := image.NewRGBA(image.Rect(0, 0, camera.Width, camera.Height))
	return func() *image.RGBA {
		if widens && box.Union(g.Bounds()) != box {
			box = g.padded(box.Union(g.Bounds()))
			camera = picture.Fit(g.Lattice(), box, camera.Width, camera.Height)
		}
		picture.Draw(canvas, g.Scene(l.Palette), camera)
		return canvas
	}, nil
}

// spread returns how far a pattern goes in a short trial, and whether that was the whole run.
func spread(ctx context.Context, w *life.World, end int64) (box grid.Box, whole bool) {
	box = w.Bounds()
	for w.Steps() < end && w.Work() < trialWork && w.Step(ctx, min(1+w.Steps()/64, end-w.Steps())) == nil {
		box = box.Union(w.Bounds())
	}
	return cmp.Or(box, grid.BoxAt(grid.Point{})), w.Steps() == end
}
