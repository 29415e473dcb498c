package antroom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

// Set implements [stage.Room].
func (r *room) Set(name, value string) error {
	r.stroke = nil
	r.screen.aiming = chore{}
	value = strings.TrimSpace(value)
	switch name {
	case "gallery":
		return r.openExample(value)
	case "steps":
		return r.setSteps(value)
	case "playing":
		return parse.Using(parse.OnOff, r.resume)(value)
	case "start":
		return r.withKept(value, r.setStart)
	case "results":
		return r.withKept(value, r.setResults)
	case "long-proof":
		return r.withKept(value, r.kept.read)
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
	case "long-highway":
		return r.openLongHighway(value)
	case "found":
		return r.openResult(value)
	}
	rows := slices.Concat(r.pen.table(r.run.world.Lattice()), r.searcher.table(), r.searcher.state(),
		r.pictureTable(), r.lookTable())
	if s := rows.Find(name); s != nil {
		return s.Set(value)
	}
	return r.setRecipe(name, value)
}

// withKept uses the file that a setting names.
func (r *room) withKept(value string, use func(*stage.Handed) error) error {
	files, err := stage.Files(r.host, value)
	if err != nil {
		return err
	}
	return use(files[0])
}

func (r *room) setStart(file *stage.Handed) error {
	c, err := r.run.recipe.onFile(file)
	if err != nil {
		return err
	}
	return r.begin(c, 0)
}

func (r *room) resume(playing bool) {
	r.wasPlaying = playing
	r.playing = playing && !r.host.View().Calm
}

// pictureTable has the command's settings of a picture, but for its palette and its frame.
func (r *room) pictureTable() setting.Table {
	colouring := ants.Colouring(&r.colouring).Then(func() { r.run.colourBy(r.colouring) })
	return append(setting.Table{colouring}, ants.Guides(&r.guides)...)
}

func (r *room) setRecipe(name, value string) error {
	c, err := r.run.recipe.with(name, value)
	if err != nil {
		return err
	}
	e := exampleCalled(value)
	if name != "rule" || e.rule == nil {
		if c.same(r.run.recipe) {
			return nil
		}
		return r.begin(c, min(max(r.run.aimed()-r.run.first, 0), quickSteps/int64(c.AntCount)))
	}
	err = r.begin(c, e.steps)
	if err == nil {
		r.speed = e.speed
	}
	return err
}

func (r *room) setSteps(value string) error {
	if value == "" { // as the field is while the room plays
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

// count writes a number of steps as a person would type it.
func count(n int64) string {
	text := fmt.Sprint(n)
	if digits := strings.TrimRight(text, "0"); len(text)-len(digits) >= 6 {
		return fmt.Sprintf("%se%d", digits, len(text)-len(digits))
	}
	return text
}
