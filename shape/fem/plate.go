// Package fem solves plane stress: on a [Plate] of unit squares, each with its own modulus,
// and on a [Sheet] of triangles that follow an outline.
//
// A plate's solver is conjugate gradients with a matrix-free product, started from
// the last answer and preconditioned by a multigrid cycle. Coarse lattices take
// their stiffness from fine ones (Galerkin), so they know where the holes are.
// It runs on one core, and so gives one answer.
package fem

import (
	"context"
	"errors"
	"math"
)

type vec struct{ x, y float64 }

func (v *vec) add(x, y float64) { v.x += x; v.y += y }

// A Hold fixes a node in x, in y or in both.
type Hold struct {
	X, Y     int
	InX, InY bool
}

// A Force acts on a node.
type Force struct {
	X, Y   int
	FX, FY float64
}

// A Plate is a lattice with its supports. The caller sees to it that nodes lie
// on the plate and that the supports stop it from sliding and turning.
type Plate struct {
	w, h     int
	material material
	ke       [8][8]float64
	holds    []Hold
	moduli   []float64
	levels   []*level
	coarsest *band
	d, q     []vec
}

// New returns a plate of w×h cells with Poisson's ratio nu. Call SetModuli before Solve.
func New(w, h int, nu float64, holds []Hold) *Plate {
	return newPlate(w, h, nu, holds, max(2e7, 400*float64(w*h)))
}

// newPlate coarsens until factorising costs no more than budget.
func newPlate(w, h int, nu float64, holds []Hold, budget float64) *Plate {
	p := &Plate{w: w, h: h, material: newMaterial(nu), ke: stiffness(nu), holds: holds, moduli: make([]float64, w*h)}
	for {
		p.levels = append(p.levels, newLevel(w, h))
		if width := float64(2*min(w, h) + 5); float64(2*(w+1)*(h+1))*width*width <= budget || max(w, h) == 1 {
			break
		}
		w, h = (w+1)/2, (h+1)/2
	}
	p.coarsest = newBand(p.levels[len(p.levels)-1])
	p.d, p.q = make([]vec, len(p.levels[0].x)), make([]vec, len(p.levels[0].x))
	return p
}

// SetModuli gives each cell, row by row, its positive modulus.
func (p *Plate) SetModuli(moduli []float64) {
	copy(p.moduli, moduli)
	p.assemble()
	for i, l := range p.levels[:len(p.levels)-1] {
		l.invertDiagonal()
		l.coarsen(p.levels[i+1])
	}
	p.coarsest.factorise()
}

// release zeroes what the supports hold.
func (p *Plate) release(v []vec) {
	for _, h := range p.holds {
		n := &v[p.levels[0].at(h.X, h.Y)]
		if h.InX {
			n.x = 0
		}
		if h.InY {
			n.y = 0
		}
	}
}

// A State is a plate's displacements under one set of forces.
type State struct {
	Compliance float64 // force × displacement
	Steps      int     // of conjugate gradients, in the last Solve
	plate      *Plate
	forces     []Force
	u          []vec
}

// Load returns a state at rest, ready to be solved.
func (p *Plate) Load(forces []Force) *State {
	return &State{plate: p, forces: forces, u: make([]vec, len(p.d))}
}

// ErrUnstable reports equations that could not be solved.
var ErrUnstable = errors.New("the structure is too flimsy to analyse: give it more volume or more supports")

const maxSteps = 2000

// Solve finds the displacements, until the energy of the error is about tolerance times the whole.
func (s *State) Solve(ctx context.Context, tolerance float64) error {
	p, fine := s.plate, s.plate.levels[0]
	r, z := fine.b, fine.x
	p.multiply(r, s.u)
	for i, v := range r {
		r[i] = vec{-v.x, -v.y}
	}
	for _, f := range s.forces {
		r[fine.at(f.X, f.Y)].add(f.FX, f.FY)
	}
	p.release(r)
	clear(p.d)
	last := 1.0
	for s.Steps = 0; s.Steps < maxSteps; s.Steps++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		p.cycle(0)
		rz, work := dot(r, z), 0.0
		for _, f := range s.forces {
			u := s.u[fine.at(f.X, f.Y)]
			work += f.FX*u.x + f.FY*u.y
		}
		if math.IsNaN(rz) {
			break
		}
		if math.Abs(rz) <= tolerance*work {
			s.Compliance = work + dot(r, s.u) // the second term cancels the first-order error
			return nil
		}
		beta := rz / last
		for i, d := range p.d {
			p.d[i] = vec{z[i].x + beta*d.x, z[i].y + beta*d.y}
		}
		p.multiply(p.q, p.d)
		alpha := rz / dot(p.d, p.q)
		for i, d := range p.d {
			s.u[i].add(alpha*d.x, alpha*d.y)
			r[i].add(-alpha*p.q[i].x, -alpha*p.q[i].y)
		}
		last = rz
	}
	return ErrUnstable
}

func dot(a, b []vec) float64 {
	var x, y float64
	for i, v := range a {
		x += v.x * b[i].x
		y += v.y * b[i].y
	}
	return x + y
}

// Displacement returns how far the node (x, y) has moved.
func (s *State) Displacement(x, y int) (dx, dy float64) {
	u := s.u[s.plate.levels[0].at(x, y)]
	return u.x, u.y
}

// Energy returns twice the strain energy that the cell (x, y) would hold at unit modulus.
func (s *State) Energy(x, y int) float64 {
	l, m := s.plate.levels[0], s.plate.material
	ex, ey, shear, bx, by := modes(s.u, l.at(x, y), l.stride)
	return m.direct*(ex*ex+ey*ey) + 2*m.cross*ex*ey + m.shear*shear*shear + m.bend*(bx*bx+by*by)
}

// Stress returns the stresses at the centre of the cell (x, y).
func (s *State) Stress(x, y int) (xx, yy, xy float64) {
	l, m, e := s.plate.levels[0], s.plate.material, s.plate.moduli[y*s.plate.w+x]
	ex, ey, shear, _, _ := modes(s.u, l.at(x, y), l.stride)
	return e * (m.direct*ex + m.cross*ey), e * (m.cross*ex + m.direct*ey), e * m.shear * shear
}
