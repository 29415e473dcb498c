package tui

import (
	"image"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

// closestFit is in pixels a cell: enough to show a marker's heading.
const closestFit = 8

// A lens fits a pattern to a terminal's few pixels.
type lens struct {
	steer.Lens
	// settled says that the camera has followed its aim before, and so should
	// now move no more than it must.
	settled bool
}

func (l *lens) follow(aim steer.Aim) {
	l.Aim = aim
	l.settled = false
}

// zoom keeps a pixel in its place.
func (l *lens) zoom(steps int, at image.Point) {
	l.Zoom(steps, at)
	l.settled = false
}

// following returns the lens for the next picture of s.
func (l lens) following(s picture.Scene, size image.Point) lens {
	l.settled = l.settled && size == l.Size()
	l.Camera = l.Camera.Resize(size.X, size.Y)
	hasMarker := l.Aim == steer.AtMarker && len(s.Markers) > 0
	if l.Aim == steer.AtPattern {
		l.Camera = l.onPattern(s, size)
	} else if hasMarker && (!l.settled || !l.InMiddle(s.Markers[0].At, size.Div(6))) {
		l.Camera = l.Camera.LookAt(s.Markers[0].At)
	}
	l.settled = true
	return l
}

// onPattern shows all of the pattern. Its bounds twitch with every step, so
// the camera moves only when they have used up a margin, and closes in only
// when there is room to spare.
func (l lens) onPattern(s picture.Scene, size image.Point) picture.Camera {
	slack := size.Div(32)
	inner := size.Sub(slack.Add(image.Pt(1, 1)).Mul(2))
	c := fitAtStop(s, inner)
	if steer.Closeness(c) == 0.5 {
		// Merging cells loses more than the margin and a pixel at the top and
		// bottom do. The classic ant is one cell too tall for 24 rows.
		if tight := fitAtStop(s, size.Add(image.Pt(0, 2))); steer.Closeness(tight) == 1 {
			c = tight
			slack = image.Point{}
		}
	}
	before := steer.Closeness(l.Camera)
	if l.settled && steer.Closeness(c) > before && steer.Closeness(fitAtStop(s, inner.Mul(3).Div(4))) <= before {
		c = steer.NoCloser(c, before)
	}
	if !s.Edges.Empty() {
		whole := atStop(picture.Fit(s.Lattice, s.Edges, size.X, size.Y))
		if steer.Closeness(whole) >= steer.Closeness(c) {
			return whole
		}
	}
	c = c.Resize(size.X, size.Y)
	if l.settled && steer.Closeness(c) == before {
		landmark := middleOf(s)
		was, wasShown := l.Camera.Pixel(landmark)
		is, isShown := c.Pixel(landmark)
		if wasShown && isShown && abs(is.X-was.X) <= slack.X && abs(is.Y-was.Y) <= slack.Y {
			return l.Camera
		}
	}
	return c
}

func fitAtStop(s picture.Scene, size image.Point) picture.Camera {
	return atStop(picture.FitScene(s, size.X, size.Y))
}

// atStop backs away to a stop of the zoom, of which there are few.
func atStop(c picture.Camera) picture.Camera { return steer.NoCloser(c.Zoom(1).Zoom(-1), closestFit) }

func middleOf(s picture.Scene) grid.Point {
	var box grid.Box
	if s.Cells != nil {
		box = s.Cells.Bounds()
	}
	for _, m := range s.Markers {
		box = box.Union(grid.BoxAt(m.At))
	}
	size := box.Size()
	return box.Min.Add(grid.Point{X: size.X / 2, Y: size.Y / 2, Z: size.Z / 2})
}
