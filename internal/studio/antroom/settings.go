package antroom

import (
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/picture"
)

// Set implements [stage.Room].
func (r *room) Set(name, value string) error {
	r.stroke, r.screen.due, value = nil, time.Time{}, strings.TrimSpace(value)
	switch name {
	case "gallery":
		return r.openExhibit(value)
	case "steps":
		step, err := parse.Count(-ant.MaxSteps, ant.MaxSteps)(value)
		if value == "" { // it is being retyped
			return nil
		} else if err != nil {
			return err
		}
		return r.jump(step)
	case "speed":
		return parse.Into(&r.speed, parse.Count(0, flatOut), value)
	case "reverse":
		return r.setReverse(value)
	case "edits":
		return r.setEdits(value)
	case "tool":
		return parse.Into(&r.kit.tool, parse.OneOf(moveTool, paintTool, eraseTool, antTool), value)
	case "ink":
		return parse.Into(&r.kit.ink, parse.Count(1, ant.MaxColours-1), value)
	case "brush":
		return parse.Into(&r.kit.brush, parse.Count(1, maxBrush), value)
	case "heading":
		return parse.Into(&r.kit.heading, func(text string) (ant.Heading, error) { return ant.ParseHeading(r.run.world.Lattice(), text) }, value)
	case "fit", "follow", "view":
		return r.setLens(name, value)
	case "palette", "own-palette", "colour":
		return r.setLook(name, value)
	case "found":
		return r.openResult(value)
	}
	if part, ok := strings.CutPrefix(name, "search-"); ok {
		return r.finder.set(part, value)
	}
	return r.setRecipe(name, value)
}

func (r *room) setRecipe(name, value string) error {
	c, err := r.run.recipe.with(name, value)
	if err != nil {
		return err
	}
	steps := min(max(r.run.goal-r.run.first, 0), quickSteps/int64(c.ants))
	e, named := exhibitCalled(value)
	if named = named && name == "rule"; named {
		steps = e.steps
	}
	if err = r.begin(c, steps); err == nil && named {
		r.speed = e.speed
	}
	return err
}

func (r *room) setReverse(value string) error {
	on, err := parse.OnOff(value)
	if err == nil && on {
		err = r.run.world.Reversible()
	}
	if err == nil {
		r.reverse, r.stop = on, ant.Done
	}
	return err
}

func (r *room) setEdits(text string) error {
	edits, err := decodeEdits(text)
	if err == nil && len(edits) > 0 {
		r.run.edits, r.run.goal = edits, edits[len(edits)-1].step
		r.run.remake()
	}
	return err
}

func (r *room) setLens(name, value string) error {
	w := r.run.world
	if name == "view" {
		return parse.Into(&r.lens.pose, func(text string) (picture.Pose, error) { return parsePose(text, w.Lattice()) }, value)
	}
	on, err := parse.OnOff(value)
	switch {
	case err != nil:
	case !on:
		r.lens.follow = followNothing
	case name == "fit":
		r.lens.follow, r.lens.pose = followPattern, picture.Pose{}
	default:
		r.lens.follow = followAnt
		present := max(0, slices.IndexFunc(w.Ants(), func(a ant.Ant) bool { return a.Away == ant.Present }))
		r.lens.closeIn(w.Ant(present).At, w.Lattice(), r.host.View())
	}
	return err
}

func (r *room) setLook(name, value string) error {
	if name != "colour" {
		_, err := picture.NewPalette(value, 2)
		if err == nil {
			r.palette = strings.ToLower(strings.ReplaceAll(value, " ", ""))
		}
		return err
	}
	by, err := parse.OneOf("cell", "age")(value)
	if aged := by == "age"; err == nil && aged != r.run.aged {
		if r.run.aged, r.run.ages, r.run.strayed = aged, nil, false; aged {
			r.run.rewind()
		}
	}
	return err
}

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting {
	run, l := &r.run, r.run.recipe.settings()
	// Steps and edits would be untrue without the file.
	if !run.recipe.hasFile() {
		if key := [2]int{run.era, len(run.edits)}; key != r.editsKey && len(run.edits) > 0 && (r.stroke == nil || r.editsText == "") {
			r.editsText, r.editsKey = encodeEdits(run.edits), key
		}
		l.AddIf(len(run.edits) > 0, "edits", r.editsText)
		asOpened := r.host.View().Calm && run.goal == gallery[0].steps && len(run.edits) == 0 && run.recipe.ants == 1
		l.AddIf(!r.playing && !asOpened, "steps", count(run.goal))
	}
	l.AddIf(r.speed != gallery[0].speed, "speed", whole(r.speed))
	l.AddIf(r.reverse, "reverse", "on")
	l.AddIf(r.palette != "", "palette", r.palette)
	l.AddIf(run.aged, "colour", "age")
	l.AddIf(r.lens.follow == followNothing, "fit", "off")
	l.AddIf(r.lens.follow == followAnt, "follow", "on")
	asFitted := r.lens.follow == followPattern && (r.playing || r.lens.pose == r.lens.fitted)
	l.AddIf(r.lens.pose.Valid() && !asFitted, "view", poseText(r.lens.pose))
	return l
}
