package shape

import (
	"context"
	"fmt"
	"math"
)

// A Sharpening says how to turn densities into solid and void.
type Sharpening struct {
	Start    []float64 // a density for each cell
	Material float64   // how many of the free cells to fill
	// Member is the least width of a member in cells, also along the domain's edge. With 0 it is about two.
	Member float64
}

// sharpness is the steepness of the step from void to solid in each stage, and stageLength its iterations.
var sharpness = [...]float64{2, 4, 8, 16}

const stageLength = 14

// A projection is a smooth step from 0 to 1 at a level.
type projection struct{ level, steepness, foot, height float64 }

func newProjection(level, steepness float64) projection {
	foot := math.Tanh(steepness * level)
	return projection{level, steepness, foot, foot + math.Tanh(steepness*(1-level))}
}

func (p projection) of(x float64) (value, slope float64) {
	t := math.Tanh(p.steepness * (x - p.level))
	return (p.foot + t) / p.height, p.steepness * (1 - t*t) / p.height
}

// Sharpen returns a smooth field whose half-way contour is a stiff design with no grey or hairline
// members, and that design's compliance.
//
// It is the robust form of SIMP (Wang, Lazarov and Sigmund, 2011). The densities are blurred and then
// cut at three levels. The thinnest cut is the one that bears the load, so a member is of no use
// unless it survives being pared down; the fattest cut is the one that is paid for.
func Sharpen(ctx context.Context, p *Problem, s Sharpening) (field []float64, compliance float64, err error) {
	if err := p.Check(); err != nil {
		return nil, 0, err
	}
	if len(s.Start) != p.Width*p.Height || !(s.Material > 0) || !between(s.Member, 0, MaxRadius) {
		return nil, 0, fmt.Errorf("give a density for each cell, some material, and members of up to %d cells", MaxRadius)
	}
	r := newSharpener(ctx, p, s)
	for _, steepness := range sharpness {
		for range stageLength {
			if err := r.step(ctx, steepness); err != nil {
				return nil, 0, err
			}
		}
	}
	r.blur()
	r.cut(newProjection(0.5, 64))
	if compliance, err = r.analyse(ctx, roughly); err != nil {
		return nil, 0, err
	}
	r.cut(newProjection(0.5, 2))
	return r.density, compliance, nil
}

type sharpener struct {
	*design
	near                     *neighbours
	material, paring         float64
	x, blurred, weight       []float64
	gain, cost, worth, price []float64 // of the blurred densities, and of x
}

func newSharpener(ctx context.Context, p *Problem, s Sharpening) *sharpener {
	field := func() []float64 { return make([]float64, len(s.Start)) }
	r := &sharpener{design: newDesign(p), material: s.Material, paring: 0.12}
	r.x, r.blurred, r.weight = field(), field(), field()
	r.gain, r.cost, r.worth, r.price = field(), field(), field(), field()
	radius := 2.6
	if s.Member > 0 {
		r.paring = 0.2
		radius = max(radius, s.Member*1.1)
	}
	r.near = newNeighbours(ctx, p, Options{Radius: radius})
	copy(r.x, r.density)
	mean := min(1, s.Material/float64(max(1, len(r.free))))
	for _, i := range r.free {
		// Some material everywhere lets a broken member grow back.
		r.x[i] = 0.7*s.Start[i] + 0.3*mean
		r.weight[i] = r.near.total[i]
	}
	if s.Member > 0 {
		r.countOutsideAsVoid()
	}
	return r
}

// countOutsideAsVoid stops a member along an edge from passing for one twice as wide. What lies
// beyond a support or a solid cell does not count, since members must reach them.
func (r *sharpener) countOutsideAsVoid() {
	nearSolid := make([]float64, len(r.x))
	r.near.sum(nearSolid, r.density)
	held := make([]bool, len(r.x))
	for _, s := range r.Supports {
		for _, i := range r.CellsAt(s.X, s.Y) {
			held[i] = true
		}
	}
	for _, i := range r.free {
		for _, t := range r.near.taps {
			x, y := i%r.Width+t.dx, i/r.Width+t.dy
			nearestX, nearestY := min(max(x, 0), r.Width-1), min(max(y, 0), r.Height-1)
			j := nearestY*r.Width + nearestX
			outside := x != nearestX || y != nearestY
			if r.region(j) == Empty && nearSolid[j] == 0 || outside && r.region(j) == Free && !held[j] {
				r.weight[i] += t.weight
			}
		}
	}
}

func (r *sharpener) blur() {
	r.near.sum(r.blurred, r.x)
	for _, i := range r.free {
		r.blurred[i] /= r.weight[i]
	}
}

// cut sets the densities, and returns the sum of the free ones.
func (r *sharpener) cut(p projection) (sum float64) {
	for _, i := range r.free {
		r.density[i], _ = p.of(r.blurred[i])
		sum += r.density[i]
	}
	return sum
}

func (r *sharpener) step(ctx context.Context, steepness float64) error {
	r.blur()
	used := r.cut(newProjection(0.5, steepness))
	thin, fat := newProjection(0.5+r.paring, steepness), newProjection(0.5-r.paring, steepness)
	r.cut(thin)
	if _, err := r.analyse(ctx, 1e-4); err != nil {
		return err
	}
	paid := 0.0
	for _, i := range r.free {
		_, slope := thin.of(r.blurred[i])
		r.gain[i] = r.density[i] * r.density[i] * r.energy[i] * slope / r.weight[i]
		value, slope := fat.of(r.blurred[i])
		r.cost[i] = slope / r.weight[i]
		paid += value
	}
	r.near.sum(r.worth, r.gain)
	r.near.sum(r.price, r.cost)
	budget := paid * (r.material/used - 1)
	for _, i := range r.free {
		budget += r.price[i] * r.x[i]
		r.worth[i] = max(r.x[i], 0.01) * math.Sqrt(r.worth[i]/r.price[i])
	}
	move := min(0.2, 1/steepness)
	next := func(i int, scale float64) float64 {
		return clamp(clamp(r.worth[i]*scale, r.x[i]-move, r.x[i]+move), 0, 1)
	}
	scale := multiplier(func(scale float64) bool {
		spent := 0.0
		for _, i := range r.free {
			spent += r.price[i] * next(i, scale)
		}
		return spent > budget
	})
	for _, i := range r.free {
		r.x[i] = next(i, scale)
	}
	return ctx.Err()
}
