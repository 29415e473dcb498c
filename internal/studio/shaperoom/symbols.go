package shaperoom

import (
	"math"

	"github.com/formic-lab/formic/internal/words"
)

// Sizes, in units of the symbols.
const (
	usualArrow = 50
	pinHeight  = 15
	wheel      = 6
)

// arrowLength returns the pixels of an arrow for a multiple of the usual force.
func (s *sheet) arrowLength(force float64) float64 {
	return usualArrow * s.pt * math.Sqrt(max(force, 0.1))
}

// along returns pixels about so many units apart, from one end of a mark's longer axis to the other.
func (s *sheet) along(m mark, apart float64) []vec {
	from, to := m.low, m.high
	if size, middle := to.minus(from), m.middle(); size.x >= size.y {
		from.y, to.y = middle.y, middle.y
	} else {
		from.x, to.x = middle.x, middle.x
	}
	gaps := math.Round(to.minus(from).length() * s.scale / (apart * s.pt))
	if gaps < 1 {
		return []vec{s.pixel(m.middle())}
	}
	var places []vec
	for i := 0.0; i <= gaps; i++ {
		places = append(places, s.pixel(from.plus(to.minus(from).times(i/gaps))))
	}
	return places
}

// footing returns the direction from a support to its ground, and the side of it which faces that way.
func (s *sheet) footing(m mark) (out vec, side mark) {
	size, middle := m.size(), m.middle()
	sideways := size.y > size.x
	if m.tool == toolRoller {
		sideways = m.holdsX
	} else if size == (vec{}) {
		sideways = (middle.x < 0.5 || middle.x > s.cells.x-0.5) && middle.y > 0.5 && middle.y < s.cells.y-0.5
	}
	side = m
	switch {
	case sideways && middle.x <= s.cells.x/2:
		out, side.high.x = vec{-1, 0}, m.low.x
	case sideways:
		out, side.low.x = vec{1, 0}, m.high.x
	case m.low.y < 0.5:
		out, side.high.y = vec{0, -1}, m.low.y
	default:
		out, side.low.y = vec{0, 1}, m.high.y
	}
	return out, side
}

// earth draws a line with hatching behind it.
func (s *sheet) earth(from, to, out vec) {
	gaps := max(1, math.Round(to.minus(from).length()/(6*s.pt)))
	slant := out.plus(out.across()).times(5.5 * s.pt)
	for i := 0.0; i <= gaps; i++ {
		at := from.plus(to.minus(from).times(i / gaps))
		s.line(at, at.plus(slant), 1.1, s.support)
	}
	s.line(from, to, 2, s.support)
}

func (s *sheet) ring(at vec, diameter float64, c colour) {
	s.line(at, at, diameter, c)
	s.line(at, at, diameter-3, s.paper)
}

// supportSymbol draws a pin as a triangle on the earth, a wall as earth, and rollers as either on wheels.
func (s *sheet) supportSymbol(m mark) {
	out, side := s.footing(m)
	down, aside := out.times(s.pt), out.across().times(s.pt)
	from, to := s.pixel(side.low), s.pixel(side.high)
	if m.radius > 0 || m.low.x < m.high.x && m.low.y < m.high.y {
		s.outline(m, 2, s.support, 0.3)
	}
	if m.radius > 0 && m.tool == toolFixed {
		// A bolt.
		for _, arm := range []vec{{m.radius * s.scale, 0}, {0, m.radius * s.scale}} {
			s.line(from.minus(arm), from.plus(arm), 1.2, s.support)
		}
		return
	}
	point := to.minus(from).length() < 14*s.pt
	wheels := s.along(side, 13)
	if point {
		tip := s.pixel(side.middle())
		base := tip.plus(down.times(pinHeight))
		a, b := base.minus(aside.times(9)), base.plus(aside.times(9))
		s.triangle(tip, a, b, 2.4, s.paper)
		s.triangle(tip, a, b, 0.9, s.support)
		s.triangle(tip, a, b, -0.9, s.paper.towards(s.support, 0.2))
		s.ring(tip, 7.5, s.support)
		from, to = base.minus(aside.times(14)), base.plus(aside.times(14))
		wheels = []vec{base.minus(aside.times(5)), base.plus(aside.times(5))}
	}
	if m.tool == toolRoller {
		for _, at := range wheels {
			s.ring(at.plus(down.times(wheel/2+0.7)), wheel+1, s.support)
		}
		from, to = from.plus(down.times(wheel+1.5)), to.plus(down.times(wheel+1.5))
	}
	s.earth(from, to, out)
}

