package levelroom

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
)

func (m *walkMode) draw(c *canvas) *image.RGBA {
	w, t := m.walker, m.tiling(c.View)
	if !m.landed && m.problem == nil {
		return nil // the last picture is better than a flash of solid rock
	}
	// The walker's lantern fades towards the picture's corners.
	light := math.Hypot(float64(c.View.Width), float64(c.View.Height)) / 2 / float64(t.scale)
	c.paintTiles(t, w.Wall, func(p image.Point, wall bool, floors int) color.RGBA {
		chunk, within := w.Locate(p)
		floor := c.floor
		if m.borders {
			floor = c.regions[chunk[0]&1+2*(chunk[1]&1)]
		}
		x, y := float64(p.X-w.At.X)+m.lag.X, float64(p.Y-w.At.Y)+m.lag.Y
		far := min((x*x+y*y)/(light*light), 1)
		return kit.Mix(c.rough(within, kit.Mix(floor, c.dug, int(70*max(0, 1-9*far))), wall, floors), c.rock, int(190*far))
	})
	for chunk, tiles := range m.chunks {
		corner := image.Pt(int(chunk[0]-w.Chunk[0])*m.size.Width, int(chunk[1]-w.Chunk[1])*m.size.Height)
		c.paintThings(tiling{t.origin.Add(corner.Mul(t.scale)), t.scale}, tiles)
	}
	at := w.At
	for _, step := range slices.Backward(w.Route) {
		at = at.Add(step)
		c.stroke(t.centre(at), t.centre(at), 0.13*float64(t.scale), c.way)
	}
	middle := graph.Point{X: float64(c.View.Width / 2), Y: float64(c.View.Height / 2)}
	c.badge(middle, max(0.4*float64(t.scale), 4*c.View.Ratio), c.way)
	return c.RGBA
}

func (m *walkMode) panel() stage.Panel {
	w, play := m.walker, stage.PlayButton(m.roaming).Hinted("Roam by itself, or stop")
	caption := ""
	switch {
	case m.problem != nil:
		caption = "Cannot make this: " + m.problem.Error() + "."
	case m.blocked:
		caption = "There is no way there from here."
	case m.roaming || !m.placed:
		caption = "Tap where to go, swipe, or use the arrow keys."
	}
	plain := stage.ControlsOf(m.plain().Without("seed"))
	goTo := stage.NewText("chunk", "Go to chunk", showChunk(w.Chunk), "")
	goTo.Hint = "As far as 1e15,1e15. Exports give the chunk that you are in."
	chunks := []stage.Control{goTo, stage.NewToggle("chunks", "Colour the chunks", m.borders)}
	home := stage.NewButton("home", "Back to the start", "restart", "r")
	return stage.Panel{
		Alt: "A walker in an endless cave, in chunk " + goTo.Value, Gesture: stage.Walking, Caption: caption,
		Bar:     []stage.Control{play, home, kit.DiceButton, stage.Whole("zoom", "Zoom", m.scale, 6, 40)},
		Facts:   []stage.Fact{{Label: "Chunk", Value: goTo.Value}, {Label: "Tile", Value: m.tileText()}},
		Exports: kit.Exports("chunk", tileFormats),
		Sections: []stage.Section{
			{Title: "Endless cave", Controls: append(m.sliders(plain), kit.SeedControl(m.Seed))},
			{Title: "Chunks", Controls: append(chunks, m.sizing().Controls(1)...)},
			m.contents(plain),
			m.section(plain, true),
		},
	}
}
