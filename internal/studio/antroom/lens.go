package antroom

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

// What the picture follows.
const (
	followPattern = "pattern"
	followAnt     = "ant"
	followNothing = "nothing"
)

const (
	closestFit = 20 // pixels of the page a cell
	antScale   = 8  // the same, on starting to follow an ant from afar
	// refitEvery is the frames of play between looks for a closer fit.
	refitEvery = 16
)

// A lens is a camera and what moves it. It moves only when it must, so that cells hold still.
type lens struct {
	follow string
	pose   picture.Pose // zero until it is chosen
	fitted picture.Pose // as a new lens would have chosen, when that was last worked out
	camera picture.Camera
	frames int
}

// look brings the camera up to date. If moving is set, it may skip some of the work.
func (l *lens) look(s picture.Scene, v stage.View, moving bool) {
	l.frames++
	if resized := l.camera.Width != v.Width || l.camera.Height != v.Height; resized && l.follow == followPattern && l.pose == l.fitted {
		l.pose = picture.Pose{}
	}
	l.camera = l.pose.Camera(s.Lattice, v.Width, v.Height)
	if l.follow == followPattern || !l.pose.Valid() {
		holds := l.pose.Valid() && s.Edges.Empty() && l.camera.Holds(s)
		if !holds || !moving || l.frames%refitEvery == 0 {
			l.fitted = fit(s, v)
			if !holds || closeness(l.fitted) > 2*closeness(l.pose) {
				l.move(l.fitted.Camera(s.Lattice, v.Width, v.Height), s.Lattice)
			}
		}
	}
	if l.follow == followAnt && len(s.Markers) > 0 {
		size := image.Pt(v.Width, v.Height)
		if at, shown := l.camera.Pixel(s.Markers[0].At); !shown || !at.In(image.Rectangle{Min: size.Div(8), Max: size.Sub(size.Div(8))}) {
			l.move(l.camera.LookAt(s.Markers[0].At), s.Lattice)
		}
	}
}

// move keeps only what a link can hold of c.
func (l *lens) move(c picture.Camera, lattice grid.Lattice) {
	l.pose = c.Pose()
	l.camera = l.pose.Camera(lattice, c.Width, c.Height)
}

// fit shows a bounded world whole, and a pattern with room to grow.
func fit(s picture.Scene, v stage.View) picture.Pose {
	if !s.Edges.Empty() {
		return picture.Fit(s.Lattice, s.Edges, v.Width*49/50, v.Height*49/50).Pose()
	}
	c := picture.FitScene(s, v.Width*9/10, v.Height*9/10)
	for closeness(c.Pose()) > closestFit*v.Ratio {
		c = c.Zoom(-1)
	}
	return c.Pan(0, 0).Pose()
}

// closeness returns the pixels a cell.
func closeness(p picture.Pose) float64 { return float64(p.Pixels) / float64(p.Cells) }

// closeIn looks at a cell from near enough to see an ant on it.
func (l *lens) closeIn(at grid.Point, lattice grid.Lattice, v stage.View) {
	c := l.pose.Camera(lattice, v.Width, v.Height)
	for closeness(c.Pose()) < antScale*v.Ratio {
		c = c.Zoom(1)
	}
	l.move(c.LookAt(at), lattice)
}

// window returns the --window that has what the picture shows, and its number of cells.
func (l *lens) window(lattice grid.Lattice) (text string, cells float64) {
	c := l.camera
	var box grid.Box
	for _, corner := range []image.Point{{}, {X: c.Width - 1}, {Y: c.Height - 1}, {X: c.Width - 1, Y: c.Height - 1}} {
		box = box.Union(grid.BoxAt(c.CellAt(corner)))
	}
	if lattice == grid.Cube {
		half := min(box.Size().X/2, grid.Reach)
		box.Min.Z, box.Max.Z = box.Min.Z-half, box.Max.Z+half
	}
	if box = box.Intersect(grid.Shape{Solid: lattice == grid.Cube}.Extent()); box.Empty() {
		box = grid.BoxAt(grid.Point{})
	}
	if size := box.Size(); l.follow == followAnt && max(size.X, size.Y, size.Z) <= grid.Reach {
		return "ant:" + strings.ReplaceAll(ant.Place(lattice, size), ",", "x"), box.Volume()
	}
	return ant.Place(lattice, box.Min) + "," + ant.Place(lattice, box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})), box.Volume()
}

const poseForm = "%d,%d,%d,%d,%d,%d:%d"

func poseText(p picture.Pose) string {
	return fmt.Sprintf(poseForm, p.Anchor.X, p.Anchor.Y, p.Anchor.Z, p.Offset.X, p.Offset.Y, p.Pixels, p.Cells)
}

func parsePose(text string, l grid.Lattice) (p picture.Pose, err error) {
	_, err = fmt.Sscanf(text, poseForm, &p.Anchor.X, &p.Anchor.Y, &p.Anchor.Z, &p.Offset.X, &p.Offset.Y, &p.Pixels, &p.Cells)
	if err != nil || !p.Valid() || l != grid.Cube && p.Anchor.Z != 0 {
		return p, errors.New("the view is damaged: copy the whole link again")
	}
	return p, nil
}
