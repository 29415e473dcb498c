package shaperoom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/plan"
)

var tools = []stage.Choice{
	{Value: toolPick, Label: "Pick", Icon: "move", Hint: "tap a mark to type its size, or drag to move it"},
	{Value: toolFixed, Label: "Fixed support", Icon: "support", Hint: "tap for a pin or, in a hole, a bolt; drag a wall"},
	{Value: toolRoller, Label: "Roller", Icon: "roller", Hint: "tap or drag; it holds in one direction only"},
	{Value: toolLoad, Label: "Load", Icon: "load", Hint: "drag from a point the way it pulls"},
	{Value: toolEmpty, Label: "Keep out", Icon: "hatched", Hint: "drag over an area, or tap for a hole"},
	{Value: toolSolid, Label: "Solid", Icon: "block", Hint: "drag over an area that must stay filled"},
	{Value: toolErase, Label: "Erase", Icon: "erase", Hint: "tap a support, a load or an area"},
}

func (r *room) Panel() stage.Panel {
	g, at, p := r.run.growth(), r.iteration(), &r.problem
	none := g.over && len(g.frames) == 0
	scrub := stage.Whole("iteration", "Iteration", max(at, 1), 1, g.span())
	scrub.Shown = fmt.Sprintf("%d of %d", at, g.span())
	if !g.over {
		scrub.Shown = fmt.Sprintf("%d of …", at)
	}
	return stage.Panel{
		Alt: fmt.Sprintf("A plate of %d by %d cells with its supports and loads, "+
			"and the structure that grows between them, at iteration %d", p.Mesh.Width, p.Mesh.Height, at),
		Gesture: stage.Sketching, Smooth: true, Caption: r.caption(g), Facts: r.facts(g, at), Exports: exports,
		Bar: []stage.Control{
			stage.PlayButton(r.playing).DisabledIf(none),
			scrub.DisabledIf(none),
			stage.Segments.Of("tool", "Tool", r.pen.tool, tools...),
		},
		Sections: []stage.Section{
			{Title: "Problem", Controls: r.problemControls()},
			{Title: "Drawing", Controls: append(r.pickControls(), r.penControls()...)},
			{Title: "Size and material", Folded: true, Controls: append(p.plateControls(), r.shortfall()...)},
			{Title: "Method", Folded: true, Controls: r.methodControls()},
			{Title: "Steps", Folded: true, Controls: []stage.Control{
				stage.NewButton("back", "Back", "back", ",").DisabledIf(none).Halved(),
				stage.NewButton("forward", "Forward", "forward", ".").DisabledIf(none).Halved(),
				stage.NewButton("restart", "Grow again", "restart", "r").DisabledIf(none),
			}},
		},
	}
}

