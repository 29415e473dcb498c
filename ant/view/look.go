package view

import (
	"cmp"
	"image"
	"io"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// A Look says how a world is drawn. The zero value shows all of it, at a size that suits a screen.
type Look struct {
	Palette string   // as for [picture.NewPalette]
	Scale   int      // pixels a cell; 0 picks
	MaxSide int      // the most pixels along a side, if the scale is picked; 0 picks
	Window  grid.Box // the cells to show; empty for all
	Follow  bool     // the window counts from the first ant
	Caption bool     // the step and the rule are written under the picture
}

// Picture draws w as it is now.
func Picture(w *ant.World, look Look) (*image.RGBA, error) {
	d, err := look.Drawing(w, nil)
	if err != nil {
		return nil, err
	}
	return d.Image(), nil
}

// Box returns the cells to show: the window, or else a bounded world. It is empty for the whole plane.
func (l Look) Box(w *ant.World) grid.Box {
	switch {
	case l.Window.Empty():
		return w.Cells().Shape().Box
	case l.Follow:
		return l.Window.Add(w.Ant(0).At)
	}
	return l.Window
}

// Padded adds a margin to a box on the square lattice. The others get theirs from the camera.
func Padded(l grid.Lattice, box grid.Box) grid.Box {
	if l != grid.Square {
		return box
	}
	cells := 1 + max(box.Size().X, box.Size().Y)/50
	margin := grid.Point{X: cells, Y: cells}
	return grid.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}

// Camera returns the view for a still picture of w, whose scene is s.
func (l Look) Camera(w *ant.World, s picture.Scene) (picture.Camera, error) {
	box := l.Box(w)
	framing := picture.Framing{Scale: l.Scale, MaxSide: l.MaxSide}
	if box.Empty() {
		box = Padded(s.Lattice, Occupied(w))
		framing.Tight, framing.Markers = s.Cells, s.Markers
	}
	camera, err := picture.Frame(s.Lattice, box, framing)
	// Far out, more pixels add no detail, and only make a highway thinner.
	if _, cells := camera.Scale(); err == nil && cells > 8 {
		framing.MaxSide = min(cmp.Or(l.MaxSide, 1024), 1024)
		return picture.Frame(s.Lattice, box, framing)
	}
	return camera, err
}

// A Drawing is a picture that has been laid out, but not yet painted. It is valid until the world's next step.
type Drawing struct {
	Scene   picture.Scene
	Camera  picture.Camera
	Caption *picture.Caption // nil for none
}

// Drawing lays out a still picture of w. Ages may be nil.
func (l Look) Drawing(w *ant.World, ages *ant.Ages) (Drawing, error) {
	scene, err := Scene(w, ages, l.Palette)
	if err != nil {
		return Drawing{}, err
	}
	camera, err := l.Camera(w, scene)
	return Drawing{scene, camera, l.caption(w)}, err
}

func (l Look) caption(w *ant.World) *picture.Caption {
	if !l.Caption {
		return nil
	}
	return &picture.Caption{Left: "Step " + words.Number(w.Steps()), Right: Describe(w.Setup())}
}

// Size returns the pixels across and down.
func (d Drawing) Size() image.Point {
	if d.Caption != nil {
		return picture.CaptionedSize(d.Camera)
	}
	return image.Pt(d.Camera.Width, d.Camera.Height)
}

// Image returns the drawing as pixels.
func (d Drawing) Image() *image.RGBA {
	canvas := image.NewRGBA(image.Rectangle{Max: d.Size()})
	d.paint(canvas)
	return canvas
}

func (d Drawing) paint(canvas *image.RGBA) {
	if d.Caption != nil {
		d.Caption.Draw(canvas, d.Scene, d.Camera)
	} else {
		picture.Draw(canvas, d.Scene, d.Camera)
	}
}

// WriteSVG writes the drawing as vectors.
func (d Drawing) WriteSVG(w io.Writer) error {
	if d.Caption != nil {
		return d.Caption.WriteSVG(w, d.Scene, d.Camera)
	}
	return picture.WriteSVG(w, d.Scene, d.Camera)
}
