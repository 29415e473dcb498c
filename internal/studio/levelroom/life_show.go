package levelroom

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/picture"
)

func (s *sown) lattice() grid.Lattice {
	if s.rule.Neighbourhood == life.Hexagonal {
		return grid.Hex
	}
	return grid.Square
}

func (s *sown) camera(v stage.View, l lens) picture.Camera {
	c := picture.Fit(s.lattice(), s.box, v.Width-8, v.Height-8).Resize(v.Width, v.Height).Zoom(l.zoom).LookAt(grid.Point{})
	return c.Pan(int(math.Round(l.x*pixelsACell(c))), int(math.Round(l.y*pixelsACell(c))))
}

func pixelsACell(c picture.Camera) float64 {
	pixels, cells := c.Scale()
	return float64(pixels) / float64(cells)
}

func (m *lifeMode) scale(v stage.View) func(zoom int) float64 {
	s := m.made.result
	if s.plotter != nil {
		return s.plotter.scale(v)
	}
	return func(zoom int) float64 { return pixelsACell(s.camera(v, lens{zoom: zoom})) }
}

func (m *lifeMode) cellAt(pixel image.Point) (grid.Point, bool) {
	s, v := m.made.result, m.host.View()
	if s.plotter != nil {
		node, ok := s.plotter.nodeAt(m.lens, v, pixel.X, pixel.Y)
		return grid.Point{X: int64(node)}, ok
	}
	at := s.camera(v, m.lens).CellAt(pixel)
	return at, withinReach(at) && m.history.now.(gridCells).has(at)
}

// fitPlane moves away until all that has grown on the plane is in sight.
func (m *lifeMode) fitPlane() {
	g, ok := m.history.now.(gridCells)
	if !ok || g.Bounds().Empty() {
		return
	}
	box := g.Bounds()
	last := box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})
	for ; m.world == "plane" && m.lens.zoom > -mostZoom; m.lens.zoom-- {
		c := m.made.result.camera(m.host.View(), m.lens)
		if c.Shows(box.Min) && c.Shows(last) && c.Shows(grid.Point{X: box.Min.X, Y: last.Y}) && c.Shows(grid.Point{X: last.X, Y: box.Min.Y}) {
			return
		}
	}
}

// paint draws the cells, which it asks for at each painting.
func (s *sown) paint(c *canvas, cells func() population, l lens, name string) *image.RGBA {
	if name == pagePalette {
		name = strings.Join(c.life[:min(s.rule.States, len(c.life))], ",")
	}
	palette, err := picture.NewPalette(name, s.rule.States)
	if err != nil {
		return c.blank()
	} else if s.plotter != nil {
		return s.plotter.paint(l, c.view, [2]any{name, c.view.Dark}, func() plot.Scene {
			lines := 28
			if s.plotter.graph.Outlines == nil {
				lines = 110
			}
			return plot.Scene{
				Graph: s.plotter.graph, Ground: c.ground, Lines: mix(palette.Colours[0], palette.Colours[1], lines),
				Fill: func(v int) color.RGBA { return palette.Colours[cells().state(grid.Point{X: int64(v)})] },
			}
		})
	}
	g := cells().(gridCells)
	picture.Draw(c.RGBA, picture.Scene{Lattice: s.lattice(), Cells: g, Edges: g.Edges(), Palette: palette}, s.camera(c.view, l))
	return c.RGBA
}

func (m *lifeMode) draw(c *canvas) *image.RGBA {
	if m.history == nil {
		return c.blank()
	} else if !m.ready() && m.made.problem == nil {
		return nil
	}
	return m.made.result.paint(c, func() population { return m.history.now }, m.lens, m.palette)
}

func (m *lifeMode) bar() []stage.Control {
	i, _ := slices.BinarySearch(speeds, m.speed)
	pace := stage.Whole("pace", "Speed", i, 0, len(speeds)-1)
	pace.Shown = words.Number(int64(m.speed)) + " a second"
	return []stage.Control{
		stage.PlayButton(m.playing || m.catchingUp() && m.step-m.history.now.Steps() > 5*stillStep),
		stage.NewButton("back", "Step back", "back", ","), stage.NewButton("forward", "Step", "forward", "."), stage.NewButton("restart", "Back to the start", "restart", "r"), diceButton, fitButton,
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: m.tool, Choices: []stage.Choice{
			{Value: "move", Label: "Move", Icon: "move", Hint: "drag to pan, and tap to flip a cell"}, {Value: "paint", Label: "Paint", Icon: "paint"}, {Value: "erase", Label: "Erase", Icon: "erase"},
		}},
		pace,
	}
}

