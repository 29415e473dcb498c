// Package antroom is the studio's room for ants: formic ant run, analyze and search.
package antroom

import (
	"fmt"
	"slices"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/seed"
)

const (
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

	palette   string         // "" goes by the page
	colouring view.Colouring // as it was asked for, though the run may have too many cells for it
	guides    view.Guides
	lens      lens
	screen    screen
	pen       pen
	stroke    *stroke

	proof     proof
	lookSteps int64 // as typed, or 0
	kept      keptProof
	pictures  stage.Gallery
	searcher  searcher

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
	edits := r.run.edits
	r.run.edits = nil
	if err := r.begin(c, steps); err != nil {
		r.run.edits = edits
		return err
	}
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
	r.gather(run.goal)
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

// goTo pauses, and makes for a step. A world that cannot go backwards takes its later edits with it.
func (r *room) goTo(step int64) error {
	run := &r.run
	if err := run.world.Reversible(); err != nil {
		if step < run.first {
			return fmt.Errorf("the run starts at step %s, and %w", words.Number(run.first), err)
		}
		if step < run.start().Steps() || run.built && !run.settled() {
			r.gather(step)
		}
	}
	run.goal = step
	r.playing, r.stop = false, ant.Done
	return nil
}

// gather moves the edits, as little as it can, to steps that lead straight from the start to last, and says so.
func (r *room) gather(last int64) {
	run, moved := &r.run, false
	for i, e := range slices.Backward(run.edits) {
		last = max(run.first, min(e.step, last))
		moved = moved || e.step != last
		run.edits[i].step = last
	}
	if !moved {
		return
	}
	run.remake()
	place := "the start"
	if end := run.edits[len(run.edits)-1].step; end != run.first {
		place = "step " + words.Number(end)
	}
	r.host.Move("the drawing to " + place)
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
	r.screen.aiming = chore{}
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
		r.gather(run.first)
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
		return r.jump(r.proof.farStep())
	case "further":
		return r.lookFurther()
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
