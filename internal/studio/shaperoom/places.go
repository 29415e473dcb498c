package shaperoom

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/formic-lab/formic/shape/plan"
)

// The plan's own geometry is in millimetres, and true whatever the cells.

// leastRim is the share of a hole's radius that must be left between it and an edge.
const leastRim = 0.5

// bounds returns the domain's far corner.
func (p *problem) bounds() vec {
	width, height := p.extent()
	return vec{float64(width), float64(height)}
}

// placesOf returns the places of one kind of mark. Only a draft's may be changed.
func (p *problem) placesOf(tool string) (places []*plan.Place) {
	switch q := &p.Plan; tool {
	case toolSolid:
		for i := range q.Solid {
			places = append(places, &q.Solid[i])
		}
	case toolEmpty:
		for i := range q.Empty {
			places = append(places, &q.Empty[i])
		}
	case toolLoad:
		for i := range q.Load {
			places = append(places, &q.Load[i].Place)
		}
	default:
		for i := range q.Support {
			places = append(places, &q.Support[i].Place)
		}
	}
	return places
}

func (p *problem) place(m mark) *plan.Place { return p.placesOf(m.tool)[m.index] }

func (p *problem) places() []*plan.Place {
	return slices.Concat(p.placesOf(toolSolid), p.placesOf(toolEmpty), p.placesOf(toolFixed), p.placesOf(toolLoad))
}

func pointOf(at []plan.Length) vec { return vec{float64(at[0]), float64(at[1])} }

// corners returns those of a place that is neither painted nor miswritten. A disc's are both its centre.
func (p *problem) corners(place plan.Place) (low, high vec, ok bool) {
	switch {
	case place.Edge != "":
		b, err := place.Box(p.Mesh)
		return p.inMM(vec{b[0], b[1]}), p.inMM(vec{b[2], b[3]}), err == nil
	case len(place.At) == 2:
		return pointOf(place.At), pointOf(place.At), true
	case len(place.From) == 2 && len(place.To) == 2:
		from, to := pointOf(place.From), pointOf(place.To)
		return from.least(to), from.most(to), true
	}
	return low, high, false
}

func spanning(low, high vec, radius plan.Length) plan.Place {
	place := box(low.x, low.y, high.x, high.y)
	place.Radius = tidy(radius)
	return place
}

// placeOf is spanning, but names an edge of the domain.
func (p *problem) placeOf(low, high vec, radius float64) plan.Place {
	for _, name := range []string{"left", "right", "top", "bottom"} {
		if from, to, _ := p.corners(plan.Place{Edge: name}); from == low && to == high {
			return plan.Place{Edge: name}
		}
	}
	return spanning(low, high, plan.Length(radius))
}

// holeAt returns the round hole that has the centre of a place.
func (p *problem) holeAt(place plan.Place) (hole plan.Place, ok bool) {
	for _, hole := range p.Plan.Empty {
		if hole.Radius > 0 && len(hole.At) == 2 && slices.Equal(hole.At, place.At) {
			return hole, true
		}
	}
	return hole, false
}

// holeCentres returns those of the round holes.
func (p *problem) holeCentres() (centres []vec) {
	for _, hole := range p.Plan.Empty {
		if len(hole.At) == 2 {
			centres = append(centres, pointOf(hole.At))
		}
	}
	return centres
}

// fellows returns a place and, if it is at a round hole, all that is there: the hole, its boss, bolts and loads.
func (p *problem) fellows(place *plan.Place) []*plan.Place {
	if _, ok := p.holeAt(*place); !ok {
		return []*plan.Place{place}
	}
	return slices.DeleteFunc(p.places(), func(other *plan.Place) bool { return !slices.Equal(other.At, place.At) })
}

// boltAt is holeAt for a hole that is held or loaded.
func (p *problem) boltAt(place plan.Place) (hole plan.Place, ok bool) {
	hole, ok = p.holeAt(place)
	bears := func(other *plan.Place) bool { return slices.Equal(other.At, hole.At) }
	return hole, ok && slices.ContainsFunc(append(p.placesOf(toolFixed), p.placesOf(toolLoad)...), bears)
}

// rimmed returns the nearest centre at which a hole has a rim, or the same one if there is none.
func rimmed(centre vec, radius float64, bounds vec) vec {
	margin := vec{1, 1}.times((1 + leastRim) * radius)
	if 2*margin.x > min(bounds.x, bounds.y) {
		return centre
	}
	return centre.most(margin).least(bounds.minus(margin))
}

// clearance returns how far a place that is not painted is from the nearest edge of the domain.
func (p *problem) clearance(place plan.Place) float64 {
	low, high, _ := p.corners(place)
	far := p.bounds().minus(high)
	return min(low.x, low.y, far.x, far.y) - float64(place.Radius)
}

func (p *problem) hasRim(hole plan.Place) bool {
	return p.clearance(hole) >= 0.99*leastRim*float64(hole.Radius)
}

// keepRim moves a bolt at a place in from the edge, with its hole.
func (p *problem) keepRim(place *plan.Place) {
	if hole, ok := p.boltAt(*place); ok {
		centre := rimmed(pointOf(hole.At), float64(hole.Radius), p.bounds())
		for _, fellow := range p.fellows(place) {
			*fellow = spanning(centre, centre, fellow.Radius)
		}
	}
}

// margin returns how far the middle of a hole, or of what is at one, keeps from the edges when they move.
// It is zero for any other place.
func (p *problem) margin(place plan.Place) vec {
	hole, ok := p.holeAt(place)
	if !ok {
		hole = place
		ok = slices.ContainsFunc(p.Plan.Empty, func(empty plan.Place) bool { return reflect.DeepEqual(empty, place) })
	}
	if !ok || p.clearance(hole) <= 0 {
		return vec{}
	}
	low, high, _ := p.corners(hole)
	half := high.minus(low).times(0.5).plus(vec{1, 1}.times(float64(hole.Radius)))
	return half.plus(vec{1, 1}.times(min(p.clearance(hole), leastRim*min(half.x, half.y))))
}

// hasOpenBolt reports whether a bolt's hole breaks through an edge, or into another empty place.
func (p *problem) hasOpenBolt() bool {
	for i, place := range p.Plan.Empty {
		hole, ok := p.boltAt(place)
		if !ok {
			continue
		}
		meets := func(m mark) bool {
			cell := p.Mesh.CellSize
			isOther := m.tool == toolEmpty && m.index != i
			return isOther && m.distance(pointOf(hole.At).times(1/cell))*cell <= float64(hole.Radius)
		}
		if p.clearance(hole) <= 0 || slices.ContainsFunc(p.marks, meets) {
			return true
		}
	}
	return false
}

// move puts a draft's place between two corners. Whatever shares a hole with it goes too.
func (p *problem) move(place *plan.Place, low, high vec) {
	for _, fellow := range p.fellows(place) {
		*fellow = p.placeOf(low, high, float64(fellow.Radius))
	}
}

// dragged returns the problem with one of its marks, which keeps its size and force, in another place.
func (p problem) dragged(m mark) problem {
	p = p.draft()
	place := p.place(m)
	low, high, _ := p.corners(*place)
	size := high.minus(low)
	low = p.inMM(m.low).least(p.bounds().minus(size)).most(vec{})
	p.move(place, low, low.plus(size))
	place.Radius = cmp.Or(place.Radius, tidy(plan.Length(m.radius*p.Mesh.CellSize))) // it may have become a bolt
	p.keepRim(place)
	return p
}
