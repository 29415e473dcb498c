package mesh

import "slices"

// skinny is the most that a triangle's circle may exceed its shortest edge: no angle is under 23°.
const skinny = 1.28

// Add makes p a corner, and returns its number. It returns -1 if p is outside the outline, or
// within clearance of a wall that it does not lie on.
func (m *Mesh) Add(p Point, clearance float64) int {
	whole := m.round(p)
	t := m.locate(whole)
	inside := m.inside[t]
	for e := 3 * t; e < 3*t+3; e++ {
		if corner := m.edges[e].from; m.Points[corner].Distance(p)*m.scale < 64 {
			return corner
		}
	}
	for e := 3 * t; e < 3*t+3; e++ {
		on := m.side(e, whole) == 0
		if on && m.edges[e].wall {
			inside = true
			break
		}
		if m.edges[e].wall && p.DistanceToLine(m.Points[m.edges[e].from], m.Points[m.to(e)]) < clearance {
			inside = false
		}
	}
	if !inside || !m.insert(m.newPoint(p)) {
		return -1
	}
	return len(m.Points) - 1
}

// Refine adds points until no triangle is skinny, or has a circle wider than size allows at its corners
// (Ruppert's method). It splits nothing shorter than finest, so that it ends at the sharpest corner too.
// It reports whether it added any.
func (m *Mesh) Refine(finest float64, size func(corners [3]Point) float64) bool {
	before := len(m.Points)
	for changed := true; changed; {
		changed = false
		for t := 0; t < len(m.inside); t++ {
			if m.inside[t] && m.improve(t, finest, size) {
				changed = true
			}
		}
	}
	return len(m.Points) > before
}

func (m *Mesh) improve(t int, finest float64, size func([3]Point) float64) bool {
	corners := m.corners(t)
	a, b, c := m.Points[corners[0]], m.Points[corners[1]], m.Points[corners[2]]
	ab, ac := b.Minus(a), c.Minus(a)
	turn := Turn(a, b, c)
	if !(turn > 0) {
		return false
	}
	centre := a.Plus(Point{ac.Y*ab.Dot(ab) - ab.Y*ac.Dot(ac), ab.X*ac.Dot(ac) - ac.X*ab.Dot(ab)}.Times(0.5 / turn))
	radius := centre.Distance(a)
	shortest := min(a.Distance(b), b.Distance(c), c.Distance(a))
	if radius <= finest || radius <= skinny*shortest && 2*radius <= size([3]Point{a, b, c}) {
		return false
	}
	wall := m.wallBefore(t, centre)
	if wall < 0 {
		m.last = t
		return m.inside[m.locate(m.round(centre))] && m.insert(m.newPoint(centre))
	}
	from, to := m.Points[m.edges[wall].from], m.Points[m.to(wall)]
	return from.Distance(to) > finest && m.split(wall, m.newPoint(from.Towards(to, 0.5)))
}

// wallBefore returns a wall near triangle t that a new point would crowd or lie behind, or -1.
func (m *Mesh) wallBefore(t int, p Point) int {
	whole := m.round(p)
	cavity := []int{t}
	for i := 0; i < len(cavity); i++ {
		for e := 3 * cavity[i]; e < 3*cavity[i]+3; e++ {
			if m.edges[e].wall {
				crowds := m.Points[m.edges[e].from].Minus(p).Dot(m.Points[m.to(e)].Minus(p)) < 0
				if crowds || m.side(e, whole) <= 0 {
					return e
				}
				continue
			}
			beyond := m.edges[e].twin / 3
			if !slices.Contains(cavity, beyond) && m.inCircle(beyond, whole) {
				cavity = append(cavity, beyond)
			}
		}
	}
	return -1
}
