package antroom

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

// Panel implements [stage.Room].
func (r *room) Panel() stage.Panel {
	w := r.run.world
	plain := stage.ControlsOf(r.run.recipe.table())
	return stage.Panel{
		Alt:     view.Describe(w.Setup()) + ", at step " + words.Number(w.Steps()),
		Gesture: r.gesture(), Caption: r.caption(), Bar: r.bar(), Facts: r.facts(), Exports: r.exports(),
		Sections: []stage.Section{
			r.ruleSection(plain), r.gallerySection(), r.proofSection(), r.drawingSection(),
			r.worldSection(plain), r.lookSection(), r.searcher.section(w.Lattice(), pagePalette(r.host.View())),
		},
	}
}

// slow reports whether a step has been sought for long enough to say so.
func (r *room) slow() bool {
	return !r.run.arrived() && !r.sought.IsZero() && time.Since(r.sought) >= quietTime
}

func (r *room) caption() string {
	switch {
	case r.slow():
		return r.progress()
	case r.stop == ant.OutOfMemory:
		return "The cells have filled their memory"
	case r.pen.tool == antTool:
		return "Tap to drop an ant, or to take one away"
	case r.stop == ant.AllLeft:
		return "No ant is left in the world"
	}
	return ""
}

func (r *room) bar() []stage.Control {
	play := stage.PlayButton(r.playing)
	if r.slow() {
		play.Label, play.Icon = "Stop here", "stop"
	}
	speed := stage.Whole("speed", "Speed", r.speed, 0, flatOut).Showing("flat out")
	if r.speed < flatOut {
		speed.Shown = words.Roughly(stepsASecond(r.speed)) + " a second"
	}
	return []stage.Control{
		play,
		stage.NewButton("back", "One step back", "back", ","),
		stage.NewButton("forward", "One step on", "forward", "."),
		stage.NewToggle("reverse", "Play backwards", r.reverse).Keyed("reverse", "r"),
		stage.NewToggle("fit", "Fit the pattern", r.lens.Aim == steer.AtPattern).Keyed("fit", "0"),
		stage.NewToggle("follow", "Follow the ant", r.lens.Aim == steer.AtMarker).Keyed("follow", "a"),
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: r.pen.tool, Choices: []stage.Choice{
			{Value: moveTool, Label: "Move the view", Icon: "move"},
			{Value: paintTool, Label: "Paint cells", Icon: "paint"},
			{Value: eraseTool, Label: "Erase cells", Icon: "erase"},
			{Value: antTool, Label: "Drop ants", Icon: "ant"},
		}},
		speed,
	}
}

func (r *room) facts() []stage.Fact {
	w := r.run.world
	facts := []stage.Fact{stage.Count("Step", w.Steps()), stage.Count("Cells", r.screen.population)}
	if fate := r.proof.fate(); fate != "" {
		facts = append(facts, stage.Fact{Label: "Fate", Value: fate})
	}
	if ants := w.Ants(); len(ants) > 1 {
		present := slices.DeleteFunc(ants, func(a ant.Ant) bool { return a.Away != ant.Present })
		facts = append(facts, stage.Count("Ants", len(present)))
	}
	zoom := r.lens.Camera.String()
	if _, cells := r.lens.Camera.Scale(); cells >= 1000 {
		zoom = "1 px to " + words.Roughly(float64(cells)) + " cells"
	}
	facts = append(facts, stage.Fact{Label: "Zoom", Value: zoom})
	if r.meter.rate > 0 {
		facts = append(facts, stage.Fact{Label: "Steps a second", Value: words.Roughly(r.meter.rate)})
	}
	return facts
}

var letterHints = [...]string{
	grid.Square: "A turn for each colour: L, R, N (none) or U (about). Or a turmite table.",
	grid.Hex:    "A turn for each colour: L1, L2, R1, R2, N (none) or U (about).",
	grid.Cube:   "A turn for each colour: L, R, U (up), D (down) or N (none).",
}

func (r *room) ruleSection(plain *stage.Controls) stage.Section {
	steps := stage.NewText("steps", "Go to step", "", "such as 1e12")
	if !r.playing {
		steps.Value = count(r.run.goal)
	}
	rule := plain.Take("rule")
	// A half-typed rule could move a drawing to other steps, or close a snapshot.
	rule.Preview = r.run.edits == nil && !r.run.recipe.hasFile()
	return stage.Section{Title: "Rule", Controls: []stage.Control{
		rule, plain.Take("lattice"),
		steps.Halved(), stage.NewButton("restart", "Restart", "restart", "").Halved(),
	}}
}

// worldSection takes all the plain controls that are left.
func (r *room) worldSection(plain *stage.Controls) stage.Section {
	c := r.run.recipe
	usual, _ := ants.SizeOn(c.rule.Lattice(), nil) // the default is sound
	controls := append([]stage.Control{
		plain.Take("world").As(stage.Select).Relabelled("Endless plane", "Open field").Halved(),
		plain.Take("size").Showing(fmt.Sprint(usual.X)).DisabledIf(!c.usesSize()).Halved(),
		plain.Take("ants").As(stage.Text).Halved(),
		plain.Take("collide").As(stage.Select).Halved(),
		plain.Take("soup"),
		plain.Take("seed").DisabledIf(!c.usesSeed()).Halved(),
		stage.NewButton("reseed", "New seed", "dice", "").DisabledIf(!c.usesSeed()).Halved(),
	}, plain.Rest()...)
	start := stage.NewFile("start", "Start from a file", titleOf(c.file), ".png,.pbm,.pgm,.ppm,.rle,.txt,.formic")
	start.Hint = "PNG, NetPBM, RLE, text or a snapshot. A link cannot hold it."
	if c.hasSnapshot() {
		start.Hint = "A snapshot of " + view.Describe(r.run.world.Setup()) + ". A link cannot hold it."
		for i := range controls {
			controls[i].Disabled = true
		}
	}
	controls = append(controls, start)
	if c.hasFile() {
		controls = append(controls, stage.NewButton("close", "Start without the file", "clear", ""))
	}
	return stage.Section{Title: "World", Folded: true, Controls: controls}
}

func titleOf(file *stage.Handed) string {
	if file == nil {
		return ""
	}
	return words.Clip(file.Title, 60)
}

func (r *room) lookSection() stage.Section {
	palettes := append([]stage.Choice{{Label: "Suit the page"}}, stage.Titled(picture.PaletteNames()...)...)
	named := stage.Select.Of("palette", "Palette", r.palette, palettes...).Including(r.palette, "Your own")
	own := stage.NewText("own-palette", "Your own colours, from the ground up", "", "#ffffff,#004488,#ffcc00")
	if strings.Contains(r.palette, ",") {
		own.Value = r.palette
	}
	// The run's colouring is shown, which may have had to give up.
	by := stage.ControlOf(ants.Colouring(&r.run.colouring))
	if r.run.aged() {
		by.Hint = "This needs every step, so it slows the ants and turns leaps off."
	}
	guides := stage.ControlsOf(ants.Guides(&r.guides))
	cube := r.run.world.Lattice() == grid.Cube
	controls := []stage.Control{
		named, own, by, guides.Take("border").DisabledIf(r.run.world.Cells().Shape().Box.Empty()),
		guides.Take("grid").DisabledIf(cube), guides.Take("cut").DisabledIf(!cube),
	}
	return stage.Section{Title: "Picture", Folded: true, Controls: append(controls, guides.Rest()...)}
}
