package colonyroom

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	// About so many cells are across the view when an ant is picked, and at the closest.
	closeCells, fewestCells = 18, 6
	maxZoom                 = 12
	hundredths              = 100
)

// A camera is a way of looking at any board. The zero camera shows all of it.
type camera struct {
	offset    image.Point // from the board's middle, in hundredths of a cell
	zoom      int         // each step is √2 closer
	following bool        // the followed ant is in the middle instead
}

func (c camera) String() string { return fmt.Sprintf("%d,%d,%d", c.offset.X, c.offset.Y, c.zoom) }

func (c *camera) set(text string) error {
	const far = maxSide * hundredths
	parts := append(strings.SplitN(text, ",", 3), "", "")
	x, errX := parse.Int(-far, far)(parts[0])
	y, errY := parse.Int(-far, far)(parts[1])
	zoom, errZoom := parse.Int(0, maxZoom)(parts[2])
	if cmp.Or(errX, errY, errZoom) != nil {
		return errors.New("write x and y in hundredths of a cell from the middle, and a zoom from 0 to 12")
	}
	c.offset, c.zoom = image.Pt(x, y), zoom
	return nil
}

// zoomFor returns the zoom that leaves about so many cells across the view.
func zoomFor(b *colony.Board, cells float64) int {
	return max(0, int(math.Round(2*math.Log2(float64(max(b.Width, b.Height))/cells))))
}

func (r *room) shot(v stage.View) view.Shot {
	board, c := r.match.Game.Board, r.camera
	extent := view.Extent(board)
	const border = 3 // cells
	whole := min(float64(v.Width)/(extent.X+border), float64(v.Height)/(extent.Y+border))
	offset := view.Spot{X: float64(c.offset.X) / hundredths, Y: float64(c.offset.Y) / hundredths}
	zoom := min(c.zoom, zoomFor(board, fewestCells))
	s := view.Shot{
		Size: image.Pt(v.Width, v.Height), Dark: v.Dark, Width: whole * math.Exp2(float64(zoom)/2),
		Middle: view.Spot{X: extent.X/2 + offset.X, Y: extent.Y/2 + offset.Y},
	}
	if a := r.followed(); a != nil && c.following && c.zoom > 0 {
		s.Middle = r.spotOf(*a)
	}
	return s
}

// lookAt puts the nearest spot of the board in the middle.
func (r *room) lookAt(at view.Spot) {
	extent := view.Extent(r.match.Game.Board)
	offset := func(n, length float64) int { return int(math.Round((min(max(n, 0), length) - length/2) * hundredths)) }
	r.camera.offset = image.Pt(offset(at.X, extent.X), offset(at.Y, extent.Y))
}

// follow ties the camera to the followed ant, or leaves it where it is.
func (r *room) follow(on bool) {
	if r.camera.following && r.match != nil {
		r.lookAt(r.shot(r.host.View()).Middle)
	}
	r.camera.following = on && r.watch.ant != colony.NoAnt
}

func (r *room) pan(by image.Point) {
	if r.match != nil {
		s := r.shot(r.host.View())
		r.camera.following = false
		r.lookAt(view.Spot{X: s.Middle.X + float64(by.X)/s.Width, Y: s.Middle.Y + float64(by.Y)/s.Width})
	}
}

// zoom keeps what is at a pixel there, unless the camera follows an ant.
func (r *room) zoom(steps int, about image.Point) {
	if r.match == nil {
		return
	}
	before := r.shot(r.host.View()).Spot(about)
	steps = min(max(steps, -maxZoom), maxZoom)
	r.camera.zoom = min(max(r.camera.zoom+steps, 0), zoomFor(r.match.Game.Board, fewestCells))
	if r.camera.zoom == 0 {
		r.camera.offset = image.Point{}
	} else if !r.camera.following {
		s := r.shot(r.host.View())
		after := s.Spot(about)
		r.lookAt(view.Spot{X: s.Middle.X + before.X - after.X, Y: s.Middle.Y + before.Y - after.Y})
	}
}
