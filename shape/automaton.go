package shape

import (
	"context"
	"math"
)

const (
	youth   = 35  // iterations before the whole lattice starts to cool
	cooling = 0.9 // what each later iteration leaves of every cell's pace
	caution = 0.8 // what turning back leaves of a cell's pace
	mended  = 0.6 // the least density of a cell that fills a corner joint
)

// An automaton is the local rule. As in bone, a cell grows if the mean strain
// energy of its neighbourhood is above a set point, and wastes away if it is
// below. The set point is all that cells share: it is chosen to hold the volume.
//
// Boundaries would creep for ever at little gain, so a cell that turns back
// slows down, and in the end all do: the design is annealed.
type automaton struct {
	*design
	near             *neighbours
	material, gain   float64
	age, reach       int
	own, felt        []float64
	pace, last, base []float64 // each cell's speed, latest move and least density
}

// newAutomaton returns a step, which moves d's densities and returns the largest change.
func newAutomaton(ctx context.Context, d *design, o Options, material float64) func() float64 {
	field := func() []float64 { return make([]float64, len(d.density)) }
	a := &automaton{design: d, near: newNeighbours(ctx, d.Problem, o), material: material, reach: int(math.Ceil((o.MinMember - 1) / 2)),
		own: field(), felt: field(), pace: field(), last: field(), base: field()}
	for _, i := range d.free {
		a.pace[i] = 1
	}
	// Thin material takes small steps, or the first would cut it through.
	a.gain = min(0.25, material/float64(max(1, len(d.free)))/2)
	return a.step
}

func (a *automaton) next(i int, setPoint float64) float64 {
	return clamp(a.density[i]+a.pace[i]*a.gain*clamp(a.felt[i]-setPoint, -1.2, 1.2), a.base[i], 1)
}

func (a *automaton) step() (change float64) {
	if a.age++; a.age > youth {
		for _, i := range a.free {
			a.pace[i] *= cooling
		}
		a.mend()
	}
	for i, x := range a.density {
		a.own[i] = x * x * x * a.energy[i]
	}
	a.near.sum(a.felt, a.own)
	for _, i := range a.free {
		a.felt[i] = math.Log(a.felt[i]/a.near.total[i] + 1e-80)
	}
	if a.reach > 0 {
		a.widen()
	}
	setPoint := balance(-200, 200, a.material, func(level float64) (used float64) {
		for _, i := range a.free {
			used += a.next(i, level)
		}
		return used
	})
	for _, i := range a.free {
		to := a.next(i, setPoint)
		move := to - a.density[i]
		if move*a.last[i] < 0 {
			a.pace[i] *= caution
		}
		if move != 0 {
			a.last[i] = move
		}
		a.density[i], change = to, max(change, math.Abs(move))
	}
	return change
}

// mend fills a cell beside any two that touch only at a corner: the elements
// find such a joint stiff, but nobody could make it.
func (a *automaton) mend() {
	x, w := a.density, a.Width
	for i := range len(x) - w - 1 {
		full := x[i] >= 0.5
		if i%w == w-1 || (x[i+w+1] >= 0.5) != full || (x[i+1] >= 0.5) == full || (x[i+w] >= 0.5) == full {
			continue
		}
		gap, other := i, i+w+1
		if full {
			gap, other = i+1, i+w
		}
		if a.region(gap) != Free || a.region(other) == Free && x[other] > x[gap] {
			gap = other
		}
		if a.region(gap) == Free {
			a.base[gap] = mended
		}
	}
}

// widen lets each cell feel the most that any cell within reach feels. Whatever
// the set point, the cells above it then form whole discs, and so thick members.
func (a *automaton) widen() {
	for i, v := range a.felt {
		if a.own[i] = v; a.region(i) != Free {
			a.own[i] = math.Inf(-1)
		}
	}
	for dy := -a.reach; dy <= a.reach && a.near.ctx.Err() == nil; dy++ {
		half := int(math.Sqrt(float64(a.reach*(a.reach+1) - dy*dy)))
		for y := max(0, -dy); y < min(a.Height, a.Height-dy); y++ {
			from, to := a.own[(y+dy)*a.Width:][:a.Width], a.felt[y*a.Width:][:a.Width]
			for x := range to {
				for _, v := range from[max(0, x-half):min(a.Width, x+half+1)] {
					if v > to[x] {
						to[x] = v
					}
				}
			}
		}
	}
}