// caption says what to draw next, or why not to trust the design, or what the tool does.
func (r *room) caption(g growth) string {
	p := &r.problem
	has := func(tools ...string) bool {
		return slices.ContainsFunc(p.marks, func(m mark) bool { return slices.Contains(tools, m.tool) })
	}
	obstacle, made := cmp.Or(p.obstacle, g.obstacle), r.made()
	undrawn := errors.Is(obstacle, shape.ErrNoLoad) || errors.Is(obstacle, shape.ErrNotHeld)
	switch {
	case undrawn && !has(toolFixed, toolRoller):
		return "Draw a support: tap for a pin, or drag along an edge for a wall."
	case undrawn && !has(toolLoad):
		return "Now take the arrow and draw a load: drag the way it pulls."
	case errors.Is(obstacle, shape.ErrNoLoad):
		return "The supports take the loads directly. Draw a load away from them."
	case errors.Is(obstacle, shape.ErrTurns):
		return "It is free to turn. Draw a second support, away from the first."
	case errors.Is(obstacle, shape.ErrSlides):
		return "It is free to slide on its rollers. Draw a fixed support."
	case errors.Is(obstacle, shape.ErrNotHeld):
		return "A load is cut off from the supports. Draw one on its side, or erase what parts them."
	case errors.Is(obstacle, plan.ErrNoMaterial):
		return "A support or a load lies in a keep-out area. Erase one of them."
	case obstacle != nil:
		return sentence(obstacle.Error())
	case p.hasOpenBolt():
		return "A bolt's hole has no rim. Move it away from the edge, and from other keep-out areas."
	case made.err != nil:
		return sentence(made.err.Error())
	case len(made.warnings) > 0:
		return sentence(made.warnings[0])
	}
	tool := tools[slices.IndexFunc(tools, func(c stage.Choice) bool { return c.Value == r.pen.tool })]
	return tool.Label + ": " + tool.Hint + "."
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// facts gives the densities' compliance, and the other figures of the part once it is made.
func (r *room) facts(g growth, at int) []stage.Fact {
	p, made := &r.problem, r.made().part
	compliance, stress, deflection, mass, safety := "–", "–", "–", "–", "–"
	size := "–"
	if at > 0 {
		compliance = words.Figure(g.frames[at-1].compliance, 5) + p.Unit(" N mm")
	}
	if made != nil {
		stress, deflection = p.Stress(made), p.Deflection(made)
		size = fmt.Sprintf("%.5g×%.5g×%.5g mm", made.Width, made.Height, made.Thickness)
	}
	if made != nil && made.Mass > 0 {
		mass = words.Figure(made.Mass, 3) + " g"
	}
	if made != nil && made.SafetyFactor > 0 {
		safety = words.Figure(made.SafetyFactor, 3)
	}
	facts := []stage.Fact{
		{Label: "Densities' compliance", Value: compliance},
		{Label: "Peak stress", Value: stress}, {Label: "Deflection", Value: deflection}, {Label: "Part", Value: size},
	}
	if p.Plan.Physical() {
		facts = append(facts, stage.Fact{Label: "Mass", Value: mass}, stage.Fact{Label: "Safety factor", Value: safety})
	}
	state := r.state(g)
	if made != nil && made.Regrown {
		state += "; regrown"
	}
	return append(facts, stage.Fact{Label: "State", Value: state})
}

func (r *room) state(g growth) string {
	switch made := r.made(); {
	case g.over && g.result == nil:
		return "Not solved"
	case !g.over || r.playing:
		return "Growing"
	case made.err != nil:
		return "No sound part"
	case made.part == nil:
		return "Making the part"
	case r.held > 0:
		return "Paused"
	case g.result.Converged:
		return "Converged"
	}
	return "Not converged"
}

func (r *room) problemControls() []stage.Control {
	p := &r.problem
	picker := stage.Cards.Of("problem", "Start from", "")
	if !p.edited {
		picker.Value = p.card
	}
	for _, c := range cards {
		picker.Choices = append(picker.Choices, stage.Choice{Value: c.name, Label: c.label, Hint: c.hint, Picture: c.name})
	}
	return []stage.Control{
		picker,
		{
			Kind: stage.Slider, Name: "volume", Label: "Volume to fill", Min: 0.05, Max: 0.9, Step: 0.01,
			Value: decimal(p.volume), Shown: words.Figure(100*p.volume, 3) + "%",
		},
		{Kind: stage.Segments, Name: "show", Label: "Show", Value: r.show, Choices: []stage.Choice{
			{Value: showShape, Label: "Shape", Hint: "the part"},
			{Value: showStress, Label: "Stress", Hint: "von Mises, in the worst load case"},
			{Value: showCells, Label: "Cells", Hint: "the density of each"},
		}},
	}
}

func (r *room) penControls() (controls []stage.Control) {
	switch plain := stage.ControlsOf(r.pen.table()); r.pen.tool {
	case toolRoller:
		controls = append(controls, plain.Take("roller").Relabelled("By the edge", "Sideways", "Upright"))
	case toolLoad:
		controls = append(controls, plain.Take("spread"), plain.Take("alone"))
	case toolEmpty, toolSolid:
		controls = append(controls, plain.Take("area").Relabelled("Boxes", "Discs"))
	}
	file := stage.NewFile("file", "Problem file or painting", r.problem.file, ".toml,.png")
	if len(r.problem.png) > maxLinked {
		file.Hint = "This painting is too large to go in the link. What is painted cannot be erased here."
	} else if r.problem.Painting != nil {
		file.Hint = "What is painted cannot be erased here."
	}
	wipe := stage.NewButton("clear", "Clear the drawing", "clear", "").DisabledIf(len(r.problem.marks) == 0)
	return append(controls, wipe, file)
}

// shortfall says so if the part is smaller than the size that was typed.
func (r *room) shortfall() []stage.Control {
	made, bounds := r.made().part, r.problem.bounds()
	if made == nil || made.Width > 0.9999*bounds.x && made.Height > 0.9999*bounds.y {
		return nil
	}
	const text = "The part needs only %.5g by %.5g mm of this. Draw a solid at any edge that it must reach."
	return []stage.Control{stage.NewNote("shortfall", "", fmt.Sprintf(text, made.Width, made.Height))}
}

func (p *problem) plateControls() []stage.Control {
	w, h, painted := p.Mesh.Width, p.Mesh.Height, p.Plan.Picture != ""
	proportion := float64(w) / float64(h)
	least, most := int(math.Ceil(max(8, 8*proportion))), int(math.Sqrt(0.95*maxCells*proportion))
	size := stage.Whole("size", "Cells", w, min(w, least), max(w, most)).Showing(fmt.Sprintf("%d × %d", w, h))
	material := stage.Select.Of("material", "Material", noMaterial, stage.Titled(materials...)...).
		Relabelled("None: figures have no units", "Steel", "Aluminium", "Titanium", "Concrete", "PLA", "ABS")
	if m := p.Plan.Material; m.Young == 0 && slices.Contains(materials, m.Name) {
		material.Value = m.Name
	} else if p.Plan.Physical() {
		material.Value = "file"
		material = material.Including("file", "As in the file")
	}
	width, height := p.extent()
	force := largestForce(p.marks)
	return []stage.Control{
		size.DisabledIf(painted),
		stage.NewText("width", "Width, mm", decimal(width), "").Halved(),
		stage.NewText("height", "Height, mm", decimal(height), "").DisabledIf(painted).Halved(),
		stage.NewText("thickness", "Thickness, mm", decimal(cmp.Or(p.Plan.Thickness, 1)), "").Halved(),
		stage.NewText("force", "Largest load, N", words.Figure(force, 4), "").DisabledIf(force == 0).Halved(),
		material,
	}
}