// arrows returns the tail and head of each arrow of a load. They push on the domain from
// outside if they can, and otherwise pull.
func (s *sheet) arrows(m mark) (arrows [][2]vec) {
	places, shaft := s.along(m, 34), m.force.direction().times(s.arrowLength(m.arrow))
	if len(places) > 2 {
		shaft = shaft.times(0.6)
		places = places[1 : len(places)-1]
	}
	behind := m.middle().minus(shaft.times(1 / s.scale))
	inset := min(m.low.x, m.low.y, s.cells.x-m.high.x, s.cells.y-m.high.y)
	hasSpace := mark{high: s.cells}.distance(behind)*s.scale > shaft.length()/4
	pushes := m.index != sketched && m.radius == 0 && inset < 0.5 && hasSpace
	for _, at := range places {
		if pushes {
			at = at.minus(shaft)
		}
		arrows = append(arrows, [2]vec{at, at.plus(shaft)})
	}
	return arrows
}

func (s *sheet) loadSymbol(m mark, labelled bool) {
	ink, arrows, way := s.loads[m.loadCase%len(s.loads)], s.arrows(m), m.force.direction()
	weight := 2.6
	if len(arrows) > 1 {
		weight = 1.6
		s.line(arrows[0][0], arrows[len(arrows)-1][0], weight, ink)
	}
	if m.radius > 0 {
		s.outline(m, 2, ink, 0.2)
	}
	for _, a := range arrows {
		neck, barb := a[1].minus(way.times(4.6*weight*s.pt)), way.across().times(1.9*weight*s.pt)
		if len(arrows) == 1 {
			s.line(a[0], neck, weight+2.5, s.paper)
			s.triangle(a[1], neck.minus(barb), neck.plus(barb), 1.5, s.paper)
		}
		s.line(a[0], neck, weight, ink)
		s.triangle(a[1], neck.minus(barb), neck.plus(barb), 0.3, ink)
	}
	a := arrows[len(arrows)/2]
	end, beyond := a[1], way
	if (mark{low: m.low, high: m.high}).distance(s.cell(a[0]))*s.scale > 1 {
		end, beyond = a[0], way.times(-1)
	} else if len(arrows) == 1 {
		s.ring(a[0], 7.5, ink)
	}
	if labelled {
		at := end.plus(beyond.times(10 * s.view.Ratio)).plus(vec{0, 4 * s.view.Ratio})
		s.text(words.Figure(m.force.length(), 3)+" N", at, (1-beyond.x)/2, ink)
	}
}

// sketched is the index of a mark that is still being drawn.
const sketched = -2

// symbols draws the supports and the loads.
func (s *sheet) symbols(marks []mark, labelled bool) {
	for _, m := range marks {
		switch {
		case m.tool == toolFixed, m.tool == toolRoller:
			s.supportSymbol(m)
		case m.tool == toolLoad && m.arrow > 0:
			s.loadSymbol(m, labelled)
		case m.index == sketched:
			s.outline(m, 1.6, s.loads[0], 0.2)
		case m.tool == toolEmpty:
			s.outline(m, 1, s.rule, 0)
		}
	}
}

// handles shows that a mark is picked, by the corners of a box round it.
func (s *sheet) handles(m mark) {
	pad := vec{1, 1}.times(m.radius*s.scale + 7*s.pt)
	low, high := s.pixel(m.low).minus(pad), s.pixel(m.high).plus(pad)
	for _, corner := range []vec{low, {high.x, low.y}, high, {low.x, high.y}} {
		s.line(corner, corner, 8, s.paper)
		s.line(corner, corner, 5.5, s.loads[0])
	}
}

// fromSymbol returns how many pixels a place is from a support or a load, or from its symbol.
func (s *sheet) fromSymbol(m mark, at vec) float64 {
	nearest := m.distance(s.cell(at)) * s.scale
	if m.tool != toolLoad {
		out, side := s.footing(m)
		return min(nearest, side.distance(s.cell(at.minus(out.times(pinHeight*s.pt))))*s.scale)
	}
	for _, a := range s.arrows(m) {
		nearest = min(nearest, at.fromLine(a[0], a[1]))
	}
	return nearest
}
