// Package leap skips steps, exactly, wherever that is quicker than taking them.
//
// A lone ant on the plane is stepped, and now and then probed for a highway or a
// cycle; one that is proved is leapt along. Other regular work is served by memos
// of the ant's visits to groups of cells. A memo is slower than stepping on chaos, so
// it runs on credit: stepping earns it a small share of its own cost, it keeps what
// it saves, and it is put aside whenever the credit is spent.
package leap

import (
	"context"
	"math"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
)

// Work is counted in steps of the quickest kernel.
const (
	firstProbe = 1 << 14
	probeCost  = 6       // a step of a probe
	thawCost   = 1 << 13 // a chunk, with its later freezing
	// shortestLeap is the steps below which a leap is not worth setting up.
	shortestLeap = 1 << 16
)

// An Engine steps one world. While it is in use the world may be stepped by other
// means, but not painted.
type Engine struct {
	world     *ant.World
	forwards  course
	backwards course
}

// A course is what is known about one direction of time.
type course struct {
	*ant.World
	work                 int64
	nextProbe, nextTrial int64 // in work
	settling             int64 // the work at which the last orbit ended
	lookout              highway.Lookout

	orbit       *highway.Orbit // followed from one clock reading to the other
	from, until int64
	traveller   *traveller // the memo that may prove a long highway

	memos    []memo
	accounts []account // the last is in use
	waiting  []account // for their trial
}

// New returns an engine for w.
func New(w *ant.World) *Engine {
	fresh := func() course {
		t := &traveller{seen: w.Ant(0).At, seenAt: w.Steps()}
		return course{World: w, nextProbe: firstProbe, nextTrial: firstTrial, memos: newMemos(t), traveller: t}
	}
	return &Engine{w, fresh(), fresh()}
}

// Work returns the cost so far, in steps that would have taken as long.
func (e *Engine) Work() int64 { return e.forwards.work + e.backwards.work }

// Leaps reports whether n steps forwards would go in one leap along a long highway. Parts of them
// would each take as long, or longer.
func (e *Engine) Leaps(n int64) bool { return e.forwards.traveller.leaps(e.world, n) }

// Step does what [ant.World.Step] does.
func (e *Engine) Step(ctx context.Context, n int64) (ant.Stop, error) {
	w := e.world
	if err := w.CheckSteps(n); err != nil || !w.Alone() {
		return e.forwards.step(ctx, n)
	}
	if n >= 0 {
		return e.forwards.run(ctx, w.Steps()+n)
	}
	if err := w.Mirror(); err != nil {
		return ant.Done, err
	}
	defer w.Mirror() //nolint:errcheck // a mirror has a mirror
	return e.backwards.run(ctx, w.Steps()-n)
}

func (c *course) run(ctx context.Context, end int64) (stop ant.Stop, err error) {
	for c.Steps() < end && stop == ant.Done && err == nil {
		switch now := c.Steps(); {
		case c.orbit != nil && c.from <= now && now < c.until:
			stop, err = c.follow(ctx, min(end, c.until))
		case c.traveller.leaps(c.World, end-now):
			stop = c.traveller.leap(ctx, c.World, end-now)
		case c.work >= c.nextProbe && end-now >= firstProbe/4:
			stop, err = c.probe(ctx, end-now)
		case c.work >= c.nextTrial:
			c.grantTrial()
		case len(c.accounts)+len(c.waiting) > 0 && end-now >= firstProbe/4:
			stop = c.recall(ctx, end-now)
		default:
			stop, err = c.step(ctx, min(end-now, max(firstProbe/4, (min(c.nextProbe, c.nextTrial)-c.work)/c.stepCost())))
		}
	}
	return stop, err
}

func (c *course) stepCost() int64 {
	if c.Machine().Zigzags() && c.AntCount() == 1 {
		return 1
	}
	return 2 * int64(c.AntCount())
}

func (c *course) step(ctx context.Context, n int64) (ant.Stop, error) {
	before, thaws := c.Steps(), c.Cells().Thaws()
	stop, err := c.Step(ctx, n)
	c.work += max(c.Steps()-before, before-c.Steps())*c.stepCost() + (c.Cells().Thaws()-thaws)*thawCost
	return stop, err
}

func (c *course) probe(ctx context.Context, most int64) (ant.Stop, error) {
	age := c.work - c.settling
	// The ant may be a suspect time after time, so that must stay cheap too.
	n := min(most, c.lookout.Length(c.World, age), max(1024, age/512))
	period, stop, err := highway.Probe(ctx, c.World, n)
	c.work += n * probeCost
	c.nextProbe = c.work + max(age, firstProbe)
	if len(period) == 0 {
		return stop, err
	}
	orbit := highway.NewOrbit(c.Ant(0).Rule, period)
	if reach := orbit.Reach(c.World); reach > shortestLeap/orbit.Period+32 {
		c.orbit, c.from, c.until = orbit, c.Steps(), math.MaxInt64
		if reach < 2*ant.MaxSteps/orbit.Period {
			c.until = c.from + reach*orbit.Period
		}
		c.settling, c.nextProbe = c.work, c.work+firstProbe
		c.accounts, c.waiting = nil, nil
	}
	return stop, err
}

// follow goes some or all of the way to end along the orbit.
func (c *course) follow(ctx context.Context, end int64) (ant.Stop, error) {
	period, left := c.orbit.Period, end-c.Steps()
	if left < shortestLeap+32*period {
		return c.Step(ctx, left)
	}
	if into := (c.Steps() - c.from) % period; into > 0 {
		return c.Step(ctx, period-into)
	}
	c.orbit.Leap(c.World, left/period)
	c.work += shortestLeap + 32*period
	if !c.Cells().Tidy() {
		return ant.OutOfMemory, nil
	}
	return c.Step(ctx, left%period)
}
