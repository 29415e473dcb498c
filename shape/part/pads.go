package part

import "slices"

// holeShare is the share of the domain's narrow side up to which an empty zone is a hole,
// and not just a place to keep out of.
const holeShare = 0.2

// solids returns the solid zones, and pads: under each load, round each pin, and as a rim round each hole.
// The pads are at least depth thick, and no thinner than a member.
func (m *maker) solids(depth, member float64) []Zone {
	var padded []Zone
	for _, l := range m.Loads {
		padded = append(padded, l.Zone)
	}
	for _, s := range m.Supports {
		if s.isPoint() || slices.Contains(m.Empty, s.Zone) {
			padded = append(padded, s.Zone)
		}
	}
	for _, z := range m.Empty {
		if m.isHole(z) && !slices.Contains(padded, z) {
			padded = append(padded, z)
		}
	}
	solids := slices.Clone(m.Solid)
	for _, z := range padded {
		if z.Painted == nil && !m.isCovered(z) {
			solids = append(solids, m.pad(z, depth, member))
		}
	}
	return solids
}

func (z Zone) narrowSide() float64 { return min(z.High.X-z.Low.X, z.High.Y-z.Low.Y) + 2*z.Radius }

// isHole reports whether an empty zone is small, and clear of the domain's edge and of larger ones.
func (m *maker) isHole(z Zone) bool {
	small := func(z Zone) bool { return z.Painted == nil && z.narrowSide() <= holeShare*min(m.Width, m.Height) }
	inLarger := func(other Zone) bool {
		return !small(other) && other.distance(z.Low.Towards(z.High, 0.5)) < z.narrowSide()
	}
	domain := Zone{High: Point{X: m.Width, Y: m.Height}}
	return small(z) && domain.holds(z, -m.Gauge()) && !slices.ContainsFunc(m.Empty, inLarger)
}

// isCovered reports whether a solid zone holds a zone already, with a rim if that is empty.
func (m *maker) isCovered(z Zone) bool {
	slack := m.Gauge() / 100
	if slices.Contains(m.Empty, z) {
		slack = -m.Gauge()
	}
	return slices.ContainsFunc(m.Solid, func(s Zone) bool { return s.holds(z, slack) })
}

func (m *maker) pad(z Zone, depth, member float64) Zone {
	thickness := max(depth, member)
	switch {
	case slices.Contains(m.Empty, z):
		z.Radius += max(thickness, z.narrowSide()/4)
	case z.isPoint():
		z.Radius = max(depth, 0.6*member)
	case z.isFlat() && z.Low.X == z.High.X:
		z.Low.X, z.High.X = z.Low.X-thickness, z.High.X+thickness
	case z.isFlat():
		z.Low.Y, z.High.Y = z.Low.Y-thickness, z.High.Y+thickness
	}
	return z
}
