package growth

import (
	"context"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

const (
	sides     = 6       // of a box: the near and the far one on each axis
	mostMarks = 1 << 16 // on a side
	slice     = 1 << 18 // steps between looks at the context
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

	world      *ant.World
	began      int64 // the clock then
	home       ant.Ant
	population int64
	box        grid.Box
	marks      [sides][]mark
	full       bool // of cells or of marks
}

// NewWatch returns a watch that begins where start is, and leaves start as it is.
func NewWatch(start *ant.World) *Watch {
	home, cells := start.Ant(0), start.Cells()
	return &Watch{
		world: roomyCopy(start), began: start.Steps(), home: home,
		population: cells.Population(), box: cells.Bounds().Union(grid.BoxAt(home.At)),
	}
}

// roomyCopy has memory to go on a little from a run that used up its own.
func roomyCopy(w *ant.World) *ant.World {
	w = w.Clone()
	limit := w.Cells().Limit()
	w.Cells().SetLimit(max(limit, limit+limit/2))
	return w
}

// World returns the watch's own world, which must not be changed.
func (w *Watch) World() *ant.World { return w.world }

func (w *Watch) steps() int64 { return w.world.Steps() - w.began }

// Until goes on until so many steps have been watched in all. It reports false if it
// stopped short, because ctx ended or memory did.
func (w *Watch) Until(ctx context.Context, steps int64) bool {
	if w.world.CheckSteps(max(steps-w.steps(), 0)) != nil {
		return false
	}
	for w.steps() < steps && !w.full && ctx.Err() == nil {
		w.walk(min(steps-w.steps(), slice))
		w.full = !w.world.Cells().Tidy()
	}
	return w.steps() >= steps
}

// walk takes up to n steps. It stops early if the cells need tidying.
func (w *Watch) walk(n int64) {
	a, m, cells := w.world.Ant(0), w.world.Machine(), w.world.Cells()
	at := cells.Seek(a.At)
	k := walker{index: at.Index, row: m.Row(a.State, a.Heading), left: n, population: w.population}
	for h := range ant.Headings(w.world.Lattice()) {
		k.ahead[h] = pack(ant.Heading(h).Ahead(w.world.Lattice()))
	}
	homeRow := m.Row(w.home.State, w.home.Heading)
	for more := true; more; more = k.left > 0 && !cells.Untidy() {
		// Within one chunk, places fit their fields.
		reached := grid.Box{Min: a.At.Sub(chunkReach), Max: a.At.Add(chunkReach)}
		box := w.box.Intersect(reached)
		k.place, k.far, k.home = pack(a.At.Sub(box.Min)), pack(box.Size())-pack(grid.Point{X: 1, Y: 1, Z: 1}), signs
		if w.home.At.In(box) {
			k.home = pack(w.home.At.Sub(box.Min))
		}
		k.run(m.Table, at.Chunk.Cells, homeRow)
		at.Index = k.index
		a.At = cells.Where(at)
		if !a.At.In(w.box) {
			w.note(mark{w.world.Steps() + n - k.left, k.population, a.At})
		} else if a.At == w.home.At && k.row == homeRow {
			w.Returns++
			w.LastReturn = w.steps() + n - k.left
		}
		at, _ = cells.Cross(at)
		k.index = at.Index
	}
	w.population = k.population
	a.State, a.Heading = m.Mode(k.row)
	w.world.Jump(n-k.left, a)
}

func (w *Watch) note(m mark) {
	for side := range sides {
		if reach(m.at, side) > boxReach(w.box, side) && len(w.marks[side]) < mostMarks {
			w.marks[side] = append(w.marks[side], m)
		}
	}
	w.box = w.box.Union(grid.BoxAt(m.at))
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
