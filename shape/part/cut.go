package part

import (
	"cmp"
	"context"
	"slices"

	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/mesh"
)

// The outline may be moved between these levels of the field, to use just the volume that is allowed.
const lowestLevel, highestLevel = 0.34, 0.66

// memberSlack is the share of the least width that a neck must measure.
const memberSlack = 0.97

// cut makes the part that a field outlines, with members at least so wide, and solves it.
func (m *maker) cut(ctx context.Context, f *Field, solids []Zone, member float64) (*Part, error) {
	p := &Part{Thickness: cmp.Or(m.problem.Thickness, 1)}
	for round := 0; ; round++ {
		l, err := newLattice(m.Width, m.Height, solids, m.Empty, f)
		if err != nil {
			return nil, err
		}
		if p.Loops, err = m.outline(ctx, l); err != nil {
			return nil, err
		}
		necks, err := m.necks(l, p.Loops)
		if err != nil {
			return nil, err
		}
		low, high := mesh.Bounds(p.Loops)
		p.Width, p.Height, p.Area = high.X-low.X, high.Y-low.Y, mesh.Area(p.Loops...)
		p.Thinnest = min(p.Width, p.Height)
		p.thinnestGrown = p.Thinnest
		for _, n := range necks {
			p.Thinnest = min(p.Thinnest, n.width())
			if n.grown {
				p.thinnestGrown = min(p.thinnestGrown, n.width())
			}
		}
		if p.thinnestGrown >= max(0.7*f.Cell, memberSlack*member) {
			break
		}
		if member == 0 || round == 3 {
			return nil, errThin
		}
		widen(f, necks, member)
	}
	if err := m.solve(ctx, p); err != nil {
		return nil, err
	}
	p.Mass = m.Density * p.Area * p.Thickness / 1000
	if p.PeakStress > 0 {
		p.SafetyFactor = m.Strength / p.PeakStress
	}
	return p, nil
}

// extended lets the free cells' densities run on into the others, so that members meet the zones'
// true edges and not those of their cells.
func extended(f *Field, regions []shape.Region) *Field {
	out := *f
	out.Values = slices.Clone(f.Values)
	known := make([]bool, len(regions))
	for i, region := range regions {
		known[i] = region == shape.Free
	}
	for range 2 {
		before := slices.Clone(known)
		for i := range regions {
			if before[i] {
				continue
			}
			for _, j := range f.beside(make([]int, 0, 4), i) {
				if before[j] && (!known[i] || out.Values[j] > out.Values[i]) {
					out.Values[i], known[i] = out.Values[j], true
				}
			}
		}
	}
	return &out
}

// outline returns one piece with as much area as is allowed.
func (m *maker) outline(ctx context.Context, l *lattice) ([][]Point, error) {
	var best [][]Point
	low, high := lowestLevel, highestLevel
	reason := errHeavy
	for range 8 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		level := (low + high) / 2
		filled := l.filled(level)
		if !l.keepOnePiece(filled) {
			high, reason = level, errLoose
			continue
		}
		loops := l.trace(filled, level)
		area := mesh.Area(loops...)
		if area > m.allowed*(1+1e-9) {
			low = level
			continue
		}
		best, high = loops, level
		if area > 0.997*m.allowed {
			break
		}
	}
	if best == nil {
		return nil, reason
	}
	return best, nil
}

// hasStubs reports whether a part has the remains of broken members: material that bears nothing, and is in no zone.
func (m *maker) hasStubs(p *Part) bool {
	area := func(t stressed) float64 { return mesh.Area(t.corners[:]) }
	solids := m.solids(m.cell, m.options.Member)
	mean, idle := 0.0, 0.0
	for _, t := range p.stresses {
		mean += area(t) * slices.Max(t.stress[:]) / p.Area
	}
	for _, t := range p.stresses {
		inSupport := func(s Support) bool { return s.distance(t.corners[0]) < 2*m.cell }
		inZone := anyWithin(solids, t.corners[0], 2*m.cell) || slices.ContainsFunc(m.Supports, inSupport)
		if slices.Max(t.stress[:]) < mean/100 && !inZone {
			idle += area(t)
		}
	}
	return idle > max(m.cell*m.cell, p.Area/1000)
}
