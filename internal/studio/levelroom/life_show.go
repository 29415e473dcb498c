package levelroom

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

func (s *lifeStart) camera(v stage.View, l lens) picture.Camera {
	c := picture.Fit(s.cells.(lifetool.Grid).Lattice(), s.box, v.Width-8, v.Height-8)
	c = c.Resize(v.Width, v.Height).Zoom(l.zoom).LookAt(grid.Point{})
	return c.Pan(int(math.Round(l.x*steer.Closeness(c))), int(math.Round(l.y*steer.Closeness(c))))
}

func (m *lifeMode) scale(v stage.View) func(zoom int) float64 {
	s := m.made.result
	if s.plotter != nil {
		return s.plotter.scale(v)
	}
	return func(zoom int) float64 { return steer.Closeness(s.camera(v, lens{zoom: zoom})) }
}

func (m *lifeMode) cellAt(pixel image.Point) (grid.Point, bool) {
	s, v := m.made.result, m.host.View()
	if s.plotter != nil {
		node, ok := s.plotter.nodeAt(m.lens, v, pixel.X, pixel.Y)
		return grid.Point{X: int64(node)}, ok
	}
	at := s.camera(v, m.lens).CellAt(pixel)
	return at, withinReach(at) && m.history.has(at)
}

// fitPlane moves away until all that has grown on the plane is in sight.
func (m *lifeMode) fitPlane() {
	g, ok := m.history.now.(lifetool.Grid)
	if !ok || g.Bounds().Empty() {
		return
	}
	box := g.Bounds()
	last := box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})
	corners := []grid.Point{box.Min, last, {X: box.Min.X, Y: last.Y}, {X: last.X, Y: box.Min.Y}}
	for ; m.World == "plane" && m.lens.zoom > -mostZoom; m.lens.zoom-- {
		c := m.made.result.camera(m.host.View(), m.lens)
		if !slices.ContainsFunc(corners, func(p grid.Point) bool { return !c.Shows(p) }) {
			return
		}
	}
}

// paint draws a history's present cells. The plotter keeps its scene, so that must be the same history each time.
func (s *lifeStart) paint(c *canvas, h *history, l lens, name string) *image.RGBA {
	name = c.lifePalette(name, s.states)
	palette, err := picture.NewPalette(name, s.states)
	if err != nil {
		return c.blank()
	}
	if g, onGrid := h.now.(lifetool.Grid); onGrid {
		picture.Draw(c.RGBA, g.Scene(palette), s.camera(c.view, l))
		return c.RGBA
	}
	return s.plotter.paint(l, c.view, [2]any{name, c.view.Dark}, func() plot.Scene {
		lines := 28
		if s.plotter.graph.Outlines == nil {
			lines = 110
		}
		return plot.Scene{
			Graph: s.plotter.graph, Ground: c.ground, Lines: mix(palette.Colours[0], palette.Colours[1], lines),
			Fill: func(v int) color.RGBA { return palette.Colours[h.state(grid.Point{X: int64(v)})] },
		}
	})
}

func (m *lifeMode) draw(c *canvas) *image.RGBA {
	if !m.ready() {
		return m.made.instead(c)
	}
	return m.made.result.paint(c, m.history, m.lens, m.palette)
}
