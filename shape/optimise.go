package shape

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/formic-lab/formic/shape/fem"
)

const (
	voidModulus = 1e-9
	settled     = 0.01 // a run has converged when no density changes by more

	// Shares of the energy that a solve may leave as error: on the way, and in the figures reported.
	roughly, exactly = 1e-6, 1e-11
)

// A design is densities under analysis. It works with a unit modulus and
// forces of about 1, so that the choice of units cannot change the shape.
type design struct {
	*Problem
	plate          *fem.Plate
	states         []*fem.State
	force, stretch float64 // the real force and displacement that 1 stands for
	density        []float64
	moduli         []float64
	energy         []float64 // of each cell, were it solid, over all cases
	free           []int
	cells, solid   float64 // how many are not empty, and how many must be solid
}

func newDesign(p *Problem) *design {
	n := p.Width * p.Height
	d := &design{Problem: p, force: p.largestForce(), density: make([]float64, n), moduli: make([]float64, n), energy: make([]float64, n)}
	d.stretch = d.force / (cmp.Or(p.Young, 1) * cmp.Or(p.Thickness, 1))
	var holds []fem.Hold
	for _, s := range p.Supports {
		holds = append(holds, fem.Hold{X: s.X, Y: s.Y, InX: s.HoldX, InY: s.HoldY})
	}
	d.plate = fem.New(p.Width, p.Height, p.Poisson, holds)
	for _, c := range p.Cases {
		var forces []fem.Force
		for _, l := range c.Loads {
			forces = append(forces, fem.Force{X: l.X, Y: l.Y, FX: l.FX / d.force, FY: l.FY / d.force})
		}
		d.states = append(d.states, d.plate.Load(forces))
	}
	for i := range n {
		if r := p.region(i); r == Free {
			d.free = append(d.free, i)
		} else if r == Solid {
			d.density[i] = 1
			d.solid++
		}
	}
	d.cells = d.solid + float64(len(d.free))
	return d
}

// analyse solves every case for the present densities, and returns the compliance.
func (d *design) analyse(ctx context.Context, tolerance float64) (compliance float64, err error) {
	for i, x := range d.density {
		d.moduli[i] = voidModulus + x*x*x*(1-voidModulus)
	}
	d.plate.SetModuli(d.moduli)
	clear(d.energy)
	for c, s := range d.states {
		if err := s.Solve(ctx, tolerance); err != nil {
			return 0, err
		}
		weight := cmp.Or(d.Cases[c].Weight, 1)
		compliance += weight * s.Compliance
		for y := range d.Height {
			for x := range d.Width {
				d.energy[y*d.Width+x] += weight * s.Energy(x, y)
			}
		}
	}
	return compliance * d.force * d.stretch, nil
}

// finish analyses r's densities, and fills in its figures.
func (d *design) finish(ctx context.Context, r *Result, tolerance float64) (err error) {
	copy(d.density, r.Density)
	if r.Compliance, err = d.analyse(ctx, tolerance); err != nil {
		return err
	}
	r.Volume = floats.Sum(r.Density) / d.cells
	d.measure(r)
	return nil
}

// measure fills in the stresses and the deflection of r, which was the last to be analysed.
func (d *design) measure(r *Result) {
	r.Stress, r.PeakDeflection = make([]float64, len(r.Density)), 0
	unit := d.force / (cmp.Or(d.CellSize, 1) * cmp.Or(d.Thickness, 1))
	// The void between members moves freely, so only material counts as deflected.
	material := min(0.5, floats.Max(r.Density)/2)
	for _, s := range d.states {
		for i, density := range r.Density {
			x, y := i%d.Width, i/d.Width
			r.Stress[i] = max(r.Stress[i], unit*fem.VonMises(s.Stress(x, y)))
			for corner := 0; corner < 4 && density >= material; corner++ {
				r.PeakDeflection = max(r.PeakDeflection, d.stretch*math.Hypot(s.Displacement(x+corner%2, y+corner/2)))
			}
		}
	}
	r.PeakStress = floats.Max(r.Stress)
}

// Analyse returns the figures of the given densities, one for each cell.
func Analyse(ctx context.Context, p *Problem, density []float64) (*Result, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	if len(density) != p.Width*p.Height || floats.HasNaN(density) || floats.Min(density) < 0 || floats.Max(density) > 1 {
		return nil, fmt.Errorf("a design needs %d densities from 0 to 1", p.Width*p.Height)
	}
	r := &Result{Width: p.Width, Height: p.Height, Density: density}
	if err := newDesign(p).finish(ctx, r, exactly); err != nil {
		return nil, err
	}
	return r, nil
}

// Optimise finds a stiff design of the given volume. If ctx or o.Each ends the
// run after an iteration, it returns the last design as well as the error.
func Optimise(ctx context.Context, p *Problem, o Options) (*Result, error) {
	if err := cmp.Or(o.Check(), p.Check()); err != nil {
		return nil, err
	}
	d, volume := newDesign(p), cmp.Or(o.Volume, 0.5)
	material := volume*d.cells - d.solid
	if material <= 0 && volume < 1 {
		return nil, fmt.Errorf("the solid regions alone fill %.3g of the domain: give a larger volume than that", d.solid/d.cells)
	}
	for _, i := range d.free {
		d.density[i] = material / float64(len(d.free))
	}
	rule, limit := newAutomaton, 200
	if o.Method == SIMP {
		rule, limit = newSIMP, 500
	}
	// Sparse material moves by small steps, which must not pass for rest.
	rest := settled
	if material > 0 && len(d.free) > 0 {
		rest = min(rest, material/float64(len(d.free))/10)
	}
	update, analysed := rule(ctx, d, o, material), make([]float64, len(d.density))
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := &Result{Width: p.Width, Height: p.Height, Density: make([]float64, len(d.density))}
	var stop error
	for stop == nil && !r.Converged && r.Iterations < cmp.Or(o.Iterations, limit) {
		var compliance float64
		if compliance, stop = d.analyse(ctx, roughly); stop != nil {
			break
		}
		copy(analysed, d.density)
		change := update()
		if stop = ctx.Err(); stop != nil {
			break // the update is unfinished
		}
		copy(r.Density, analysed)
		r.Iterations++
		r.Compliance, r.Volume, r.Converged = compliance, floats.Sum(r.Density)/d.cells, change <= rest
		r.History = append(r.History, Step{compliance, r.Volume, change})
		if o.EachStress {
			d.measure(r)
		}
		if o.Each != nil {
			stop = o.Each(r)
		}
	}
	if r.Iterations == 0 {
		return nil, stop
	}
	tolerance := exactly
	if stop != nil {
		tolerance = roughly // someone is waiting
	}
	if err := d.finish(context.WithoutCancel(ctx), r, tolerance); err != nil {
		return nil, err
	}
	r.History[r.Iterations-1].Compliance = r.Compliance
	return r, stop
}

// balance returns the level, between low and high, at which the falling function used equals material.
func balance(low, high, material float64, used func(level float64) float64) float64 {
	for range 40 {
		middle := (low + high) / 2
		if excess := used(middle) - material; math.Abs(excess) < 1e-8*material {
			return middle
		} else if excess > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// clamp is min and max without their slow care for NaN.
func clamp(v, low, high float64) float64 {
	if v < low {
		return low
	} else if v > high {
		return high
	}
	return v
}
