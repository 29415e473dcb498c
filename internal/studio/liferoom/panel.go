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
	controls := []stage.Control{
		stage.PlayButton(r.playing || r.catchingUp() && r.step-r.history.now.Steps() > 5*stillStep),
		stage.NewButton("back", "Step back", "back", ","), stage.NewButton("forward", "Step", "forward", "."),
		stage.NewButton("restart", "Back to the start", "restart", "r"), kit.DiceButton, kit.FitButton,
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: r.tool, Choices: []stage.Choice{
			{Value: "move", Label: "Move", Icon: "move", Hint: "drag to pan, and tap to flip a cell"},
			{Value: "paint", Label: "Paint", Icon: "paint"}, {Value: "erase", Label: "Erase", Icon: "erase"},
		}},
	}
	return slices.Concat(controls, r.inkControls(), []stage.Control{r.speedControl()})
}

func (r *room) ruleControls() []stage.Control {
	named := kit.Menu("named", "Named rule", r.Rule)
	for _, n := range life.Names() {
		named = named.Including(n.Rule, stage.Titled(n.Name)[0].Label)
	}
	named = named.Including(wireworld(), "Wireworld")
	if r.rules != nil {
		named = named.Including(r.rules.Rule.String(), r.rules.Title)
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

// worldControls returns those of the edges, the size and the soup, which a kept file stands in place of.
func (r *room) worldControls() []stage.Control {
	if r.kept != nil {
		return nil
	}
	world := kit.Menu("world", "World", r.edges(), r.worlds()...).DisabledIf(len(r.worlds()) == 1)
	return slices.Concat([]stage.Control{world}, r.sizeControls(),
		stage.ControlsOf(r.Table().Without("world", "seed")).Rest(), []stage.Control{kit.SeedControl(r.Seed)})
}

func (r *room) fileControls() []stage.Control {
	start := stage.NewFile("start", "Pattern", r.startTitle, patternExtensions)
	start.Hint = "RLE, macrocell, MCell, text or a picture. The link holds up to " +
		words.Count(mostLinkedEdits, "cell") + " that were opened or drawn."
	if r.Name != kit.OnGrid {
		start.Hint = "Text with a node's name on each line, and perhaps its state. A pattern goes to the grid."
	}
	rules := stage.NewFile("rule-file", "Rule file", "", ".rule").Hinted("One of Golly's. It is not in the link.")
	if r.rules != nil {
		rules.Value = r.rules.Title
	}
	return []stage.Control{start, rules}
}

func (r *room) sections() []stage.Section {
	cells, graphFile := r.Controls()
	return []stage.Section{
		{Title: "Life", Controls: slices.Concat(
			[]stage.Control{r.sceneCards(), stage.NewButton("clear", "Clear and draw", "", "c").Halved()},
			r.question.controls(), r.ruleControls(), []stage.Control{cells}, r.worldControls(),
		)},
		{Title: "Files, step and colours", Controls: append(r.fileControls(),
			graphFile, stage.NewText("steps", "Go to step", fmt.Sprint(r.step), "").Halved(),
			kit.Menu("palette", "Palette", r.palette, paletteNames()...),
		)},
	}
}

func (r *room) formats() string {
	switch rule, _ := life.ParseRule(r.Rule); {
	case r.Name == "cube":
		return "png svg txt csv dot graphml ppm pgm pbm obj vox"
	case r.Name != kit.OnGrid:
		return "png svg txt csv dot graphml ppm pgm pbm"
	case rule.Neighbourhood == life.Hexagonal:
		return "png svg rle mc txt csv ppm pgm pbm"
	}
	return "png svg rle mc txt csv ppm pgm pbm obj vox"
}

func (r *room) Panel() stage.Panel {
	p := stage.Panel{Alt: "Life", Gesture: stage.Drawing, Bar: r.bar(), Sections: r.sections()}
	p.Exports = kit.Exports("life", r.formats())
	if r.tool == "move" {
		p.Gesture = stage.Panning
	}
	if r.made.Result != nil {
		now := r.history.now
		population := now.Count()
		p.Alt = fmt.Sprintf("The automaton %s at step %d, with %s", r.Rule, now.Steps(), words.CountBig(population, "cell"))
		p.Facts = []stage.Fact{stage.Count("Step", now.Steps()), {Label: "Population", Value: words.Big(population)}}
		if g, endless := r.endless(); endless {
			size := g.Bounds().Size()
			sides := words.Number(size.X) + "×" + words.Number(size.Y)
			p.Facts = append(p.Facts, stage.Fact{Label: "Within", Value: sides})
		}
		if g, ok := now.(*lifetool.Graph); ok {
			p.Facts = append(p.Facts, stage.Count("Nodes", g.Graph.Len()))
			if g.Period() > 0 {
				p.Facts = append(p.Facts, stage.Count("Period", g.Period()))
			}
		}
	}
	switch {
	case r.stopped != "":
		p.Caption = r.stopped
	case r.catchingUp():
		p.Caption = "On the way to step " + words.Number(r.step) + "."
	case r.ready() && r.farOff() && r.tool == "move":
		_, cells := r.made.Result.camera(r.host.View(), r.lens).Scale()
		p.Caption = "A pixel is " + words.Number(cells) + " cells across. Tap to close in."
	case len(r.edits) > mostLinkedEdits:
		p.Caption = "These cells are too many for the link. Export them to share them."
	}
	p.Caption = r.made.Caption(p.Caption)
	return p
}
