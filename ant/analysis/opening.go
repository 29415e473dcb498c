package analysis

import (
	"sync"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
)

// An opening is the trace of a world's first steps. Most hunts of a search end within it, and then
// read their onset or their growth from it, where a longer one must take those steps again.
type opening struct {
	world *ant.World
	began int64 // its clock then
	kept  int64
	room  [fewWatched]uint32
}

var openings = sync.Pool{New: func() any { return new(opening) }}

// keepOpening makes a new chase keep its opening, until release is called.
func (c *chase) keepOpening() (release func()) {
	o, _ := openings.Get().(*opening)
	o.world, o.began, o.kept = c.world, c.world.Steps(), 0
	c.opening, c.step, c.trace = o, o.stepper(c.step, c.trace), o.tracer(c.trace)
	return func() {
		o.world = nil
		openings.Put(o)
	}
}

// roomFor returns where the next n steps of w are to be kept, or nothing if they are not.
func (o *opening) roomFor(w *ant.World, n int64) []uint32 {
	if w != o.world || w.Steps() != o.began+o.kept || n > fewWatched-o.kept {
		return nil
	}
	return o.room[o.kept:][:n]
}

func (o *opening) tracer(trace highway.Tracer) highway.Tracer {
	return func(w *ant.World, steps []uint32) int {
		room := o.roomFor(w, int64(len(steps)))
		taken := trace(w, steps)
		o.kept += int64(copy(room, steps[:taken]))
		return taken
	}
}

// stepper tidies the cells just where step would, so that memory runs out at the same step.
func (o *opening) stepper(step stepper, trace highway.Tracer) stepper {
	return func(w *ant.World, n int64) (ant.Stop, error) {
		room := o.roomFor(w, n)
		if room == nil {
			return step(w, n)
		}
		for len(room) > 0 {
			taken := trace(w, room)
			room, o.kept = room[taken:], o.kept+int64(taken)
			w.Cells().Seek(w.Ant(0).At)
			if !w.Cells().Tidy() && len(room) > 0 {
				return ant.OutOfMemory, nil
			}
		}
		return ant.Done, nil
	}
}

// until returns the steps up to a clock reading, or nil if they were not all kept.
func (o *opening) until(clock int64) []uint32 {
	if o == nil || clock > o.began+o.kept {
		return nil
	}
	return o.room[:clock-o.began]
}
