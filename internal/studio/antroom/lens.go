package antroom

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

const (
	closestFit = 20 // pixels of the page a cell
	antScale   = 8  // the same, on starting to follow an ant from afar
	// refitEvery is the frames of play between looks for a closer fit.
	refitEvery = 16
)

// A lens is a camera and what moves it. It moves only when it must, so that cells hold still.
type lens struct {
	steer.Lens
	pose   picture.Pose // zero until it is chosen
	fitted picture.Pose // as a new lens would have chosen, when that was last worked out
	frames int
}

// refit follows the pattern afresh.
func (l *lens) refit() {
	l.Aim = steer.AtPattern
	l.pose = picture.Pose{}
}

// look brings the camera up to date. If moving is set, it may skip some of the work.
func (l *lens) look(s picture.Scene, v stage.View, moving bool) {
	l.frames++
	size := image.Pt(v.Width, v.Height)
	if size != l.Size() && l.Aim == steer.AtPattern && l.pose == l.fitted {
		l.refit()
	}
	l.Camera = l.pose.Camera(s.Lattice, v.Width, v.Height)
	if l.Aim == steer.AtPattern || !l.pose.Valid() {
		l.holdPattern(s, v, moving)
	}
	if l.Aim == steer.AtMarker && len(s.Markers) > 0 && !l.InMiddle(s.Markers[0].At, size.Div(8)) {
		l.move(l.Camera.LookAt(s.Markers[0].At), s.Lattice)
	}
}

// holdPattern moves if the pattern has outgrown the picture, or could be shown more than twice as large.
func (l *lens) holdPattern(s picture.Scene, v stage.View, moving bool) {
	holds := l.pose.Valid() && s.Edges.Empty() && l.Camera.Holds(s)
	if holds && moving && l.frames%refitEvery != 0 {
		return
	}
	l.fitted = fit(s, v)
	best := l.fitted.Camera(s.Lattice, v.Width, v.Height)
	if !holds || steer.Closeness(best) > 2*steer.Closeness(l.Camera) {
		l.move(best, s.Lattice)
	}
}

// move keeps only what a link can hold of c.
func (l *lens) move(c picture.Camera, lattice grid.Lattice) {
	l.pose = c.Pose()
	l.Camera = l.pose.Camera(lattice, c.Width, c.Height)
}

// fit shows a bounded world whole, and a pattern with room to grow.
func fit(s picture.Scene, v stage.View) picture.Pose {
	if !s.Edges.Empty() {
		return picture.Fit(s.Lattice, s.Edges, v.Width*49/50, v.Height*49/50).Pose()
	}
	c := picture.FitScene(s, v.Width*9/10, v.Height*9/10)
	return steer.NoCloser(c, closestFit*v.Ratio).Pan(0, 0).Pose()
}

// closeIn looks at a cell from near enough to see an ant on it.
func (l *lens) closeIn(at grid.Point, lattice grid.Lattice, v stage.View) {
	c := l.pose.Camera(lattice, v.Width, v.Height)
	for steer.Closeness(c) < antScale*v.Ratio {
		c = c.Zoom(1)
	}
	l.move(c.LookAt(at), lattice)
}

// window returns the --window that has what the picture shows, and its number of cells.
func (l *lens) window(lattice grid.Lattice) (text string, cells float64) {
	c := l.Camera
	var box grid.Box
	last := image.Pt(c.Width-1, c.Height-1)
	for _, corner := range []image.Point{{}, {X: last.X}, {Y: last.Y}, last} {
		box = box.Union(grid.BoxAt(c.CellAt(corner)))
	}
	if lattice == grid.Cube {
		half := min(box.Size().X/2, grid.Reach)
		box.Min.Z, box.Max.Z = box.Min.Z-half, box.Max.Z+half
	}
	box = box.Intersect(grid.Shape{Solid: lattice == grid.Cube}.Extent())
	if box.Empty() {
		box = grid.BoxAt(grid.Point{})
	}
	if size := box.Size(); l.Aim == steer.AtMarker && max(size.X, size.Y, size.Z) <= grid.Reach {
		return "ant:" + strings.ReplaceAll(ant.Place(lattice, size), ",", "x"), box.Volume()
	}
	greatest := box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})
	return ant.Place(lattice, box.Min) + "," + ant.Place(lattice, greatest), box.Volume()
}

const poseForm = "%d,%d,%d,%d,%d,%d:%d"

func poseText(p picture.Pose) string {
	return fmt.Sprintf(poseForm, p.Anchor.X, p.Anchor.Y, p.Anchor.Z, p.Offset.X, p.Offset.Y, p.Pixels, p.Cells)
}

func (l *lens) setPose(text string, lattice grid.Lattice) error {
	var p picture.Pose
	_, err := fmt.Sscanf(text, poseForm,
		&p.Anchor.X, &p.Anchor.Y, &p.Anchor.Z, &p.Offset.X, &p.Offset.Y, &p.Pixels, &p.Cells)
	if err != nil || !p.Valid() || lattice != grid.Cube && p.Anchor.Z != 0 {
		return errors.New("the view is damaged: copy the whole link again")
	}
	l.pose = p
	return nil
}
