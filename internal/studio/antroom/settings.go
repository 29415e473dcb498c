package antroom

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

// Set implements [stage.Room].
func (r *room) Set(name, value string) error {
	r.stroke = nil
	r.screen.due = time.Time{}
	value = strings.TrimSpace(value)
	switch name {
	case "gallery":
		return r.openExample(value)
	case "steps":
		return r.setSteps(value)
	case "speed":
		return parse.Into(&r.speed, parse.Count(0, flatOut), value)
	case "reverse":
		return r.setReverse(value)
	case "edits":
		return r.setEdits(value)
	case "fit", "follow":
		return r.setAim(name, value)
	case "view":
		return r.lens.setPose(value, r.run.world.Lattice())
	case "palette", "own-palette":
		return r.setPalette(value)
	case "colour":
		return parse.Using(parse.OneOf("cell", "age"), func(by string) { r.run.setAged(by == "age") })(value)
	case "found":
		return r.openResult(value)
	}
	if s := slices.Concat(r.pen.table(r.run.world.Lattice()), r.searcher.table()).Find(name); s != nil {
		return s.Set(value)
	}
	return r.setRecipe(name, value)
}

func (r *room) setRecipe(name, value string) error {
	c, err := r.run.recipe.with(name, value)
	if err != nil {
		return err
	}
	e := exampleCalled(value)
	if name != "rule" || e.rule == nil {
		return r.begin(c, min(max(r.run.goal-r.run.first, 0), quickSteps/int64(c.AntCount)))
	}
	err = r.begin(c, e.steps)
	if err == nil {
		r.speed = e.speed
	}
	return err
}

func (r *room) setSteps(value string) error {
	if value == "" { // it is being retyped
		return nil
	}
	step, err := parse.Count(-ant.MaxSteps, ant.MaxSteps)(value)
	if err != nil {
		return err
	}
	return r.jump(step)
}

func (r *room) setReverse(value string) error {
	on, err := parse.OnOff(value)
	if err == nil && on {
		err = r.run.world.Reversible()
	}
	if err == nil {
		r.reverse = on
		r.stop = ant.Done
	}
	return err
}

func (r *room) setEdits(text string) error {
	edits, err := decodeEdits(text)
	if err == nil && len(edits) > 0 {
		r.run.edits = edits
		r.run.goal = edits[len(edits)-1].step
		r.run.remake()
	}
	return err
}

func (r *room) setAim(name, value string) error {
	w := r.run.world
	on, err := parse.OnOff(value)
	switch {
	case err != nil:
	case !on:
		r.lens.Aim = steer.AtNothing
	case name == "fit":
		r.lens.refit()
	default:
		r.lens.Aim = steer.AtMarker
		present := max(0, slices.IndexFunc(w.Ants(), func(a ant.Ant) bool { return a.Away == ant.Present }))
		r.lens.closeIn(w.Ant(present).At, w.Lattice(), r.host.View())
	}
	return err
}

func (r *room) setPalette(value string) error {
	_, err := picture.NewPalette(value, 2)
	if err == nil {
		r.palette = strings.ToLower(strings.ReplaceAll(value, " ", ""))
	}
	return err
}

// Settings implements [stage.Room].
func (r *room) Settings() []stage.Setting {
	run := &r.run
	opening := plainRecipe(gallery[0].rule)
	usual := opening.table()
	if run.world.Lattice() != grid.Square { // where the same letters are another rule
		usual = usual.Without("rule")
	}
	l := stage.LinkOf(run.recipe.table(), usual)
	// Steps and edits would be untrue without the file.
	if !run.recipe.hasFile() {
		key := [2]int{run.version, len(run.edits)}
		if key != r.editsKey && len(run.edits) > 0 && (r.stroke == nil || r.editsText == "") {
			r.editsText, r.editsKey = encodeEdits(run.edits), key
		}
		l.AddIf(len(run.edits) > 0, "edits", r.editsText)
		asOpened := run.goal == gallery[0].steps && len(run.edits) == 0 && run.recipe.AntCount == 1
		l.AddIf(!r.playing && (!asOpened || !r.host.View().Calm), "steps", count(run.goal))
	}
	l.AddIf(r.speed != gallery[0].speed, "speed", fmt.Sprint(r.speed))
	l.AddIf(r.reverse, "reverse", "on")
	l.AddIf(r.palette != "", "palette", r.palette)
	l.AddIf(run.aged, "colour", "age")
	l.AddIf(r.lens.Aim == steer.AtNothing, "fit", "off")
	l.AddIf(r.lens.Aim == steer.AtMarker, "follow", "on")
	asFitted := r.lens.Aim == steer.AtPattern && (r.playing || r.lens.pose == r.lens.fitted)
	l.AddIf(r.lens.pose.Valid() && !asFitted, "view", poseText(r.lens.pose))
	return l
}

// count writes a number of steps as a person would type it.
func count(n int64) string {
	text := fmt.Sprint(n)
	if digits := strings.TrimRight(text, "0"); len(text)-len(digits) >= 6 {
		return fmt.Sprintf("%se%d", digits, len(text)-len(digits))
	}
	return text
}
