package antroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/words"
)

const (
	// firstLeap is the steps that are asked of the leaping engine at once, until it leaps.
	firstLeap = 1 << 20
	// grace is how long a leap may outstay its slice. A probe that is cut short is wasted.
	grace = 150 * time.Millisecond
)

// A run is a world, how it came about, and the step for which it is making.
//
// Its history is the recipe and then each edit in turn, made at its own step. The base is
// the world just after the last, so the present is always the base and some steps.
type run struct {
	recipe    recipe
	edits     []edit
	goal      int64
	colouring view.Colouring

	world   *ant.World
	built   bool       // otherwise the world is only a sketch of the start
	first   int64      // the clock at the start
	made    int        // of the edits
	base    *ant.World // nil while it is the world itself
	version int        // counts the changes of base

	engine *leap.Engine
	part   int64
	ages   *ant.Ages
	// strayed says that the ages have seen more than the direct way from the base.
	strayed bool
}

// remake has the history replayed from its start.
func (r *run) remake() {
	r.built, r.made = false, 0
	r.version++
}

// start returns the base, which must not be changed.
func (r *run) start() *ant.World { return cmp.Or(r.base, r.world) }

// settled reports whether the whole history has been replayed.
func (r *run) settled() bool { return r.built && r.made == len(r.edits) }

func (r *run) arrived() bool { return r.settled() && r.world.Steps() == r.goal }

// target returns the step of the next edit to be made, or else the goal.
func (r *run) target() int64 {
	if r.made < len(r.edits) {
		return r.edits[r.made].step
	}
	return r.goal
}

// aimed returns the goal, or the step of a later edit that this world has stopped short of.
func (r *run) aimed() int64 {
	if len(r.edits) > 0 && r.start().Steps() <= r.goal {
		return max(r.goal, r.edits[len(r.edits)-1].step)
	}
	return r.goal
}

// rebase makes the world, which has been changed, the base.
func (r *run) rebase() {
	r.base = nil
	r.version++
	r.forget()
}

func (r *run) forget() {
	r.engine, r.part = nil, 0
	r.ages, r.strayed = nil, false
}

// aged reports whether the run keeps a record of each step: the cells' ages, or their ants.
func (r *run) aged() bool { return r.colouring != view.ByCell }

// colourBy starts or ends that record, which counts from the base.
func (r *run) colourBy(c view.Colouring) {
	if c == view.ByCell {
		r.ages, r.strayed = nil, false
	} else if c != r.colouring {
		r.rewind()
	}
	r.colouring = c
}

// rewind goes back to the base.
func (r *run) rewind() {
	if r.base != nil {
		r.world, r.base = r.base, nil
	}
	r.forget()
}

// halt gives up the goal. Edits that have not been reached are made here.
func (r *run) halt() {
	if !r.built {
		return
	}
	r.goal = r.world.Steps()
	for i := r.made; i < len(r.edits); i++ {
		r.edits[i].step = r.goal
		r.version++
	}
}

// wipe drops the edits.
func (r *run) wipe() {
	if r.edits != nil {
		r.edits = nil
		r.remake()
	}
}

// opening returns the number of edits that were made before any step.
func (r *run) opening() (n int) {
	for n < len(r.edits) && r.edits[n].step == r.first {
		n++
	}
	return n
}

// seek works towards the goal until ctx ends. It says why, if it has had to give up.
func (r *run) seek(ctx context.Context) (ant.Stop, error) {
	if !r.built {
		w, err := r.recipe.build()
		if err != nil {
			return ant.Done, err
		}
		r.world, r.built = w, true
		r.rebase()
	}
	for ctx.Err() == nil && !r.arrived() {
		if r.world.Steps() == r.target() {
			r.replayEdit()
			continue
		}
		stop, err := r.approach(ctx)
		stuck := err != nil || stop != ant.Done && stop != ant.Interrupted && r.world.Steps() != r.target()
		if stuck && r.settled() {
			r.halt()
			return stop, err
		}
		if stuck { // as when every ant has left before the edit's step
			r.replayEdit()
		}
	}
	return ant.Done, nil
}

// replayEdit makes the next edit. One that does not suit this world, such as an ant beyond its
// edge, does nothing, and is kept for a world that it suits.
func (r *run) replayEdit() {
	_ = r.edits[r.made].apply(r.world)
	r.made++
	r.rebase()
}

// approach takes some of the steps to the target, from the base if that is the better way.
func (r *run) approach(ctx context.Context) (ant.Stop, error) {
	to, now, from := r.target(), r.world.Steps(), r.start().Steps()
	returning := r.base != nil && (to > now) == (from > now)
	if returning && (abs(to-from) < abs(to-now) || r.aged() || r.world.Reversible() != nil) {
		r.rewind()
		now = from
	}
	if r.aged() || !r.world.Alone() {
		return r.step(ctx, to-now)
	}
	r.saveBase()
	if r.engine == nil {
		r.engine = leap.New(r.world)
	}
	r.part = max(r.part, firstLeap)
	work := r.engine.Work()
	stop, err := r.engine.Step(graceContext{ctx, time.Now().Add(grace)}, max(-r.part, min(to-now, r.part)))
	if r.engine.Work()-work < firstLeap && abs(to-now) > r.part {
		r.part = 4 * min(r.part, ant.MaxSteps/4)
	} else {
		r.part /= 2
	}
	return stop, err
}

// saveBase keeps the base, since the world is about to move on.
func (r *run) saveBase() {
	if r.base == nil {
		r.base = r.world.Clone()
	}
}

// step takes or undoes every one of n rounds.
func (r *run) step(ctx context.Context, n int64) (ant.Stop, error) {
	if err := r.keepAges(); err != nil {
		return ant.Done, err
	}
	r.saveBase()
	if !r.aged() {
		return r.world.Step(ctx, n)
	}
	from, now := r.base.Steps(), r.world.Steps()
	r.strayed = r.strayed || n != 0 && now != from && (n > 0) == (from > now)
	stop, err := r.ages.Step(ctx, r.world, n)
	if stop == ant.Halted {
		stop = ant.OutOfMemory
	}
	return stop, err
}

// keepAges starts the record of ages if there should be one.
func (r *run) keepAges() (err error) {
	if !r.aged() || r.ages != nil {
		return nil
	}
	if r.world.Cells().Population() > maxFileCells {
		err = fmt.Errorf("colour by age or ant is off: it starts from at most %s", words.Count(maxFileCells, "cell"))
	} else {
		r.ages, err = r.colouring.Record(r.world)
	}
	if err != nil {
		r.colouring = view.ByCell
	}
	return err
}

// change makes an edit at the present step. If it extends the last, the two become one.
func (r *run) change(e edit, extends bool) error {
	if !withinLimits(append(slices.Clip(r.edits), e)) || !extends && len(r.edits) >= maxEdits {
		return errors.New("a link can hold no more edits: undo some, or export a snapshot and open that as the start")
	}
	if len(e.cells) == 0 {
		return nil
	}
	e.step = r.world.Steps()
	if err := e.apply(r.world); err != nil {
		return err
	}
	if last := len(r.edits) - 1; extends {
		r.edits[last].cells = append(r.edits[last].cells, e.cells...)
	} else {
		r.edits = append(r.edits, e)
		r.made++
	}
	r.rebase()
	return nil
}

// A graceContext is not seen to end before some time.
type graceContext struct {
	context.Context
	until time.Time
}

func (l graceContext) Err() error {
	if time.Now().Before(l.until) {
		return nil
	}
	return l.Context.Err()
}

func abs(n int64) int64 { return max(n, -n) }
