package growth

import (
	"context"
	"slices"
	"sync"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

const (
	sides     = 6       // of a box: the near and the far one on each axis
	mostMarks = 1 << 16 // on a side
	slice     = 1 << 18 // steps that are taken even after an interrupt
)

// A mark is a step that took the ant further to one side than it or any paint had been.
type mark struct {
	step, population int64
	at               grid.Point
}

// A Watch steps a copy of a world whose ant is [ant.World.Alone], and notes what laws
// are fitted to. That takes about three times as long as only stepping.
type Watch struct {
	// Returns counts the times that the ant was back on its first cell with its first
	// heading and state, and LastReturn is the steps before the last of them.
	Returns, LastReturn int64
	// Trace takes the steps. It is the world's own unless it is replaced.
	Trace ant.Tracer

	world      *ant.World
	borrowed   bool  // the world is the caller's
	began      int64 // the clock then
	home       ant.Ant
	population int64
	box        grid.Box
	full       bool // of cells
	lists
}

// lists are the part of a watch whose memory is used again.
type lists struct {
	marks  [sides][]mark
	bursts [sides + 1][]mark // the marks that end a pause: on each side, and on any
	moves  []int64           // packed, for each place in the machine's table
}

var released = sync.Pool{New: func() any { return new(Watch) }}

// NewWatch returns a watch that begins where start is, and leaves start as it is.
func NewWatch(start *ant.World) *Watch {
	w := newWatch(start, roomyCopy(start))
	w.arrive()
	return w
}

// Recall returns the watch of a whole run, from the trace of its steps. Its world is end
// itself, so it can name the growth up to there, but must not go on.
func Recall(start *ant.World, trace []uint32, end *ant.World) *Watch {
	w := newWatch(start, end)
	w.borrowed = true
	from := mark{w.began, w.population, w.home.At}
	for part := range slices.Chunk(trace, len(ant.TraceRoom{})) {
		from = w.read(from, part)
	}
	return w
}

func newWatch(start, world *ant.World) *Watch {
	home, cells := start.Ant(0), start.Cells()
	w, _ := released.Get().(*Watch)
	*w = Watch{
		Trace: (*ant.World).Trace, world: world, began: start.Steps(), home: home,
		population: cells.Population(), box: cells.Bounds().Union(grid.BoxAt(home.At)), lists: w.lists,
	}
	w.moves = appendMoves(w.moves, start)
	return w
}

// Release offers the memory of the watch and its world to later ones. Neither may be used again.
func (w *Watch) Release() {
	if !w.borrowed {
		w.world.Cells().Release()
	}
	w.world, w.Trace, w.moves = nil, nil, w.moves[:0]
	for side := range w.marks {
		w.marks[side] = w.marks[side][:0]
	}
	for side := range w.bursts {
		w.bursts[side] = w.bursts[side][:0]
	}
	released.Put(w)
}

// roomyCopy has memory to go on a little from a run that used up its own.
func roomyCopy(w *ant.World) *ant.World {
	w = w.Clone()
	limit := w.Cells().Limit()
	w.Cells().SetLimit(max(limit, limit+limit/2))
	return w
}

// World returns the watch's world, which must not be changed.
func (w *Watch) World() *ant.World { return w.world }

func (w *Watch) steps() int64 { return w.world.Steps() - w.began }

// Until goes on until so many steps have been watched in all. It reports false if it
// stopped short, because ctx ended or memory did.
func (w *Watch) Until(ctx context.Context, steps int64) bool {
	if w.world.CheckSteps(max(steps-w.steps(), 0)) != nil {
		return false
	}
	room := ant.BorrowTrace()
	defer room.Return()
	for w.steps() < steps && !w.full && ctx.Err() == nil {
		from := mark{w.world.Steps(), w.population, w.world.Ant(0).At}
		taken := w.Trace(w.world, room[:min(steps-w.steps(), int64(len(room)))])
		w.read(from, room[:taken])
		w.full = !w.arrive()
	}
	return w.steps() >= steps
}

// arrive thaws the ant's cell, and reports whether the cells still fit their memory.
func (w *Watch) arrive() (fits bool) {
	w.world.Cells().Seek(w.world.Ant(0).At)
	return w.world.Cells().Tidy()
}

// note takes in a mark on one side.
func (w *Watch) note(m *mark, side int) {
	marks := w.marks[side]
	if len(marks) == mostMarks {
		return
	}
	if len(marks) > 0 && 4*(m.step-marks[len(marks)-1].step) > m.step-w.began {
		w.bursts[side] = append(w.bursts[side], *m)
		w.bursts[anySide] = append(w.bursts[anySide], *m)
	}
	w.marks[side] = append(marks, *m)
}

func coordinates(p grid.Point) [3]int64 { return [3]int64{p.X, p.Y, p.Z} }

// reach returns how far p lies to a side.
func reach(p grid.Point, side int) int64 { return coordinates(p)[side/2] * int64(side%2*2-1) }

func boxReach(b grid.Box, side int) int64 {
	if side%2 == 0 {
		return reach(b.Min, side)
	}
	return reach(b.Max, side) - 1
}
