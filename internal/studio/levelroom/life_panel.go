package levelroom

import (
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

func (m *lifeMode) bar() []stage.Control {
	i, _ := slices.BinarySearch(speeds, m.speed)
	return []stage.Control{
		stage.PlayButton(m.playing || m.catchingUp() && m.step-m.history.now.Steps() > 5*stillStep),
		stage.NewButton("back", "Step back", "back", ","), stage.NewButton("forward", "Step", "forward", "."),
		stage.NewButton("restart", "Back to the start", "restart", "r"), diceButton, fitButton,
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: m.tool, Choices: []stage.Choice{
			{Value: "move", Label: "Move", Icon: "move", Hint: "drag to pan, and tap to flip a cell"},
			{Value: "paint", Label: "Paint", Icon: "paint"}, {Value: "erase", Label: "Erase", Icon: "erase"},
		}},
		stage.Whole("pace", "Speed", i, 0, len(speeds)-1).Showing(words.Number(m.speed) + " a second"),
	}
}

func (m *lifeMode) ruleControls() []stage.Control {
	named := menu("named", "Named rule", m.Rule)
	for _, n := range life.Names() {
		named = named.Including(n.Rule, stage.Titled(n.Name)[0].Label)
	}
	return []stage.Control{named.Including(m.Rule, "Your own"), stage.NewText("rule", "Rule", m.Rule, "B3/S23").Halved()}
}

func (m *lifeMode) sizeControls() []stage.Control {
	sizing := m.sizing()
	switch m.name {
	case fromFile:
		return nil
	case "cube":
		return sizing.controls(1)
	case onGrid:
	default:
		sizing.most = 160
	}
	return sizing.controls(2)
}

func (m *lifeMode) sections() []stage.Section {
	cells, graphFile := m.controls()
	world := menu("world", "World", m.edges(), m.worlds()...).DisabledIf(len(m.worlds()) == 1)
	controls := slices.Concat(
		[]stage.Control{m.sceneCards()}, m.ruleControls(), []stage.Control{cells, world}, m.sizeControls(),
		stage.ControlsOf(m.Table().Without("world", "seed")).Rest(),
		[]stage.Control{seedControl(m.Seed), stage.NewButton("clear", "Clear and draw", "paint", "c")},
	)
	start := stage.NewFile("start", "Start from a file", m.startTitle, ".txt")
	start.Hint = "A node's name on each line, and perhaps its state."
	if m.name == onGrid {
		start.Accept = ".rle,.txt,.cells,.png,.pbm,.pgm,.ppm"
		start.Hint = "RLE, text or a picture. The link holds up to " + words.Count(mostLinkedEdits, "cell") +
			" that were opened or drawn."
	}
	return []stage.Section{
		{Title: "Life", Controls: controls},
		{Title: "Files, step and colours", Folded: true, Controls: []stage.Control{
			start, graphFile, stage.NewText("steps", "Go to step", fmt.Sprint(m.step), "").Halved(),
			menu("palette", "Palette", m.palette, paletteNames()...),
		}},
	}
}

func (m *lifeMode) formats() string {
	switch rule, _ := life.ParseRule(m.Rule); {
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
	p := stage.Panel{Alt: "Life", Gesture: stage.Drawing, Bar: m.bar(), Sections: m.sections()}
	p.Exports = exports("life", m.formats())
	if m.tool == "move" {
		p.Gesture = stage.Panning
	}
	if m.made.result != nil {
		now := m.history.now
		population := now.Population()
		p.Alt = fmt.Sprintf("The automaton %s at step %d, with %s", m.Rule, now.Steps(), words.Count(population, "cell"))
		p.Facts = []stage.Fact{stage.Count("Step", now.Steps()), stage.Count("Population", population)}
		if g, ok := now.(*lifetool.Graph); ok {
			p.Facts = append(p.Facts, stage.Count("Nodes", g.Graph.Len()))
			if g.Period() > 0 {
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
		p.Caption = "These cells are too many for the link. Export them to share them."
	}
	p.Caption = m.made.caption(p.Caption)
	return p
}
