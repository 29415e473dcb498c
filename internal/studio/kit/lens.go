package kit

import (
	"errors"
	"fmt"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// The limits of a lens.
const (
	MostZoom = 130 // stops, from single cells to the whole plane
	farthest = 1e15
)

// A Lens is how far the view has moved from showing everything.
type Lens struct {
	Zoom int
	X, Y float64 // in tiles or cells
}

// Setting returns the lens as a link holds it.
func (l *Lens) Setting() setting.Setting {
	show := func(l Lens) string { return fmt.Sprintf("%d,%g,%g", l.Zoom, l.X, l.Y) }
	return Field(l, "view", setting.New("", readLens).Shown(show))
}

func readLens(text string) (l Lens, err error) {
	_, err = fmt.Sscanf(text, "%d,%g,%g", &l.Zoom, &l.X, &l.Y)
	if err != nil || l.Zoom != Clamp(l.Zoom, -MostZoom, MostZoom) || !(math.Abs(l.X)+math.Abs(l.Y) <= 2*farthest) {
		return l, errors.New("write the zoom and the place, as in 2,10,-5")
	}
	return l, nil
}

// place returns what is at a pixel, counted from the middle of everything.
func (l *Lens) place(v stage.View, x, y int, scale float64) graph.Point {
	fromMiddle := func(pixel, side int) float64 { return (float64(pixel) + 0.5 - float64(side)/2) / scale }
	return graph.Point{X: l.X + fromMiddle(x, v.Width), Y: l.Y + fromMiddle(y, v.Height)}
}

// Act pans, zooms or fits. Scale gives the pixels a cell at each zoom.
func (l *Lens) Act(a stage.Action, v stage.View, scale func(zoom int) float64) {
	switch {
	case a.Kind == stage.Press && a.Name == FitButton.Name:
		*l = Lens{}
	case a.Kind == stage.Pan:
		l.MoveTo(l.X+float64(a.X)/scale(l.Zoom), l.Y+float64(a.Y)/scale(l.Zoom))
	case a.Kind == stage.Zoom:
		if zoom := Clamp(l.Zoom+a.Steps, -MostZoom, MostZoom); scale(zoom) != scale(l.Zoom) {
			before, after := l.place(v, a.X, a.Y, scale(l.Zoom)), l.place(v, a.X, a.Y, scale(zoom))
			l.Zoom = zoom
			l.MoveTo(l.X+before.X-after.X, l.Y+before.Y-after.Y)
		}
	}
}

// MoveTo rounds, to keep the link short.
func (l *Lens) MoveTo(x, y float64) {
	tidy := func(v float64) float64 { return math.Round(Clamp(v, -farthest, farthest)*100) / 100 }
	l.X, l.Y = tidy(x), tidy(y)
}

// Magnification is how many times larger than at first a bounded thing is shown.
func Magnification(zoom int) float64 { return math.Pow(math.Sqrt2, float64(Clamp(zoom, -1, 12))) }

// Near brings an action close to the picture. A pointer may be anywhere, but work must not follow it far.
func Near(a stage.Action) stage.Action {
	const far = 1 << 13
	a.X, a.Y = Clamp(a.X, -far, far), Clamp(a.Y, -far, far)
	a.Steps = Clamp(a.Steps, -64, 64)
	return a
}
