package antroom

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

func halves(controls ...stage.Control) []stage.Control {
	for i := range controls {
		controls[i].Half = true
	}
	return controls
}

// choices takes values and labels in turn.
func choices(pairs ...string) (all []stage.Choice) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, stage.Choice{Value: pair[0], Label: pair[1]})
	}
	return all
}

// Panel implements [stage.Room].
func (r *room) Panel() stage.Panel {
	w := r.run.world
	return stage.Panel{
		Alt:     view.Describe(w.Setup()) + ", at step " + words.Number(w.Steps()),
		Gesture: r.gesture(), Caption: r.caption(), Bar: r.bar(), Facts: r.facts(), Exports: r.exports(),
		Sections: []stage.Section{
			r.ruleSection(), r.gallerySection(), r.proof.section(), r.drawingSection(),
			r.worldSection(), r.lookSection(), r.finder.section(w.Lattice()),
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
	case r.kit.tool == antTool:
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
	reverse := stage.Control{Kind: stage.Toggle, Name: "reverse", Label: "Play backwards", Icon: "reverse", Key: "r", Value: stage.OnOff(r.reverse)}
	speed := stage.Whole("speed", "Speed", r.speed, 0, flatOut)
	if speed.Shown = "flat out"; r.speed < flatOut {
		speed.Shown = roughly(stepsASecond(r.speed)) + " a second"
	}
	return []stage.Control{
		play,
		{Kind: stage.Button, Name: "back", Label: "One step back", Icon: "back", Key: ","},
		{Kind: stage.Button, Name: "forward", Label: "One step on", Icon: "forward", Key: "."},
		reverse,
		{Kind: stage.Toggle, Name: "fit", Label: "Fit the pattern", Icon: "fit", Key: "0", Value: stage.OnOff(r.lens.follow == followPattern)},
		{Kind: stage.Toggle, Name: "follow", Label: "Follow the ant", Icon: "follow", Key: "a", Value: stage.OnOff(r.lens.follow == followAnt)},
		{Kind: stage.Segments, Name: "tool", Label: "Tool", Value: r.kit.tool, Choices: []stage.Choice{
			{Value: moveTool, Label: "Move the view", Icon: "move"}, {Value: paintTool, Label: "Paint cells", Icon: "paint"},
			{Value: eraseTool, Label: "Erase cells", Icon: "erase"}, {Value: antTool, Label: "Drop ants", Icon: "ant"},
		}},
		speed,
	}
}

func (r *room) facts() []stage.Fact {
	w := r.run.world
	facts := []stage.Fact{{Label: "Step", Value: words.Number(w.Steps())}, {Label: "Cells", Value: words.Number(r.screen.population)}}
	if fate := r.proof.fate(); fate != "" {
		facts = append(facts, stage.Fact{Label: "Fate", Value: fate})
	}
	if ants := w.Ants(); len(ants) > 1 {
		present := slices.DeleteFunc(ants, func(a ant.Ant) bool { return a.Away != ant.Present })
		facts = append(facts, stage.Count("Ants", len(present)))
	}
	zoom := r.lens.camera.String()
	if _, cells := r.lens.camera.Scale(); cells >= 1000 {
		zoom = "1 px to " + roughly(float64(cells)) + " cells"
	}
	facts = append(facts, stage.Fact{Label: "Zoom", Value: zoom})
	if r.meter.rate > 0 {
		facts = append(facts, stage.Fact{Label: "Steps a second", Value: roughly(r.meter.rate)})
	}
	return facts
}

var letterHints = [...]string{
	grid.Square: "A turn for each colour: L, R, N (none) or U (about). Or a turmite table.",
	grid.Hex:    "A turn for each colour: L1, L2, R1, R2, N (none) or U (about).",
	grid.Cube:   "A turn for each colour: L, R, U (up), D (down) or N (none).",
}

func (r *room) ruleSection() stage.Section {
	c := r.run.recipe
	steps := stage.Control{Kind: stage.Text, Name: "steps", Label: "Go to step", Shown: "such as 1e12"}
	if !r.playing {
		steps.Value = count(r.run.goal)
	}
	return stage.Section{Title: "Rule", Controls: append([]stage.Control{
		{Kind: stage.Text, Name: "rule", Label: "Turns", Value: c.rule.String(), Hint: letterHints[c.lattice()]},
		{Kind: stage.Segments, Name: "lattice", Label: "Lattice", Value: c.lattice().String(), Choices: choices("square", "Square", "hex", "Hex", "cube", "Cube")},
	}, halves(steps, stage.NewButton("restart", "Restart", "restart", ""))...)}
}

func (r *room) worldSection() stage.Section {
	c, w := r.run.recipe, r.run.world
	usual, _ := ants.SizeOn(c.lattice(), nil) // the default is sound
	reseed := stage.NewButton("reseed", "New seed", "dice", "")
	reseed.Disabled = !c.usesSeed()
	controls := slices.Concat(halves(
		stage.Control{Kind: stage.Select, Name: "world", Label: "World", Value: c.world.String(), Choices: choices(
			"plane", "Endless plane", "field", "Open field", "cylinder", "Cylinder", "torus", "Torus", "walls", "Walls")},
		stage.Control{Kind: stage.Text, Name: "size", Label: "Size", Value: c.sizeText(), Shown: whole(usual.X), Disabled: !c.usesSize()},
		stage.Control{Kind: stage.Text, Name: "ants", Label: "Ants at the start", Value: strconv.Itoa(c.ants)},
		stage.Control{Kind: stage.Select, Name: "collide", Label: "When ants meet", Value: c.collide.String(), Choices: choices(
			"share", "Share", "block", "Block", "bounce", "Bounce", "duel", "Duel")},
	), []stage.Control{
		{Kind: stage.Slider, Name: "soup", Label: "Random soup", Value: c.soupText(), Shown: fmt.Sprintf("%.0f%%", 100*c.soup), Max: 1, Step: 0.01},
	}, halves(stage.Control{Kind: stage.Text, Name: "seed", Label: "Seed", Value: c.seedText(), Disabled: !c.usesSeed()}, reseed))
	for i := range controls {
		controls[i].Disabled = controls[i].Disabled || c.hasSnapshot()
	}
	start := stage.Control{
		Kind: stage.File, Name: "start", Label: "Start from a file", Value: c.file.Name, Accept: ".png,.pbm,.pgm,.ppm,.rle,.txt,.formic",
		Hint: "PNG, NetPBM, RLE, text or a snapshot. A link cannot hold it.",
	}
	if c.hasSnapshot() {
		start.Hint = "A snapshot of " + view.Describe(w.Setup()) + ". A link cannot hold it."
	}
	if controls = append(controls, start); c.hasFile() {
		controls = append(controls, stage.NewButton("close", "Start without the file", "clear", ""))
	}
	return stage.Section{Title: "World", Folded: true, Controls: controls}
}

func (r *room) lookSection() stage.Section {
	named := stage.Control{Kind: stage.Select, Name: "palette", Label: "Palette", Value: r.palette, Choices: choices("", "Suit the page")}
	for _, name := range picture.PaletteNames() {
		named.Choices = append(named.Choices, choices(name, strings.ToUpper(name[:1])+name[1:])...)
	}
	own := stage.Control{Kind: stage.Text, Name: "own-palette", Label: "Your own colours, from the ground up", Shown: "#ffffff,#004488,#ffcc00"}
	if strings.Contains(r.palette, ",") {
		own.Value, named.Choices = r.palette, append(named.Choices, choices(r.palette, "Your own")...)
	}
	by := stage.Control{Kind: stage.Segments, Name: "colour", Label: "Colour by", Value: "cell", Choices: choices("cell", "Cell", "age", "Age")}
	if r.run.aged {
		by.Value, own.Hint = "age", "Ages need every step, so they slow the ant and turn leaps off."
	}
	return stage.Section{Title: "Colours", Folded: true, Controls: append(halves(named, by), own)}
}
