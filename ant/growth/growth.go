// Package growth names the regular growth of a lone ant on the plane, by a law that is
// fitted to an early part of its run and predicts a later part exactly. A law is an
// observation, and no proof that it lasts.
//
// Each step that takes the ant further to one side than ever is a mark. In regular
// growth the ant works in rounds, each with as many marks, so the step, the place and the
// population at one mark a round are simple sequences: polynomials, or for a counter a
// recurrence. A few rounds fix those, and they then say where the ant is at the far end
// of the run, so little of it has to be watched.
package growth

import (
	"context"
	"math"
	"math/bits"

	"github.com/formic-lab/formic/ant"
)

// The most steps that are watched for a law: in rounds that multiply, and in any.
const (
	mostForSlow = 1 << 26
	mostForAny  = 1 << 34
)

// Name returns the kind of growth from where the watch began to end, which is the same
// world later on and is left as it is. There is a law unless the kind is [Irregular].
//
// It watches on only if end shows signs of a law that the steps so far have not given.
// If ctx ends before it can tell, the kind is "".
func (w *Watch) Name(ctx context.Context, end *ant.World) (Kind, *Law) {
	f := w.find(ctx, end)
	switch {
	case f != nil:
		return w.kind(f, end), f.law(end.Lattice())
	case ctx.Err() != nil:
		return "", nil
	}
	return Irregular, nil
}

func (w *Watch) find(ctx context.Context, end *ant.World) *fit {
	opening, steps := w.steps(), end.Steps()-w.began
	var limit int64
	for asked := false; ; {
		if f := w.lawAt(ctx, end); f != nil {
			return f
		}
		// Signs of rounds are followed up, as far as they are worth.
		if w.seemingDegree(1) >= 2 {
			limit = max(limit, min(w.steps()+1, steps/2, mostForSlow))
		} else if w.advancing() {
			limit = max(limit, min(4*opening, steps/16))
		}
		if w.steps() >= limit && w.steps() < steps/2 && !asked {
			limit, asked = w.worthWatching(ctx, end), true
		}
		if w.steps() >= limit || !w.Until(ctx, min(w.steps()/2*3+2, max(limit, steps/2))) {
			return nil
		}
	}
}

// advancing reports whether some side's last marks are evenly spaced, whatever their steps.
func (w *Watch) advancing() bool {
	for _, marks := range w.marks {
		for stride := 2; stride <= mostSlowStride && 3*stride < len(marks); stride++ {
			if advancesEvenly(marks, stride) {
				return true
			}
		}
	}
	return false
}

// lawAt returns a law of the marks so far that has held for the later half of the run.
func (w *Watch) lawAt(ctx context.Context, end *ant.World) *fit {
	holds := func(f *fit) bool {
		return f != nil && f.onset()-w.began <= (end.Steps()-w.began)/2 && w.holds(ctx, f, end)
	}
	for _, f := range w.fits() {
		if holds(f) {
			return f
		}
	}
	if f := w.burstFit(); holds(f) {
		return f
	}
	return nil
}

// worthWatching returns how many steps of the run may be needed to find its law.
func (w *Watch) worthWatching(ctx context.Context, end *ant.World) int64 {
	const digitCells = 20 // the most that a counter gains as the steps double
	steps := end.Steps() - w.began
	doublings := int64(bits.Len64(uint64(steps / max(w.steps(), 1))))
	ahead := NewWatch(end)
	ahead.Trace = w.Trace
	defer ahead.Release()
	if gain := ahead.population - w.population; max(gain, -gain) <= digitCells*doublings {
		return min(steps/8, mostForSlow)
	}
	switch degree, steady := ahead.lookAhead(ctx, steps); {
	case degree >= 2:
		return min(steps/8*5, mostForAny)
	case steady: // in a burst, in long rounds, or on a highway that is not yet proved
		return min(steps/2, mostForSlow)
	}
	return 0
}

// lookAhead watches a few rounds past the end of a run of so many steps. Rounds take about
// the square root of those, so growth is not steady once several times that pass without a
// mark. The degree is that of a polynomial which the marks' steps seem to follow, or 0.
func (w *Watch) lookAhead(ctx context.Context, steps int64) (degree int, steady bool) {
	root := int64(math.Sqrt(float64(steps)))
	wait := min(max(steps/256, 8*root), 256*root, mostForSlow)
	for degree == 0 && w.steps() < min(steps/4, 32*wait) {
		if before := w.box; !w.Until(ctx, w.steps()+wait) || w.box == before {
			return 0, false
		}
		degree = w.seemingDegree(2)
	}
	return degree, true
}

// seemingDegree returns that of a polynomial which a side's steps have followed for a quarter
// of the watch, with so many terms to spare, or 0. That is less than a law asks.
func (w *Watch) seemingDegree(spare int) (degree int) {
	for _, marks := range w.marks {
		for stride := 1; stride <= mostStride && 3*stride < len(marks); stride++ {
			if !advancesEvenly(marks, stride) {
				continue
			}
			s, ok := fitPolynomial(column(marks, stride, stepOf), spare)
			if ok && s.last()-max(s.terms[0], w.began+w.steps()/2) > w.steps()/4 {
				degree = max(degree, s.degree())
				break
			}
		}
	}
	return degree
}
