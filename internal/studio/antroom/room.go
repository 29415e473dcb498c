// Package antroom is the studio's room for ants: formic ant run, analyze and search.
package antroom

import (
	"fmt"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/seed"
)

const (
	// farStep is where a proved highway is offered a visit.
	farStep = 1e12
	// quickSteps is the most steps that are taken again for a new rule or world.
	quickSteps = 1e6
	// eve is where a new room starts to play: a few seconds before Langton's ant finds its highway.
	eve = 9600
)

type room struct {
	host stage.Host
	run  run

	playing, reverse bool
	wasPlaying       bool // as its document said, which reduced motion overrules but for Undo
	speed            int64
	owed             stage.Owed
	stop             ant.Stop  // why the run last gave up
	sought           time.Time // since when, if it is making for a step
	hurried          bool
	meter            meter

	palette string // "" goes by the page
	byAge   bool   // as it was asked for, though the run may have too many cells for it
	lens    lens
	screen  screen
	pen     pen
	stroke  *stroke

	proof    proof
	kept     keptProof
	pictures stage.Gallery
	searcher searcher

	// The edits as a link holds them, and the run's version and number of edits for which that was written.
	editsText string
	editsKey  [2]int
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, playing: !host.View().Calm, pen: newPen(), searcher: newSearcher()}
	_ = r.openExample(gallery[0].name) // the tests open every one
	if r.playing {
		r.run.goal = eve
	}
	return r
}

// open starts without the drawing, and makes for a step.
func (r *room) open(c recipe, steps int64) error {
	if err := r.begin(c, steps); err != nil {
		return err
	}
	r.run.wipe()
	r.lens.refit()
	return nil
}

// begin changes the recipe, and keeps the drawing.
func (r *room) begin(c recipe, steps int64) error {
	w, err := c.sketch()
	if err != nil {
		return err
	}
	run := &r.run
	if run.world == nil || w.Lattice() != run.world.Lattice() || w.Steps() != run.first {
		r.lens = lens{}
	}
	run.recipe, run.world = c, w
	run.first, run.goal = w.Steps(), min(w.Steps()+steps, ant.MaxSteps)
	run.gather(run.goal)
	run.remake()
	run.rebase()
	r.reverse = false
	r.searcher.picked = "" // so that it can be picked again
	r.refresh()
	return nil
}

// refresh forgets what was true of the step that is being left.
func (r *room) refresh() {
	r.stop = ant.Done
	r.sought = time.Time{}
	if r.lens.Aim == steer.AtPattern {
		r.lens.refit()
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

// Act implements [stage.Room].
func (r *room) Act(a stage.Action) error {
	r.screen.due = time.Time{}
	switch {
	case a.Kind == stage.Press:
		r.stroke = nil
		return r.press(a.Name)
	case a.Kind == stage.Open && a.Name == "start":
		r.stroke = nil
		return r.openStart(a.File)
	case a.Kind == stage.Open && a.Name == "results":
		return r.openResults(a.File)
	}
	return r.point(a)
}

func (r *room) openStart(file *stage.Handed) error {
	c, err := r.run.recipe.withFile(file)
	if err != nil {
		return err
	}
	if c.hasSnapshot() { // it is a whole world, often with this very drawing in it
		return r.open(c, 0)
	}
	r.lens.refit()
	return r.begin(c, 0)
}

func (r *room) press(name string) error {
	run := &r.run
	switch name {
	case "play":
		r.stop = ant.Done
		r.owed = 0
		r.playing = !r.playing && !r.slow()
		if r.slow() {
			run.halt()
		}
	case "forward":
		return r.goTo(min(run.goal+1, ant.MaxSteps))
	case "back":
		return r.goTo(max(run.goal-1, -ant.MaxSteps))
	case "restart":
		if run.opening() < len(run.edits) {
			r.host.Move("the drawing to the start")
		}
		run.gather(run.first)
		run.goal = run.first
		r.reverse = false
		r.refresh()
	case "wipe":
		run.wipe()
	case "onset":
		if r.proof.proved() {
			return r.jump(r.proof.result.Onset)
		}
	case "far":
		return r.jump(farStep)
	case "further":
		r.lookFurther()
	case "reseed":
		return r.setRecipe("seed", fmt.Sprint(seed.Pick()))
	case "close":
		c := run.recipe
		c.file = nil
		return r.begin(c, 0)
	case "search":
		return r.search()
	case "earlier":
		r.searcher.turn(-1)
	case "later":
		r.searcher.turn(1)
	}
	return nil
}
