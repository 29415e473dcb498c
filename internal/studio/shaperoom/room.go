// Package shaperoom is the studio's room for structures: a person draws supports and
// loads, and watches the stiffest plate grow between them.
//
// What is drawn is a [plan.Plan], so it is already the command's problem file. Each
// change starts a new run beside the room, whose iterations are kept, and played.
package shaperoom

import (
	"context"
	"errors"
	"image"
	"time"

	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/shapetool"
)

type room struct {
	host    stage.Host
	problem problem
	options shapetool.Settings // but for the size and the volume, which go with the problem
	show    string
	pen     pen

	run     *run   // nil until a changed problem is started
	past    []*run // that are over, with the latest last
	playing bool
	at      float64 // the iteration being played
	held    int     // the iteration that is paused on; 0 is the last
	last    *frame  // shown until a new run has something better

	making *partResult // the part of the iteration that is at rest, if any

	gallery gallery
	canvas  *image.RGBA
	drawn   scene
	sheet   sheet // of the last picture
}

// New opens the room.
func New(host stage.Host) stage.Room {
	r := &room{host: host, problem: cards[0].open(), options: shapetool.Defaults(), show: showShape}
	r.pen = usualPen
	r.playing, r.at = !host.View().Calm, 1
	return r
}

// Inherit keeps what has been grown, so that an undone design is there at once.
func (r *room) Inherit(earlier stage.Room) {
	if old, ok := earlier.(*room); ok {
		old.shelve()
		r.past = old.past
		old.gallery.busy = r.gallery.busy // its work has been abandoned
		r.gallery = old.gallery
	}
}

// regrow abandons the run, since its problem or its options have changed.
func (r *room) regrow() {
	if r.run == nil {
		return // a link's moment stands, wherever it is among the settings
	}
	r.shelve()
	r.run = nil
	r.playFrom(1)
	r.playing = !r.host.View().Calm
	r.host.Go(growJob, nil)
	r.dropPart()
}

// adopt changes the problem, if the room can take the new one.
func (r *room) adopt(p problem) error {
	if err := p.lay(); err != nil {
		return err
	}
	if p.Mesh.Width*r.problem.Mesh.Height != p.Mesh.Height*r.problem.Mesh.Width && p.card != r.problem.card {
		r.last = nil
	}
	r.problem = p
	r.pen.down = false
	r.regrow()
	return nil
}

// replace adopts a problem that has none of the present one's marks.
func (r *room) replace(p problem) error {
	if err := r.adopt(p); err != nil {
		return err
	}
	r.pen.picked, r.pen.force = "", 0
	return nil
}

// open adopts the problem of a file, or its painting.
func (r *room) open(file *stage.Handed) error {
	before := r.problem
	p, err := before.opening(file)
	if err != nil {
		return err
	}
	if before.edited && !errors.Is(before.obstacle, errNoPainting) && before.link != p.link && !before.onlyPainted() {
		r.host.Lose(drawingWork)
	}
	return r.replace(p)
}

func (r *room) Act(a stage.Action) error {
	switch a.Kind {
	case stage.Down, stage.Drag, stage.Up:
		return r.stroke(a)
	case stage.Open:
		return r.open(a.File)
	case stage.Press:
		return r.press(a.Name)
	}
	return nil
}

func (r *room) press(name string) error {
	switch at := r.iteration(); name {
	case "play":
		switch {
		case r.playing:
			r.hold(at)
		case r.held == 0:
			r.playFrom(1)
		default:
			r.playFrom(max(at, 1))
		}
	case "restart":
		r.playFrom(1)
	case "back":
		r.hold(at - 1)
	case "forward":
		r.hold(at + 1)
	case "remove":
		if m, ok := r.picked(); ok {
			return r.remove(m)
		}
	case "clear":
		r.pen.tool = toolFixed
		if r.problem.edited {
			r.host.Lose(drawingWork)
		}
		return r.replace(r.problem.cleared())
	}
	return nil
}

func (r *room) playFrom(iteration int) { r.playing, r.at, r.held = true, float64(iteration), 0 }

// hold pauses on an iteration.
func (r *room) hold(iteration int) {
	r.playing, r.held = false, max(iteration, 1)
	if g := r.run.growth(); g.over && r.held >= len(g.frames) {
		r.held = 0
	}
}

// iteration returns the one on show, counted from 1, or 0 if the run has none to show yet.
func (r *room) iteration() int {
	switch g := r.run.growth(); {
	case r.playing:
		return min(int(r.at), len(g.frames))
	case r.held > 0 && r.held <= len(g.frames):
		return r.held
	case g.over:
		return len(g.frames)
	}
	return 0
}

// moment returns the iteration for the link and the command, or 0 for the last.
func (r *room) moment() int {
	if r.playing {
		return r.iteration()
	}
	return r.held
}

func (r *room) Advance(_ context.Context, elapsed time.Duration) (stage.Pace, error) {
	if r.run == nil {
		r.begin()
		elapsed = 0
	}
	g := r.run.growth()
	r.gallery.show(r.host)
	if g.over {
		r.gallery.grow(r.host)
		if r.held >= len(g.frames) {
			r.held = 0
		}
	}
	if !r.playing {
		r.makePart()
		return stage.Idle, nil
	}
	// Most happens in the first iterations, so they are played slowest.
	end := float64(max(len(g.frames), 1))
	if g.over || r.at < end {
		r.at = min(r.at+elapsed.Seconds()*(6+r.at/2), end)
	}
	if g.over && r.at == end {
		r.playing = false
		r.makePart()
		return stage.Idle, nil
	}
	return stage.EachFrame, nil
}

// frame returns what to draw, which while playing lies between two iterations, or nil.
func (r *room) frame() *frame {
	g, at := r.run.growth(), r.iteration()
	switch {
	case at == 0 && g.over:
		r.last = nil
	case at > 0 && r.playing && at < len(g.frames):
		r.last = between(g.frames[at-1], g.frames[at], float32(r.at)-float32(at))
	case at > 0:
		r.last = g.frames[at-1]
	}
	return r.last
}
