package part

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/formic-lab/formic/shape/fem"
	"github.com/formic-lab/formic/shape/mesh"
)

// In gauges: how far round a point load or support stress is left out, and how near a peak is to what causes it.
const leftOut, nearby = 10, 3

var errUntouched = errors.New("it misses a support or a load")

// A stressed is a triangle of the part, with the von Mises stress at each corner in its worst case.
type stressed struct {
	corners [3]Point
	stress  [3]float64
}

// at returns the stress at p, and p's least share of any corner, which is negative outside.
func (t *stressed) at(p Point) (stress, least float64) {
	whole := mesh.Turn(t.corners[0], t.corners[1], t.corners[2])
	least = 1
	for k, s := range t.stress {
		share := mesh.Turn(p, t.corners[(k+1)%3], t.corners[(k+2)%3]) / whole
		stress += share * s
		least = min(least, share)
	}
	return stress, least
}

// A solver finds a part's figures on triangles that follow its outline.
type solver struct {
	*maker
	part   *Part
	mesh   *mesh.Mesh
	points []Zone // the supports and loads that are at a point
	sheet  *fem.Sheet
}

// solve fills in a part's figures. It solves, makes the triangles finer where high stress changes quickly,
// and solves again.
func (m *maker) solve(ctx context.Context, p *Part) (err error) {
	s := &solver{maker: m, part: p}
	if s.mesh, err = mesh.New(p.Loops); err != nil {
		return err
	}
	for _, support := range m.Supports {
		s.mark(support.Zone)
	}
	for _, load := range m.Loads {
		s.mark(load.Zone)
	}
	gauge, coarsest := m.Gauge(), math.Sqrt(p.Area)/12
	s.mesh.Refine(gauge/2, func(corners [3]Point) float64 {
		if slices.ContainsFunc(corners[:], func(c Point) bool { return anyWithin(s.points, c, gauge) }) {
			return 4 * gauge
		}
		return coarsest
	})
	for pass := 1; ; pass++ {
		if err := s.solveOnce(ctx); err != nil {
			return err
		}
		s.findPeak()
		if pass == 4 || !s.refinePeaks() {
			p.HasPoints = len(s.points) > 0
			p.peakAtPoint = anyWithin(s.points, p.PeakAt, (leftOut+nearby)*gauge)
			p.PeakAtSupport = slices.ContainsFunc(m.Supports, func(s Support) bool { return s.endsNear(p.PeakAt, nearby*gauge) })
			return nil
		}
	}
}

// mark puts corners on the rim of a support or a load, so that it acts just where it should.
func (s *solver) mark(z Zone) {
	if z.isPoint() {
		s.points = append(s.points, z)
	}
	spacing := min(s.cell, 8*s.Gauge())
	onEdge := z.High.X == 0 || z.High.Y == 0 || z.Low.X == s.Width || z.Low.Y == s.Height
	if z.isBox() && onEdge {
		spacing = math.Inf(1) // the outline runs along it already
	}
	last := -1
	for _, p := range z.rim(spacing) {
		corner := s.mesh.Add(p, s.Gauge())
		if z.isFlat() && min(last, corner) >= 0 {
			s.mesh.Keep(last, corner)
		}
		last = corner
	}
}

// touches reports whether a node is in a zone.
func (s *solver) touches(z Zone, node int) bool {
	return z.distance(s.sheet.Nodes[node]) <= max(s.Width, s.Height)*5e-6
}

func (s *solver) solveOnce(ctx context.Context) error {
	s.sheet = fem.NewSheet(s.mesh, s.problem.Poisson)
	for _, support := range s.Supports {
		if !s.hold(support) {
			return errUntouched
		}
	}
	forces := make([][]float64, len(s.problem.Cases))
	for c := range forces {
		forces[c] = make([]float64, len(s.sheet.Held))
	}
	for _, load := range s.Loads {
		shares := s.shares(load.Zone)
		total := floats.Sum(shares)
		if total == 0 {
			return errUntouched
		}
		for node, share := range shares {
			forces[load.Case][2*node] += load.Force.X * share / total
			forces[load.Case][2*node+1] += load.Force.Y * share / total
		}
	}
	displacements, err := s.sheet.Solve(ctx, forces)
	if err != nil {
		return err
	}
	p := s.part
	stiffness := cmp.Or(s.problem.Young, 1) * p.Thickness
	p.Compliance, p.PeakDeflection, p.stresses = 0, 0, make([]stressed, len(s.sheet.Elements))
	for c, u := range displacements {
		p.Compliance += cmp.Or(s.problem.Cases[c].Weight, 1) * floats.Dot(forces[c], u) / stiffness
		for node := range s.sheet.Nodes {
			p.PeakDeflection = max(p.PeakDeflection, math.Hypot(u[2*node], u[2*node+1])/stiffness)
		}
		for i, element := range s.sheet.Elements {
			t := &p.stresses[i]
			t.corners = s.sheet.Corners(element)
			for k, stress := range s.sheet.VonMises(element, u) {
				t.stress[k] = max(t.stress[k], stress/p.Thickness)
			}
		}
	}
	return nil
}

