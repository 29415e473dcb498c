package view

import (
	"cmp"
	"image"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

const (
	// OverviewSide is the most pixels along a picture that has close-ups: more would only make its lines thinner.
	OverviewSide = 1280
	// apartCells is how far the ant must be from the start for a close-up of each.
	apartCells = 32
	// leastColumn is the pixels that close-ups need, so a picture that is kept smaller has none unasked.
	leastColumn = 640
)

// A Look says how a world is drawn. The zero value shows all of it, at a size that suits a screen.
type Look struct {
	Palette string   // as for [picture.NewPalette]
	Scale   int      // pixels a cell; 0 picks
	MaxSide int      // the most pixels along a side, if the scale is picked; 0 picks
	Window  grid.Box // the cells to show; empty for all
	Follow  bool     // the window counts from the first ant
	Caption bool     // the step and the rule are written under the picture
	// A border adds a margin. So a scale that is given has none unasked, and a scale of 1 never has.
	Guides
	// CloseUps of the start and the first ant go beside a still. Unasked, they do so if all of the plane is
	// shown, at a size that is picked, and a cell gets a pixel or less.
	CloseUps picture.When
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

// guides returns those that suit the scale. At 1, a picture is the bare cells, and reads back as a start.
func (l Look) guides() Guides {
	g := l.Guides
	if l.Scale == 1 || l.Scale > 1 && g.Border == picture.Auto {
		g.Border = picture.Never
	}
	return g
}

// framed is [Look.Box] with room for the world's border.
func (l Look) framed(w *ant.World) grid.Box {
	if l.Window.Empty() && l.guides().borders(w)[0] != picture.NoBorder {
		return Padded(w.Lattice(), l.Box(w))
	}
	return l.Box(w)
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
	box := l.framed(w)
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
type Drawing = picture.Drawing

// Drawing lays out a still picture of w. Ages may be nil.
func (l Look) Drawing(w *ant.World, ages *ant.Ages) (Drawing, error) {
	scene, err := l.guides().Scene(w, ages, l.Palette)
	if err != nil {
		return Drawing{}, err
	}
	if l.Scale == 1 && scene.Lattice != grid.Cube {
		// A pixel for each cell, with none hidden by an ant.
		scene.Lattice, scene.Markers = grid.Square, nil
	}
	d := Drawing{Scene: scene, Caption: l.caption(w), WholeCaption: true}
	d.Camera, err = l.Camera(w, scene)
	pixels, _ := d.Camera.Scale()
	roomy := l.Scale == 0 && (l.MaxSide == 0 || l.MaxSide >= leastColumn)
	if err != nil || l.Scale == 1 || !l.CloseUps.Or(pixels == 1 && roomy && l.Box(w).Empty()) {
		return d, err
	}
	d.CloseUps = closeUps(scene)
	if l.MaxSide == 0 && max(d.Camera.Width, d.Camera.Height) > OverviewSide {
		l.MaxSide = OverviewSide
		d.Camera, err = l.Camera(w, scene)
	}
	return d, err
}

func closeUps(s picture.Scene) []picture.CloseUp {
	start := picture.CloseUp{Label: "The start"}
	if len(s.Markers) == 0 {
		return []picture.CloseUp{start}
	}
	at := s.Markers[0].At
	first := picture.CloseUp{At: at, Label: "The ant"}
	if len(s.Markers) > 1 {
		first.Label = "An ant"
	}
	if max(at.X, -at.X, at.Y, -at.Y, at.Z, -at.Z) < apartCells {
		return []picture.CloseUp{first}
	}
	return []picture.CloseUp{start, first}
}

func (l Look) caption(w *ant.World) *picture.Caption {
	if !l.Caption {
		return nil
	}
	return &picture.Caption{Left: "Step " + words.Number(w.Steps()), Right: Describe(w.Setup())}
}