func (m *lifeMode) ruleControls() []stage.Control {
	named := stage.Control{Kind: stage.Select, Name: "named", Label: "Named rule", Half: true}
	for _, n := range life.Names() {
		if !slices.ContainsFunc(named.Choices, func(c stage.Choice) bool { return c.Value == n.Rule }) {
			named.Choices = append(named.Choices, stage.Choice{Value: n.Rule, Label: stage.Titled(n.Name)[0].Label})
		}
	}
	if named.Value = m.rule; !slices.ContainsFunc(named.Choices, func(c stage.Choice) bool { return c.Value == m.rule }) {
		named.Choices = append(named.Choices, stage.Choice{Value: m.rule, Label: "Your own"})
	}
	return []stage.Control{named, {Kind: stage.Text, Name: "rule", Label: "Rule", Value: m.rule, Shown: "B3/S23", Half: true}}
}

func (m *lifeMode) sections() []stage.Section {
	cells, graphFile := m.controls()
	world := stage.Control{Kind: stage.Select, Name: "world", Label: "World", Value: m.edges(), Choices: stage.Titled(m.worlds()...), Half: true, Disabled: len(m.worlds()) == 1}
	controls := slices.Concat([]stage.Control{m.sceneCards()}, m.ruleControls(), []stage.Control{cells, world})
	if sizing := m.sizing(); m.name == onGrid {
		controls = append(controls, sizing.controls(2)...)
	} else if m.name == "cube" {
		controls = append(controls, sizing.controls(1)...)
	} else if m.name != fromFile {
		sizing.most = 160
		controls = append(controls, sizing.controls(2)...)
	}
	start := stage.Control{
		Kind: stage.File, Name: "start", Label: "Start from a file", Value: m.startTitle, Accept: ".rle,.txt,.cells,.png,.pbm,.pgm,.ppm",
		Hint: "RLE, text or a picture. The link holds up to " + words.Count(mostLinkedEdits, "cell") + " that were opened or drawn.",
	}
	if m.name != onGrid {
		start.Accept, start.Hint = ".txt", "A node's name on each line, and perhaps its state."
	}
	return []stage.Section{
		{Title: "Life", Controls: append(controls, shareSlider("soup", "Soup", m.soup, 0, 1), seedControl(m.seed), stage.NewButton("clear", "Clear and draw", "paint", "c"))},
		{Title: "Files, step and colours", Folded: true, Controls: []stage.Control{
			start, graphFile,
			{Kind: stage.Text, Name: "steps", Label: "Go to step", Value: fmt.Sprint(m.step), Half: true},
			{Kind: stage.Select, Name: "palette", Label: "Palette", Value: m.palette, Choices: stage.Titled(paletteNames()...), Half: true},
		}},
	}
}

func (m *lifeMode) formats() string {
	switch rule, _ := life.ParseRule(m.rule); {
	case m.name == "cube":
		return "png svg txt csv dot graphml ppm pgm pbm obj vox"
	case m.name != onGrid:
		return "png svg txt csv dot graphml ppm pgm pbm"
	case rule.Neighbourhood == life.Hexagonal:
		return "png svg rle txt csv ppm pgm pbm"
	}
	return "png svg rle txt csv ppm pgm pbm obj vox"
}

func (m *lifeMode) panel() stage.Panel {
	p := stage.Panel{Alt: "Life", Gesture: stage.Drawing, Bar: m.bar(), Sections: m.sections(), Exports: exports("life", m.formats())}
	if m.tool == "move" {
		p.Gesture = stage.Panning
	}
	if m.history != nil {
		now := m.history.now
		population := now.Population()
		p.Alt = fmt.Sprintf("The automaton %s at step %d, with %s", m.rule, now.Steps(), words.Count(population, "cell"))
		p.Facts = []stage.Fact{stage.Count("Step", now.Steps()), stage.Count("Population", population)}
		if g, ok := now.(*graphCells); ok {
			if p.Facts = append(p.Facts, stage.Count("Nodes", g.graph.Len())); g.Period() > 0 {
				p.Facts = append(p.Facts, stage.Count("Period", g.Period()))
			}
		}
	}
	switch {
	case m.full:
		p.Caption = "The cells have filled the studio's memory. The command line can go on."
	case m.catchingUp():
		p.Caption = "On the way to step " + words.Number(m.step) + "."
	case len(m.edits) > mostLinkedEdits:
		p.Caption = "These cells are too many for the link. Export them to keep them."
	}
	p.Caption = m.made.caption(p.Caption)
	return p
}
