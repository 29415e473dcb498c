// Package steer pans and zooms a camera, and follows a marker with it, for the terminal and the studio.
// How to fit a pattern is left to each, since one has few pixels and the other must put its view in a link.
package steer

import (
	"image"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
)

// An Aim is what a camera follows.
type Aim uint8

// The aims.
const (
	AtPattern Aim = iota
	AtMarker
	AtNothing
)

// A Lens is a camera and its aim.
type Lens struct {
	Camera picture.Camera
	Aim    Aim
}

// Pan looks so many pixels farther right and down, and stops following.
func (l *Lens) Pan(by image.Point) {
	l.Aim = AtNothing
	l.Camera = l.Camera.Pan(by.X, by.Y)
}

// Zoom keeps a pixel in its place, and stops following. A marker that is followed keeps its place instead.
func (l *Lens) Zoom(steps int, at image.Point) {
	if l.Aim == AtMarker {
		l.Camera = l.Camera.Zoom(steps)
		return
	}
	l.Aim = AtNothing
	l.Camera = l.Camera.ZoomAbout(steps, at)
}

// Size returns that of the picture.
func (l *Lens) Size() image.Point { return image.Pt(l.Camera.Width, l.Camera.Height) }

// InMiddle reports whether a cell is clear of the margins. A marker may roam there, so that the cells hold still.
func (l *Lens) InMiddle(cell grid.Point, margins image.Point) bool {
	at, shown := l.Camera.Pixel(cell)
	return shown && at.In(image.Rectangle{Min: margins, Max: l.Size().Sub(margins)})
}

// Closeness returns the pixels a cell.
func Closeness(c picture.Camera) float64 {
	pixels, cells := c.Scale()
	return float64(pixels) / float64(cells)
}

// NoCloser backs away until a cell has at most so many pixels.
func NoCloser(c picture.Camera, pixels float64) picture.Camera {
	for Closeness(c) > pixels {
		c = c.Zoom(-1)
	}
	return c
}
