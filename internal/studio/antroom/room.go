// Package antroom is the studio's room for ants: formic ant run, analyze and search.
package antroom

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/antworld"
	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/picture"
)

const (
	// farStep is where a proved highway is offered a visit.
	farStep = 1e12
	// quickSteps is the most steps that are taken again for a new rule or world.
	quickSteps = 1e6
)

type room struct {
	host stage.Host
	run  run

	playing, reverse bool
	speed            int64
	owed             float64   // part of a step
	stop             ant.Stop  // why the run last gave up
	sought           time.Time // since when, if it is making for a step
	hurried          bool
	meter            meter

	palette string // "" goes by the page
	lens    lens
	screen  screen
	kit     kit
	stroke  *stroke

	proof  proof
	hung   antworld.Option[string] // the palette of the gallery's thumbnails
	finder finder

	// The edits as a link holds them, and the era and number for which that was written.
	editsText string
	editsKey  [2]int
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, playing: !host.View().Calm, kit: kit{tool: moveTool, ink: 1, brush: 1}, finder: newFinder()}
	_ = r.openExhibit(gallery[0].name) // the tests open every one
	return r
}

// open starts afresh, and makes for a step.
func (r *room) open(c recipe, steps int64) error {
	if err := r.begin(c, steps); err != nil {
		return err
	}
	r.run.keep(0)
	r.lens.follow, r.lens.pose = followPattern, picture.Pose{}
	return nil
}

// begin changes the recipe. What was drawn before the first step stays, if it still can.
func (r *room) begin(c recipe, steps int64) error {
	w, err := c.sketch()
	if err != nil {
		return err
	}
	run := &r.run
	if run.keep(run.opening()); run.world == nil || w.Lattice() != run.world.Lattice() || w.Steps() != run.first {
		run.keep(0)
		r.lens = lens{follow: followPattern}
	}
	run.recipe, run.world, run.first, run.goal = c, w, w.Steps(), min(w.Steps()+steps, ant.MaxSteps)
	run.remake()
	run.rebase()
	r.reverse = false
	r.refresh()
	return nil
}

// refresh forgets what was true of the step that is being left.
func (r *room) refresh() {
	if r.stop, r.sought = ant.Done, (time.Time{}); r.lens.follow == followPattern {
		r.lens.pose = picture.Pose{}
	}
}

// goTo pauses, and makes for a step.
func (r *room) goTo(step int64) error {
	err := r.run.aim(step)
	if err == nil {
		r.playing, r.stop = false, ant.Done
	}
	return err
}

func (r *room) jump(step int64) error {
	err := r.goTo(step)
	if err == nil {
		r.refresh()
	}
	return err
}

// assign stores a value if it was read without fault.
func assign[T any](to *T, read func(string) (T, error), text string) error {
	v, err := read(text)
	if err == nil {
		*to = v
	}
	return err
}

func parseSwitch(text string) (bool, error) {
	word, err := parse.OneOf("on", "off")(text)
	return word == "on", err
}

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
		return assign(&r.speed, parse.Count(0, flatOut), value)
	case "reverse":
		return r.setReverse(value)
	case "edits":
		return r.setEdits(value)
	case "tool":
		return assign(&r.kit.tool, parse.OneOf(moveTool, paintTool, eraseTool, antTool), value)
	case "ink":
		return assign(&r.kit.ink, parse.Count(1, ant.MaxColours-1), value)
	case "brush":
		return assign(&r.kit.brush, parse.Count(1, maxBrush), value)
	case "heading":
		return assign(&r.kit.heading, func(text string) (ant.Heading, error) { return ant.ParseHeading(r.run.world.Lattice(), text) }, value)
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
	on, err := parseSwitch(value)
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
		return assign(&r.lens.pose, func(text string) (picture.Pose, error) { return parsePose(text, w.Lattice()) }, value)
	}
	on, err := parseSwitch(value)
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
		l.add(len(run.edits) > 0, "edits", r.editsText)
		asOpened := r.host.View().Calm && run.goal == gallery[0].steps && len(run.edits) == 0 && run.recipe.ants == 1
		l.add(!r.playing && !asOpened, "steps", count(run.goal))
	}
	l.add(r.speed != gallery[0].speed, "speed", whole(r.speed))
	l.add(r.reverse, "reverse", "on")
	l.add(r.palette != "", "palette", r.palette)
	l.add(run.aged, "colour", "age")
	l.add(r.lens.follow == followNothing, "fit", "off")
	l.add(r.lens.follow == followAnt, "follow", "on")
	asFitted := r.lens.follow == followPattern && (r.playing || r.lens.pose == r.lens.fitted)
	l.add(r.lens.pose.Valid() && !asFitted, "view", poseText(r.lens.pose))
	return l
}

// Act implements [stage.Room].
func (r *room) Act(a stage.Action) error {
	r.screen.due = time.Time{}
	switch {
	case a.Kind == stage.Press:
		r.stroke = nil
		return r.press(a.Name)
	case a.Kind == stage.Open && a.Name == "start":
		r.stroke = nil
		return r.openStart(stage.Document{Name: words.Clip(a.Value, 60), Data: bytes.Clone(a.Data)})
	case a.Kind == stage.Open && a.Name == "results":
		r.openResults(words.Clip(a.Value, 60), a.Data)
		return nil
	}
	return r.point(a)
}

func (r *room) openStart(file stage.Document) error {
	c, err := r.run.recipe.withFile(file)
	if err == nil {
		err = r.open(c, 0)
	}
	return err
}

func (r *room) press(name string) error {
	run := &r.run
	switch name {
	case "play":
		if r.stop, r.owed = ant.Done, 0; !r.slow() {
			r.playing = !r.playing
		} else {
			r.playing = false
			run.halt()
		}
	case "forward":
		return r.goTo(min(run.goal+1, ant.MaxSteps))
	case "back":
		return r.goTo(max(run.goal-1, -ant.MaxSteps))
	case "restart":
		run.keep(run.opening())
		run.goal, r.reverse = run.first, false
		r.refresh()
	case "undo":
		run.keep(max(0, len(run.edits)-1))
	case "wipe":
		run.keep(0)
	case "onset":
		if r.proof.proved() {
			return r.jump(r.proof.result.Onset)
		}
	case "far":
		return r.jump(farStep)
	case "further":
		r.lookFurther()
	case "reseed":
		return r.setRecipe("seed", strconv.FormatUint(parse.PickSeed(), 10))
	case "close":
		c := run.recipe
		c.file = stage.Document{}
		return r.open(c, 0)
	case "search":
		return r.search()
	case "earlier":
		r.finder.turn(-1)
	case "later":
		r.finder.turn(1)
	}
	return nil
}
