package liferoom

import (
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

func (r *room) bar() []stage.Control {
	i, _ := slices.BinarySearch(speeds, r.speed)
	return []stage.Control{
		stage.PlayButton(r.playing || r.catchingUp() && r.step-r.history.now.Steps() > 5*stillStep),
		stage.NewButton("back", "Step back", "back", ","), stage.NewButton("forward", "Step", "forward", "."),
		stage.NewButton("restart", "Back to the start", "restart", "r"), kit.DiceButton, kit.FitButton,
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: r.tool, Choices: []stage.Choice{
			{Value: "move", Label: "Move", Icon: "move", Hint: "drag to pan, and tap to flip a cell"},
			{Value: "paint", Label: "Paint", Icon: "paint"}, {Value: "erase", Label: "Erase", Icon: "erase"},
		}},
		stage.Whole("pace", "Speed", i, 0, len(speeds)-1).Showing(words.Number(r.speed) + " a second"),
	}
}

func (r *room) ruleControls() []stage.Control {
	named := kit.Menu("named", "Named rule", r.Rule)
	for _, n := range life.Names() {
		named = named.Including(n.Rule, stage.Titled(n.Name)[0].Label)
	}
	return []stage.Control{named.Including(r.Rule, "Your own"), stage.NewText("rule", "Rule", r.Rule, "B3/S23").Halved()}
}

func (r *room) sizeControls() []stage.Control {
	sizing := r.sizing()
	switch r.Name {
	case kit.FromFile:
		return nil
	case "cube":
		return sizing.Controls(1)
	case kit.OnGrid:
	default:
		sizing.Most = 160
	}
	return sizing.Controls(2)
}

func (r *room) sections() []stage.Section {
	cells, graphFile := r.Controls()
	world := kit.Menu("world", "World", r.edges(), r.worlds()...).DisabledIf(len(r.worlds()) == 1)
	controls := slices.Concat(
		[]stage.Control{r.sceneCards()}, r.ruleControls(), []stage.Control{cells, world}, r.sizeControls(),
		stage.ControlsOf(r.Table().Without("world", "seed")).Rest(),
		[]stage.Control{kit.SeedControl(r.Seed), stage.NewButton("clear", "Clear and draw", "paint", "c")},
	)
	start := stage.NewFile("start", "Start from a file", r.startTitle, ".txt")
	start.Hint = "A node's name on each line, and perhaps its state."
	if r.Name == kit.OnGrid {
		start.Accept = ".rle,.mc,.mcl,.lif,.gz,.txt,.cells,.png,.pbm,.pgm,.ppm"
		start.Hint = "RLE, text or a picture. The link holds up to " + words.Count(mostLinkedEdits, "cell") +
			" that were opened or drawn."
	}
	return []stage.Section{
		{Title: "Life", Controls: controls},
		{Title: "Files, step and colours", Folded: true, Controls: []stage.Control{
			start, graphFile, stage.NewText("steps", "Go to step", fmt.Sprint(r.step), "").Halved(),
			kit.Menu("palette", "Palette", r.palette, paletteNames()...),
		}},
	}
}

func (r *room) formats() string {
	switch rule, _ := life.ParseRule(r.Rule); {
	case r.Name == "cube":
		return "png svg txt csv dot graphml ppm pgm pbm obj vox"
	case r.Name != kit.OnGrid:
		return "png svg txt csv dot graphml ppm pgm pbm"
	case rule.Neighbourhood == life.Hexagonal:
		return "png svg rle txt csv ppm pgm pbm"
	}
	return "png svg rle txt csv ppm pgm pbm obj vox"
}

func (r *room) Panel() stage.Panel {
	p := stage.Panel{Alt: "Life", Gesture: stage.Drawing, Bar: r.bar(), Sections: r.sections()}
	p.Exports = kit.Exports("life", r.formats())
	if r.tool == "move" {
		p.Gesture = stage.Panning
	}
	if r.made.Result != nil {
		now := r.history.now
		population := now.Population()
		p.Alt = fmt.Sprintf("The automaton %s at step %d, with %s", r.Rule, now.Steps(), words.Count(population, "cell"))
		p.Facts = []stage.Fact{stage.Count("Step", now.Steps()), stage.Count("Population", population)}
		if g, ok := now.(*lifetool.Graph); ok {
			p.Facts = append(p.Facts, stage.Count("Nodes", g.Graph.Len()))
			if g.Period() > 0 {
				p.Facts = append(p.Facts, stage.Count("Period", g.Period()))
			}
		}
	}
	switch {
	case r.full:
		p.Caption = "The cells have filled the studio's memory. The command line can go on."
	case r.catchingUp():
		p.Caption = "On the way to step " + words.Number(r.step) + "."
	case len(r.edits) > mostLinkedEdits:
		p.Caption = "These cells are too many for the link. Export them to share them."
	}
	p.Caption = r.made.Caption(p.Caption)
	return p
}
