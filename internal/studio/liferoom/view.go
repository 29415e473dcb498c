package liferoom

import (
	"image"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/picture"
)

// tapScale is the pixels of the page that a cell gets when a tap closes in on it.
const tapScale = 6

// follow shows all of the pattern, and goes on doing so until the view is moved.
func (r *room) follow() {
	r.lens = kit.Lens{}
	r.following = true
}

// endless returns the cells, if they are on a grid that goes on for ever.
func (r *room) endless() (lifetool.Grid, bool) {
	g, onGrid := r.history.now.(lifetool.Grid)
	return g, onGrid && g.Setup().Endless()
}

// keepInSight moves only if the pattern has left the picture, or could be shown over twice as large.
func (r *room) keepInSight() {
	if !r.following || r.pen.down || r.catchingUp() {
		return
	}
	g, endless := r.endless()
	if !endless || g.Population() == 0 {
		return
	}
	box, v, first := g.Bounds(), r.host.View(), r.made.Result
	var best kit.Lens
	best.MoveTo(float64(box.Min.X+box.Size().X/2), float64(box.Min.Y+box.Size().Y/2))
	for c := first.camera(v, best); !holds(c, box) && best.Zoom > -kit.MostZoom; c = c.Zoom(-1) {
		best.Zoom--
	}
	if !holds(first.camera(v, r.lens), box) || best.Zoom > r.lens.Zoom+2 {
		r.lens = best
	}
}

// holds reports whether a box is in the picture, and clear of its edges.
func holds(c picture.Camera, box grid.Box) bool {
	c = c.Resize(c.Width-4, c.Height-4)
	last := box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})
	return c.Shows(box.Min) && c.Shows(last) &&
		c.Shows(grid.Point{X: box.Min.X, Y: last.Y}) && c.Shows(grid.Point{X: last.X, Y: box.Min.Y})
}

// farOff reports whether cells of the grid share pixels.
func (r *room) farOff() bool {
	return r.made.Result.plotter == nil && r.scale(r.host.View())(r.lens.Zoom) < 1
}

// closeIn looks closely at the cells nearest to a pixel. By the wheel, a far glider would be sixty notches away.
func (r *room) closeIn(pixel image.Point) {
	g, v := r.history.now.(lifetool.Grid), r.host.View()
	at := r.made.Result.camera(v, r.lens).CellAt(pixel)
	if g.Population() > 0 {
		at = lifetool.CellNear(g.World, at)
	}
	r.following = false
	r.lens.MoveTo(float64(at.X), float64(at.Y))
	for r.scale(v)(r.lens.Zoom) < tapScale*v.Ratio && r.lens.Zoom < kit.MostZoom {
		r.lens.Zoom++
	}
}

// look does what an action asks of the view, and reports whether that was all.
func (r *room) look(a stage.Action) bool {
	switch v := r.host.View(); {
	case a.Kind == stage.Press && a.Name == kit.FitButton.Name:
		r.follow()
	case a.Kind == stage.Pan || a.Kind == stage.Zoom:
		r.following = false
		r.lens.Act(a, v, r.scale(v))
	case a.Kind == stage.Tap && r.farOff():
		r.closeIn(image.Pt(a.X, a.Y))
	default:
		return false
	}
	return true
}
