package record

import (
	"image"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// A Look says how a world is drawn.
type Look struct {
	Palette string
	Age     bool     // colour cells by when they were painted
	Scale   int      // pixels a cell; 0 picks
	Window  grid.Box // the cells to show; empty for all
	Follow  bool     // the window counts from the first ant
	Caption bool     // the step and the rule are written under the picture

	maxSide int // in pixels; 0 picks
}

// Scene returns w as it is drawn. Ages may be nil.
func (l Look) Scene(w *ant.World, ages *ant.Ages) (picture.Scene, error) {
	return view.Scene(w, ages, l.Palette)
}

func caption(w *ant.World) picture.Caption {
	return picture.Caption{Left: "Step " + words.Number(w.Steps()), Right: view.Describe(w.Setup())}
}

// size returns the pixels in the camera's picture, with any caption.
func (l Look) size(c picture.Camera) image.Point {
	if l.Caption {
		return picture.CaptionedSize(c)
	}
	return image.Pt(c.Width, c.Height)
}

// draw paints the scene of w on a canvas of [Look.size].
func (l Look) draw(canvas *image.RGBA, w *ant.World, s picture.Scene, c picture.Camera) {
	if l.Caption {
		caption(w).Draw(canvas, s, c)
	} else {
		picture.Draw(canvas, s, c)
	}
}

func (l Look) window(w *ant.World) grid.Box {
	if l.Follow {
		return l.Window.Add(w.Ant(0).At)
	}
	return l.Window
}

// fixedBox returns the cells to show, if their size does not depend on the run.
func (l Look) fixedBox(w *ant.World) grid.Box {
	if !l.Window.Empty() {
		return l.window(w)
	}
	return w.Cells().Shape().Box
}

// occupied returns the box of the painted cells and the ants.
func occupied(w *ant.World) grid.Box {
	box := w.Cells().Bounds()
	for _, a := range w.Ants() {
		if a.Away == ant.Present {
			box = box.Union(grid.BoxAt(a.At))
		}
	}
	return box
}

// padded adds a margin to a box on the square lattice. The others get theirs
// from the camera.
func padded(l grid.Lattice, box grid.Box) grid.Box {
	if l != grid.Square {
		return box
	}
	margin := 1 + max(box.Size().X, box.Size().Y)/50
	return grid.Box{Min: box.Min.Sub(grid.Point{X: margin, Y: margin}), Max: box.Max.Add(grid.Point{X: margin, Y: margin})}
}

// Camera returns the view for a still picture of w, whose scene is s.
func (l Look) Camera(w *ant.World, s picture.Scene) (picture.Camera, error) {
	box, framing := l.fixedBox(w), picture.Framing{Scale: l.Scale, MaxSide: l.maxSide}
	if box.Empty() {
		box, framing.Tight, framing.Markers = padded(s.Lattice, occupied(w)), s.Cells, s.Markers
	}
	camera, err := picture.Frame(s.Lattice, box, framing)
	// Far out, more pixels add no detail, and only make a highway thinner.
	if _, cells := camera.Scale(); err == nil && cells > 8 {
		framing.MaxSide = 1024
		return picture.Frame(s.Lattice, box, framing)
	}
	return camera, err
}
