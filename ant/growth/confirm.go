package growth

import (
	"context"
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
)

// around returns the marks that the law predicts on either side of a clock reading, which
// is not before the last that it was fitted to.
func (f *fit) around(clock int64) (before, after mark, known bool) {
	ahead := *f
	ahead.place = slices.Clone(f.place)
	if f.population != nil {
		ahead.population = new(*f.population)
	}
	all := ahead.sequences()
	for _, s := range all {
		s.terms = slices.Clone(s.terms)
	}
	for after = ahead.last(); after.step <= clock; {
		before = after
		for _, s := range all {
			if !s.extend() {
				return before, after, false
			}
		}
		after = ahead.last()
		if after.step <= before.step {
			// A law that multiplies has outgrown the numbers, and any other has gone wrong.
			after.step = math.MaxInt64
			return before, after, !f.step.polynomial() && before.step > math.MaxInt64/mostWeight
		}
	}
	return before, after, true
}

func (f *fit) last() mark {
	m := mark{step: f.step.last()}
	if f.population != nil {
		m.population = f.population.last()
	}
	if !f.bursts {
		m.at = grid.Point{X: f.place[0].last(), Y: f.place[1].last(), Z: f.place[2].last()}
	}
	return m
}

// holds reports whether the law still holds in end, which is the watch's world later on.
func (w *Watch) holds(ctx context.Context, f *fit, end *ant.World) bool {
	before, after, known := f.around(end.Steps())
	switch {
	case !known || before.step > f.step.last() && before.step <= w.world.Steps():
		return false // that mark would have been seen
	case f.step.polynomial():
		then, reached := markAt(ctx, end, after.step)
		return reached && then == after
	case f.bursts:
		// The next burst may be further off than the run is long, so an earlier one is run again:
		// the last, or in a long run the last that costs little.
		if n := end.Cells().Population(); n < before.population/2 || n/2 > after.population {
			return false
		}
		affordable := w.world.Steps() + max((end.Steps()-w.began)/16, mostForSlow)
		before, _, _ = f.around(min(end.Steps(), affordable))
		if before.step <= w.world.Steps() {
			return true
		}
		then, reached := markAt(ctx, w.world, before.step)
		return reached && then.population == before.population
	}
	return w.counted(f, before, after, end.Cells().Bounds())
}

// counted reports whether a counter's cells are as long as its law says, and have not
// spread otherwise. The ant may go a little further than it paints.
func (w *Watch) counted(f *fit, before, after mark, cells grid.Box) bool {
	const unpainted = 2
	length := boxReach(cells, f.side)
	if length < reach(before.at, f.side)-unpainted || length > reach(after.at, f.side) {
		return false
	}
	grown := reach(after.at, f.side) - reach(f.last().at, f.side)
	for side := range sides {
		if boxReach(cells, side) > boxReach(w.box, side)+4*grown {
			return false
		}
	}
	return true
}

// markAt returns how a copy of w stands at a later clock reading, if it can get there.
func markAt(ctx context.Context, w *ant.World, clock int64) (m mark, reached bool) {
	if clock-w.Steps() <= slice {
		ctx = context.WithoutCancel(ctx) // an interrupted run still gets its kind
	}
	w = roomyCopy(w)
	defer w.Cells().Release()
	if _, err := leap.New(w).Step(ctx, clock-w.Steps()); err != nil || w.Steps() != clock {
		return m, false
	}
	return mark{clock, w.Cells().Population(), w.Ant(0).At}, true
}
