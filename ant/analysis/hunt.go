package analysis

import (
	"cmp"
	"context"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
	"github.com/formic-lab/formic/grid"
)

// A stepper takes n steps by the quickest means that it has.
type stepper func(w *ant.World, n int64) (ant.Stop, error)

const (
	firstStage = 2048
	// A probe many times longer than this is worth a glance first.
	glance = 1 << 16
	// longProbe is the longest before the last stage. Longer periods are left to a watch.
	longProbe = 1 << 21

	firstDepth = 1 << 12 // of the cells behind the ant that a watch remembers
	// From forgetAge a watched ant's trail is forgotten, since it may be longer than any memory.
	forgetAge = 1 << 31
	// No cycle is watched for after cycleAge: a counter beside an old pattern looks like one for ever, and leaps.
	cycleAge = 1 << 34
)

// A chase runs a world in stages that double, each ending with a probe. An ant that looks settled
// but has no short period is then watched. What it finds does not depend on the stepper.
type chase struct {
	chaseState
	start *ant.World
	whole *ant.World // the caller's
	world *ant.World // whole, or a copy that has gone on and forgets its trail
	watch *highway.Watch
	orbit *highway.Orbit // of Period, unless that was stored

	opening *opening // nil unless it is kept

	step   stepper
	trace  highway.Tracer
	walker highway.Walker
	pause  func() // is called where the chase can be stored
	stop   ant.Stop
	err    error
}

// A chaseState is the part of a chase that is stored as JSON.
type chaseState struct {
	Growth    []Census // for each stage that is over
	Lookout   highway.Lookout
	Probe     int64 // its length in this stage: 0 until that is chosen, and -1 once it is taken
	BoundTill int64 // the clock reading up to which the ant is on an orbit that ends
	Depth     int64 // for the next watch
	Forgotten int64 // painted cells

	Period   []highway.Symbol // that a probe has proved
	ProvedAt int64
}

func newChase(w *ant.World, step stepper) *chase {
	c := &chase{start: w.Clone(), whole: w, world: w, step: step, trace: (*ant.World).Trace, pause: func() {}}
	c.BoundTill, c.Depth = w.Steps(), firstDepth
	return c
}

func (c *chase) hunt(ctx context.Context, budget int64) (Report, error) {
	// The stages are halves of the budget, so the last is as long as all the rest.
	halvings := 0
	for budget>>(halvings+1) >= firstStage {
		halvings++
	}
	for halvings -= len(c.Growth); halvings >= 0 && c.going(); halvings-- {
		if c.stage(ctx, budget>>halvings, halvings == 0); c.going() {
			c.Growth, c.Probe = append(c.Growth, c.census()), 0
		}
	}
	r := Report{Growth: c.Growth, start: c.start, chase: c}
	if halvings >= 0 || !c.going() {
		r.Growth = append(r.Growth[:len(r.Growth):len(r.Growth)], c.census())
	}
	if c.proved() {
		if c.err = c.resolve(ctx, &r); c.err == nil {
			return r, nil
		}
	}
	r.Result = Result{Verdict: Unresolved, Steps: c.age()}
	if c.err != nil && ctx.Err() == nil {
		return r, c.err
	}
	if c.stop == ant.OutOfMemory {
		r.Limit = "memory"
	}
	r.Observed, r.Returning = c.observe(ctx, r.Growth)
	if ctx.Err() != nil {
		r.Limit, c.err = "interrupted", ctx.Err()
	}
	return r, c.err
}

func (c *chase) age() int64 { return c.world.Steps() - c.start.Steps() }

func (c *chase) census() Census { return Census{c.age(), c.world.Cells().Population() + c.Forgotten} }

func (c *chase) proved() bool {
	return c.Period != nil || c.watch != nil && c.watch.Outcome == highway.Proved
}

func (c *chase) going() bool { return !c.proved() && c.stop == ant.Done && c.err == nil }

// stage goes on until the ant is that old. It can be taken up again wherever it stops or pauses.
func (c *chase) stage(ctx context.Context, age int64, last bool) {
	end := c.start.Steps() + age
	if end > c.BoundTill && c.Probe == 0 {
		c.goTo(ctx, end-max(age/8, firstStage/2))
		if c.going() {
			c.Probe = c.Lookout.Length(c.world, age)
			if !last {
				c.Probe = min(c.Probe, longProbe)
			}
		}
	}
	if c.Probe > 0 {
		if c.goTo(ctx, end-c.Probe); c.going() {
			c.probe(ctx, end)
		}
	}
	c.goTo(ctx, end)
	if c.going() && c.watch != nil && c.watch.ForCycle() && age > cycleAge {
		c.watch = nil
	}
	if c.going() && c.watch == nil && c.Probe < 0 && end >= c.BoundTill && age >= highway.WatchAge && !last {
		c.beginWatch()
	}
}

