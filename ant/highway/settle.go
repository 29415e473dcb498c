package highway

import (
	"context"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// Stretches of tracedSteps are compared step by step, and longer ones first by their opening glimpse.
const (
	tracedSteps = 1 << 20
	glimpse     = 1 << 12
)

// A Fate is the exact account of a road.
type Fate struct {
	// Period is the least number of steps after which the colours read and the heading repeat,
	// and Onset the clock reading from which they do.
	Period, Onset int64
	Drift         grid.Point // in a period
	Stretch       int64      // a whole number of periods, after which the state too recurs
}

// A replay goes back over what a watch has seen. Once it has a stop, its answers mean nothing.
type replay struct {
	*Watch
	ctx    context.Context //nolint:containedctx // it lasts for one call
	step   Walk
	pause  func()
	walker Walker
	stop   ant.Stop
}

// Settle works out the fate of an ant whose road is [Proved], given its world at birth. It takes the steps
// before the watch, and those of a cycle, with step. It calls pause now and then, when the watch can be stored.
func (t *Watch) Settle(ctx context.Context, start *ant.World, step Walk, pause func()) (Fate, ant.Stop) {
	t.keep(start, start.Cells().Shape().Extent(), true)
	p := &replay{Watch: t, ctx: ctx, step: step, pause: pause}
	f := p.reduce()
	p.at(t.Born + f.Stretch) // the worlds a stretch after the onset's are all near this one
	f.Onset = p.lastChange(t.Born, t.Road.From, f.Stretch)
	return f, p.stop
}

// reduce divides the road's period by every prime that it can.
func (p *replay) reduce() Fate {
	r := p.Road
	f := Fate{Period: r.Period, Drift: r.Drift, Stretch: r.Period}
	common := gcd(gcd(r.Period, r.Drift.X), gcd(r.Drift.Y, r.Drift.Z))
	for prime := int64(2); common > 1 && p.stop == ant.Done; prime++ {
		if prime*prime > common {
			prime = common
		}
		for divides := true; common%prime == 0; common /= prime {
			divides = divides && p.divide(&f, prime)
		}
	}
	return f
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// divide shortens the period by that factor, if what is left is one too.
func (p *replay) divide(f *Fate, factor int64) bool {
	from, period := p.Road.From, f.Period/factor
	a, b := p.at(from), p.at(from+period)
	if alikeIn(a, b, p.Road.Hull) {
		f.Stretch = period
	} else {
		// What is seen may repeat although the states do not.
		for left := f.Period - period; left > 0; left -= glimpse {
			if p.stop != ant.Done || p.compare(a, b, min(left, glimpse)) > 0 {
				return false
			}
		}
	}
	f.Period, f.Drift = period, grid.Point{X: f.Drift.X / factor, Y: f.Drift.Y / factor, Z: f.Drift.Z / factor}
	return true
}

// lastChange returns the clock reading after the last step, from one reading up to another, at which the
// ant sees something else than a period later. With none, it returns the first reading.
func (p *replay) lastChange(from, to, period int64) int64 {
	a, b := p.at(from), p.at(from+period)
	switch {
	case p.stop != ant.Done:
		return to
	case to-from <= tracedSteps:
		return from + p.compare(a, b, to-from)
	case p.compare(a.Clone(), b.Clone(), glimpse) == 0 && alikeIn(a, b, p.path(from, to)):
		return from
	}
	// A world that is kept already costs no steps.
	middle := from + (to-from)/2
	if first, last := p.legAt(from), p.legAt(to); last-first > 1 {
		middle = p.Legs[(first+last)/2].From
	}
	if change := p.lastChange(middle, to, period); change > middle {
		return change
	}
	return p.lastChange(from, middle, period)
}

// compare takes n steps in both worlds, and returns how many there are up to the last that looks different.
func (p *replay) compare(a, b *ant.World, n int64) (last int64) {
	ours, theirs, m := make([]uint32, n), make([]uint32, n), a.Machine()
	Tracer((*ant.World).Trace).fill(a, ours)
	Tracer((*ant.World).Trace).fill(b, theirs)
	if !a.Cells().Tidy() || !b.Cells().Tidy() {
		p.stop = ant.OutOfMemory
	} else if p.ctx.Err() != nil {
		p.stop = ant.Interrupted
	}
	for i, place := range slices.Backward(ours) {
		if place != theirs[i] && SymbolOf(m, place).Seen() != SymbolOf(m, theirs[i]).Seen() {
			return int64(i + 1)
		}
	}
	return 0
}

// path returns a box that holds the ant between two clock readings at which worlds are kept.
func (p *replay) path(from, to int64) grid.Box {
	if p.ForCycle() {
		return p.Road.Hull
	}
	for i := p.legAt(from); p.Legs[i].From < to && p.stop == ant.Done; i++ {
		if l := &p.Legs[i]; l.Loose {
			_, l.Hull = p.walk(p.past[i].Clone(), p.Legs[i+1].From, p.walker.Walk)
			l.Loose = p.stop != ant.Done
		}
	}
	return p.hull(from, to)
}

// at returns a world at a clock reading, and keeps a copy.
func (p *replay) at(clock int64) *ant.World {
	i := p.legAt(clock)
	w, walk := p.past[i].Clone(), p.walker.Walk
	if w.Steps() == clock {
		return w
	}
	if w.Steps() < p.Began || p.ForCycle() {
		walk = p.step
	}
	if known, _ := p.walk(w, clock, walk); p.stop == ant.Done {
		p.Legs[i].Loose = true
		p.keep(w, known, true)
		p.pause()
	}
	return w
}

// walk takes w to a clock reading. It forgets cells only when and where the watch did, which did not miss them.
func (p *replay) walk(w *ant.World, clock int64, walk Walk) (known, hull grid.Box) {
	known = w.Cells().Shape().Extent()
	for w.Steps() < clock && p.stop == ant.Done {
		until, forgets := clock, w.Steps() >= p.Resized && !p.ForCycle()
		strideEnd := w.Steps() + p.Stride - (w.Steps()-p.Resized)%p.Stride
		forgets = forgets && strideEnd <= clock
		if forgets {
			until = strideEnd
		}
		var touched grid.Box
		touched, p.stop = walk(p.ctx, w, until-w.Steps())
		hull = hull.Union(touched)
		if forgets && p.stop == ant.Done {
			known = p.narrowed(known, w)
			w.Cells().Crop(known)
		}
	}
	return known, hull
}
