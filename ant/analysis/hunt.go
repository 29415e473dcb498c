package analysis

import (
	"context"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/highway"
)

// A stepper takes n steps by the quickest means that it has.
type stepper func(w *ant.World, n int64) (ant.Stop, error)

const (
	firstStage = 2048
	// A probe many times longer than this is worth a glance first.
	glance = 1 << 16
)

// A chase runs a world in stages that double, each ending with a probe. What it
// finds does not depend on the stepper.
type chase struct {
	world *ant.World
	step  stepper
	stop  ant.Stop
	err   error

	period    []highway.Symbol
	orbit     *highway.Orbit // once it is proved
	boundTill int64          // the clock reading up to which the ant is on an orbit that ends
}

func hunt(ctx context.Context, w *ant.World, budget int64, step stepper) (Report, error) {
	r, began := Report{start: w.Clone()}, w.Steps()
	c := chase{world: w, step: step, boundTill: began}
	var lookout highway.Lookout
	// The stages are halves of the budget, so the last is as long as all the rest.
	halvings := 0
	for budget>>(halvings+1) >= firstStage {
		halvings++
	}
	for ; halvings >= 0 && c.going(); halvings-- {
		steps := budget >> halvings
		if end := began + steps; end > c.boundTill {
			c.goTo(end - max(steps/8, firstStage/2))
			c.goTo(end - lookout.Length(w, steps))
			if end-w.Steps() > 16*glance {
				c.probe(ctx, glance)
			}
			c.probe(ctx, end-w.Steps())
		} else {
			c.goTo(end)
		}
		r.Growth = append(r.Growth, Census{w.Steps() - began, w.Cells().Population()})
	}
	if c.orbit != nil {
		if c.err = r.resolve(ctx, c.orbit, c.period, w.Steps(), step); c.err == nil {
			return r, nil
		}
	}
	r.Result = Result{Verdict: Unresolved, Steps: w.Steps() - began}
	switch {
	case ctx.Err() != nil:
		r.Limit, c.err = "interrupted", ctx.Err()
	case c.err != nil:
		return r, c.err
	case c.stop == ant.OutOfMemory:
		r.Limit = "memory"
	}
	r.Observed, r.Returning = observe(ctx, r.start, w, r.Growth)
	return r, c.err
}

func (c *chase) going() bool { return c.orbit == nil && c.stop == ant.Done && c.err == nil }

func (c *chase) goTo(clock int64) {
	if n := clock - c.world.Steps(); n > 0 && c.going() {
		c.stop, c.err = c.step(c.world, n)
	}
}

func (c *chase) probe(ctx context.Context, n int64) {
	w := c.world
	if !c.going() {
		return
	}
	if c.period, c.stop, c.err = highway.Probe(ctx, w, n); len(c.period) == 0 {
		return
	}
	orbit := highway.NewOrbit(w.Ant(0).Rule, c.period)
	if reach := orbit.Reach(w); reach == highway.Forever {
		c.orbit = orbit
	} else {
		c.boundTill = w.Steps() + min(reach, 2*ant.MaxSteps/orbit.Period)*orbit.Period
	}
}
