package part

import (
	"context"
	"math"

	"github.com/formic-lab/formic/shape/mesh"
)

// A part has a weak spot if its peak stress is so many times its mean, and no support or load is the cause.
const weakSpot = 10

// relieve returns a part, or a regrown one if it has a weak spot and that is far stronger. A faint strut
// that the outline misses may cost little stiffness, yet leave a load hanging on a thin member.
func (m *maker) relieve(ctx context.Context, p *Part) *Part {
	if p.PeakAtSupport || p.peakAtPoint || p.PeakStress < weakSpot*p.meanStress() {
		return p
	}
	for _, a := range m.attempts() {
		other, _, err := m.regrow(ctx, a)
		if err != nil {
			continue
		}
		if 1.5*other.PeakStress < p.PeakStress && other.Compliance < faithful*p.Compliance {
			return other
		}
		break
	}
	return p
}

func (p *Part) meanStress() float64 {
	var sum, whole float64
	for _, t := range p.stresses {
		area := math.Abs(mesh.Turn(t.corners[0], t.corners[1], t.corners[2]))
		sum += area * (t.stress[0] + t.stress[1] + t.stress[2]) / 3
		whole += area
	}
	return sum / whole
}
