package levelroom

import (
	"errors"
	"fmt"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
)

const (
	mostZoom = 40
	farthest = 1e9
)

// A lens is how far the view has moved from showing everything.
type lens struct {
	zoom int
	x, y float64 // in tiles or cells
}

func (l *lens) setting() setting.Setting {
	show := func(l lens) string { return fmt.Sprintf("%d,%g,%g", l.zoom, l.x, l.y) }
	return field(l, "view", setting.New("", readLens).Shown(show))
}

func readLens(text string) (l lens, err error) {
	_, err = fmt.Sscanf(text, "%d,%g,%g", &l.zoom, &l.x, &l.y)
	if err != nil || l.zoom != clamp(l.zoom, -mostZoom, mostZoom) || !(math.Abs(l.x)+math.Abs(l.y) <= 2*farthest) {
		return l, errors.New("write the zoom and the place, as in 2,10,-5")
	}
	return l, nil
}

// place returns what is at a pixel, counted from the middle of everything.
func (l *lens) place(v stage.View, x, y int, scale float64) graph.Point {
	fromMiddle := func(pixel, side int) float64 { return (float64(pixel) + 0.5 - float64(side)/2) / scale }
	return graph.Point{X: l.x + fromMiddle(x, v.Width), Y: l.y + fromMiddle(y, v.Height)}
}

// act pans, zooms or fits. Scale gives the pixels a cell at each zoom.
func (l *lens) act(a stage.Action, v stage.View, scale func(zoom int) float64) {
	switch {
	case a.Kind == stage.Press && a.Name == fitButton.Name:
		*l = lens{}
	case a.Kind == stage.Pan:
		l.moveTo(l.x+float64(a.X)/scale(l.zoom), l.y+float64(a.Y)/scale(l.zoom))
	case a.Kind == stage.Zoom:
		if zoom := clamp(l.zoom+a.Steps, -mostZoom, mostZoom); scale(zoom) != scale(l.zoom) {
			before, after := l.place(v, a.X, a.Y, scale(l.zoom)), l.place(v, a.X, a.Y, scale(zoom))
			l.zoom = zoom
			l.moveTo(l.x+before.X-after.X, l.y+before.Y-after.Y)
		}
	}
}

// moveTo rounds, to keep the link short.
func (l *lens) moveTo(x, y float64) {
	tidy := func(v float64) float64 { return math.Round(clamp(v, -farthest, farthest)*100) / 100 }
	l.x, l.y = tidy(x), tidy(y)
}

// magnification is how many times larger than at first a bounded thing is shown.
func magnification(zoom int) float64 { return math.Pow(math.Sqrt2, float64(clamp(zoom, -1, 12))) }
