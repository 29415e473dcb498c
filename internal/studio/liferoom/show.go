package liferoom

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/life/rulefile"
	"github.com/formic-lab/formic/picture"
)

func (s *firstCells) camera(v stage.View, l kit.Lens) picture.Camera {
	c := picture.Fit(s.cells.(lifetool.Grid).Lattice(), s.box, v.Width-8, v.Height-8)
	c = c.Resize(v.Width, v.Height).Zoom(l.Zoom).LookAt(grid.Point{})
	return c.Pan(int(math.Round(l.X*steer.Closeness(c))), int(math.Round(l.Y*steer.Closeness(c))))
}

func (r *room) scale(v stage.View) func(zoom int) float64 {
	s := r.made.Result
	if s.plotter != nil {
		return s.plotter.Scale(v)
	}
	return func(zoom int) float64 { return steer.Closeness(s.camera(v, kit.Lens{Zoom: zoom})) }
}

func (r *room) cellAt(pixel image.Point) (grid.Point, bool) {
	s, v := r.made.Result, r.host.View()
	if s.plotter != nil {
		node, ok := s.plotter.NodeAt(r.lens, v, pixel.X, pixel.Y)
		return grid.Point{X: int64(node)}, ok
	}
	at := s.camera(v, r.lens).CellAt(pixel)
	return at, withinReach(at) && r.history.has(at)
}

// paint draws a history's present cells. The plotter keeps its scene, so that must be the same history each time.
func (s *firstCells) paint(c *kit.Surface, h *history, l kit.Lens, name string) *image.RGBA {
	name = spellPalette(name, c.View.Dark, s.states, s.table)
	palette, err := picture.NewPalette(name, s.states)
	if err != nil {
		return c.Blank()
	}
	if g, onGrid := h.now.(lifetool.Grid); onGrid {
		picture.Draw(c.RGBA, g.Scene(palette), s.camera(c.View, l))
		return c.RGBA
	}
	return s.plotter.Paint(l, c.View, [2]any{name, c.View.Dark}, func() plot.Scene {
		lines := 28
		if s.plotter.Graph.Outlines == nil {
			lines = 110
		}
		return plot.Scene{
			Graph: s.plotter.Graph, Ground: kit.Ground(c.View.Dark),
			Lines: kit.Mix(palette.Colours[0], palette.Colours[1], lines),
			Fill:  func(v int) color.RGBA { return palette.Colours[h.state(grid.Point{X: int64(v)})] },
		}
	})
}

func (r *room) Draw(v stage.View) *image.RGBA {
	c := r.surface.Suit(v)
	if !r.ready() {
		return r.made.Instead(c)
	}
	return r.made.Result.paint(c, r.history, r.lens, r.palette)
}

// pageColours are the ground, the living and then the dying, on a light page and on a dark one.
var pageColours = map[bool][]string{
	false: {"#fbf8f1", "#1f4e5f", "#e8743b", "#f3cf8e"},
	true:  {"#16181c", "#8fe3cf", "#e8743b", "#5a2f3a"},
}

// spellPalette spells a palette of the room's as --palette takes it. The page's gives way to a rule's own colours.
func spellPalette(name string, dark bool, states int, table *rulefile.File) string {
	if name != pagePalette {
		return name
	}
	if own := lifetool.ColoursOfFile(table); own != "" {
		return own
	}
	colours := pageColours[dark]
	return strings.Join(colours[:min(states, len(colours))], ",")
}
