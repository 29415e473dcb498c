package shape

import (
	"context"
	"math"
)

// newSIMP returns the optimality-criteria update of Andreassen and others
// (2011), which moves d's densities and returns the largest change.
func newSIMP(ctx context.Context, d *design, o Options, material float64) func() float64 {
	const move = 0.2
	near, n := newNeighbours(ctx, d.Problem, o), len(d.density)
	x := append([]float64(nil), d.density...) // before the density filter
	cost, gain, scratch := make([]float64, n), make([]float64, n), make([]float64, n)
	for _, i := range d.free {
		cost[i], scratch[i] = 1, 1/near.total[i]
	}
	if o.Filter == Density {
		near.sum(cost, scratch)
		for i := range x {
			if d.region(i) == Solid {
				material -= cost[i] // what the filter spreads from it
			}
		}
	}
	return func() (change float64) {
		for i, density := range d.density {
			scratch[i] = 3 * density * density * d.energy[i]
			switch {
			case o.Filter != Density:
				scratch[i] *= density
			case d.region(i) == Free:
				scratch[i] /= near.total[i]
			default:
				scratch[i] = 0
			}
		}
		near.sum(gain, scratch)
		for _, i := range d.free {
			if o.Filter != Density {
				gain[i] /= near.total[i] * max(1e-3, x[i])
			}
			gain[i] = x[i] * math.Sqrt(gain[i]/cost[i])
		}
		next := func(i int, scale float64) float64 {
			return clamp(clamp(gain[i]*scale, x[i]-move, x[i]+move), 0, 1)
		}
		scale := multiplier(func(scale float64) bool {
			used := 0.0
			for _, i := range d.free {
				used += cost[i] * next(i, scale)
			}
			return used > material
		})
		for _, i := range d.free {
			to := next(i, scale)
			change, x[i], d.density[i] = max(change, math.Abs(to-x[i])), to, to
		}
		if o.Filter == Density {
			near.sum(scratch, x)
			for _, i := range d.free {
				d.density[i] = min(1, scratch[i]/near.total[i])
			}
		}
		return change
	}
}

// multiplier returns 1/√λ for the Lagrange multiplier λ of the volume. It
// bisects as coarsely as the published program, so as to reach its very figures.
func multiplier(tooMuch func(scale float64) bool) (scale float64) {
	low, high := 0.0, 1e9
	for high < 1e90 && tooMuch(1/math.Sqrt(high)) {
		high *= 1e9
	}
	for high-low > 1e-3*(low+high) && high > 1e-90 {
		middle := (low + high) / 2
		if scale = 1 / math.Sqrt(middle); tooMuch(scale) {
			low = middle
		} else {
			high = middle
		}
	}
	return scale
}