func (c *chase) beginWatch() {
	w, born := c.world, c.start.Steps()
	// The stage before may have been spent in chaos.
	if c.Lookout.Escaped && highway.Travels(w.Ant(0).At.Sub(c.start.Ant(0).At), c.age()) {
		c.watch = highway.NewWatch(w, born, c.Depth)
	} else if c.Lookout.Confined && c.age() <= cycleAge {
		c.watch = highway.NewCycleWatch(w, born)
	}
}

func (c *chase) goTo(ctx context.Context, clock int64) {
	for c.world.Steps() < clock && c.going() {
		if c.watch == nil {
			c.stop, c.err = c.step(c.world, clock-c.world.Steps())
		} else {
			c.follow(ctx, clock)
		}
	}
}

// follow takes some steps towards a clock reading, under the watch.
func (c *chase) follow(ctx context.Context, clock int64) {
	t, walk := c.watch, c.walker.Walk
	if t.ForCycle() {
		walk = c.walk
	}
	known := t.Known
	c.stop = t.Advance(ctx, c.world, clock, walk)
	switch {
	case t.Outcome == highway.Lost:
		c.Depth = min(c.Depth, math.MaxInt64>>8) << 4
		fallthrough
	case t.Outcome == highway.GivenUp:
		c.watch, c.walker, c.world, c.Forgotten = nil, highway.Walker{}, c.whole, 0
	case t.Known != known && c.age() >= forgetAge:
		if c.world == c.whole {
			c.world = c.whole.Clone()
		}
		c.Forgotten += t.Forget(c.world)
	}
	c.pause()
}

// walk is the stepper as a [highway.Walk].
func (c *chase) walk(_ context.Context, w *ant.World, n int64) (grid.Box, ant.Stop) {
	stop, err := c.step(w, n)
	if err != nil {
		c.err, stop = err, ant.Interrupted
	}
	return w.Cells().Shape().Extent(), stop
}

// probe looks for a short period in the steps up to a clock reading. It is brief, and is never left half done.
func (c *chase) probe(ctx context.Context, end int64) {
	w := c.world
	c.Probe = -1
	if w != c.whole {
		return // a proof needs all the cells
	}
	if c.watch != nil {
		w = w.Clone()
	}
	if end-w.Steps() > 16*glance {
		c.probeFor(ctx, w, glance)
	}
	c.probeFor(ctx, w, end-w.Steps())
	if c.BoundTill > 2*end-c.start.Steps() {
		c.watch = nil // the stepper will leap
	}
}

func (c *chase) probeFor(ctx context.Context, w *ant.World, n int64) {
	if !c.going() {
		return
	}
	var period []highway.Symbol
	if period, c.stop, c.err = c.trace.Probe(context.WithoutCancel(ctx), w, n); len(period) == 0 {
		return
	}
	orbit := highway.NewOrbit(w.Ant(0).Rule, period)
	if reach := orbit.Reach(w); reach == highway.Forever {
		c.Period, c.ProvedAt, c.orbit = period, w.Steps(), orbit
	} else {
		c.BoundTill = w.Steps() + min(reach, 2*ant.MaxSteps/orbit.Period)*orbit.Period
	}
}

// resolve fills in the result of what has been proved.
func (c *chase) resolve(ctx context.Context, r *Report) error {
	rule := c.start.Ant(0).Rule
	if c.Period != nil {
		return c.resolveShort(ctx, r)
	}
	fate, stop := c.watch.Settle(ctx, c.start, c.walk, c.pause)
	switch {
	case stop == ant.OutOfMemory:
		return grid.ErrTooLarge
	case stop != ant.Done:
		return cmp.Or(c.err, ctx.Err())
	}
	r.Verdict, r.Period, r.Onset, r.Drift = Highway, fate.Period, fate.Onset, coordinates(rule.Lattice(), fate.Drift)
	if fate.Drift == (grid.Point{}) {
		r.Verdict = Cycle
	}
	// The states fall into step within one period fewer than there are states.
	r.proof = &proof{orbit: &highway.Orbit{Period: fate.Stretch}, from: fate.Onset + int64(rule.States()-1)*fate.Period}
	return nil
}