// hold fixes the nodes of a support, and reports whether it has any.
func (s *solver) hold(support Support) (found bool) {
	for _, element := range s.sheet.Elements {
		for _, node := range element {
			if s.touches(support.Zone, node) {
				found = true
				s.sheet.Held[2*node] = s.sheet.Held[2*node] || support.HoldX
				s.sheet.Held[2*node+1] = s.sheet.Held[2*node+1] || support.HoldY
			}
		}
	}
	return found
}

// shares returns how much of a load each node bears: by area, or failing that by length, or else at a point.
func (s *solver) shares(z Zone) []float64 {
	n := len(s.sheet.Nodes)
	byArea, byLength, atPoint := make([]float64, n), make([]float64, n), make([]float64, n)
	for _, element := range s.sheet.Elements {
		c := s.sheet.Corners(element)
		covered := !z.isFlat() && z.distance(c[0].Plus(c[1]).Plus(c[2]).Times(1./3)) < -z.Radius/100
		for k, from := range element[:3] {
			middle, to := element[3+k], element[(k+1)%3]
			if covered {
				byArea[middle] += mesh.Turn(c[0], c[1], c[2])
			}
			if !s.touches(z, from) {
				continue
			}
			atPoint[from] = 1
			if !z.isPoint() && s.touches(z, to) && s.touches(z, middle) {
				length := c[k].Distance(c[(k+1)%3])
				byLength[from] += length
				byLength[middle] += 4 * length
				byLength[to] += length
			}
		}
	}
	for _, shares := range [][]float64{byArea, byLength} {
		if floats.Sum(shares) > 0 {
			return shares
		}
	}
	return atPoint
}

// counts reports whether the stress at p may be the peak.
func (s *solver) counts(p Point) bool { return !anyWithin(s.points, p, leftOut*s.Gauge()) }

// findPeak averages the stress round the corners where it is highest, until none could beat the best.
func (s *solver) findPeak() {
	p := s.part
	highest := make([]float64, len(s.mesh.Points))
	triangles := make(map[[3]int]*stressed, len(p.stresses))
	for i, element := range s.sheet.Elements {
		triangles[[3]int(element[:3])] = &p.stresses[i]
		for k, node := range element[:3] {
			highest[node] = max(highest[node], p.stresses[i].stress[k])
		}
	}
	order := make([]int, len(highest))
	floats.Argsort(highest, order)
	p.PeakStress = 0
	for i, node := range slices.Backward(order) {
		if highest[i] <= 1.001*p.PeakStress {
			return
		}
		centre := s.mesh.Points[node]
		if !s.counts(centre) {
			continue
		}
		sum, count := 0.0, 0.0
		for k := range 64 {
			at := centre.Plus(Point{X: float64(k%8) - 3.5, Y: float64(k/8) - 3.5}.Times(s.Gauge() / 4))
			if corners, ok := s.mesh.Find(at); ok && at.Distance(centre) <= s.Gauge() {
				stress, _ := triangles[corners].at(at)
				sum += stress
				count++
			}
		}
		if count > 0 && sum/count > p.PeakStress {
			p.PeakStress, p.PeakAt = sum/count, centre
		}
	}
}

// refinePeaks makes the triangles finer where they may hide the peak, and reports whether there were any.
func (s *solver) refinePeaks() bool {
	peak := s.part.PeakStress
	sizes := map[Point]float64{}
	for _, t := range s.part.stresses {
		high, low := slices.Max(t.stress[:]), slices.Min(t.stress[:])
		if high < 0.6*peak || high-low < 0.08*peak {
			continue
		}
		hottest := t.corners[slices.Index(t.stress[:], high)]
		a, b, c := t.corners[0], t.corners[1], t.corners[2]
		longest := max(a.Distance(b), b.Distance(c), c.Distance(a))
		if s.counts(hottest) && longest > 1.5*s.Gauge() {
			sizes[hottest] = max(s.Gauge(), min(longest/4, cmp.Or(sizes[hottest], longest)))
		}
	}
	return len(sizes) > 0 && s.mesh.Refine(s.Gauge()/2, func(corners [3]Point) float64 {
		size := math.Inf(1)
		for _, c := range corners {
			size = min(size, cmp.Or(sizes[c], size))
		}
		return size
	})
}
