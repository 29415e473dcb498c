package part

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/shape/mesh"
)

// A neck is a way through the material, between two places that are much further apart along the outline.
type neck struct {
	from, to Point
	walled   bool // whether from is on an edge of the domain or of an empty zone
	grown    bool // whether the design has a say in its width
}

func (n neck) width() float64 { return n.from.Distance(n.to) }

// necks returns one for about every half cell of every member.
func (m *maker) necks(l *lattice, loops [][]Point) (necks []neck, err error) {
	type station struct {
		loop                int
		along               float64
		walled, given, held bool
	}
	var stations []station
	cell := l.field.Cell
	fine, lengths := make([][]Point, len(loops)), make([]float64, len(loops))
	for k, loop := range loops {
		fine[k] = divided(loop, cell/2)
		for i, p := range fine[k] {
			walled := l.domain.distance(p) > -l.hair || anyWithin(m.Empty, p, cell/20)
			held := slices.ContainsFunc(m.Supports, func(s Support) bool { return s.distance(p) < 4*l.hair })
			stations = append(stations, station{k, lengths[k], walled, anyWithin(m.Solid, p, cell/2), held})
			if held {
				lengths[k] += m.Width + m.Height // a member that ends on a support has not come to a corner
			}
			lengths[k] += p.Distance(fine[k][(i+1)%len(fine[k])])
		}
	}
	filling, err := mesh.New(fine)
	if err != nil {
		return nil, err
	}
	for _, corners := range filling.Triangles() {
		for k, a := range corners {
			b := corners[(k+1)%3]
			if max(a, b)-mesh.FirstPoint >= len(stations) {
				continue
			}
			from, to := stations[a-mesh.FirstPoint], stations[b-mesh.FirstPoint]
			// Each neck is met from both ends.
			n := neck{filling.Points[a], filling.Points[b], from.walled, !from.given && !to.given && !to.walled}
			way := math.Abs(from.along - to.along)
			isCorner := from.loop == to.loop && min(way, lengths[from.loop]-way) < 4*max(n.width(), cell/2)
			if !isCorner && !from.held && !to.held {
				necks = append(necks, n)
			}
		}
	}
	return necks, nil
}

// widen adds to a field a disc of the given width at each neck that is narrower.
func widen(f *Field, necks []neck, width float64) {
	for _, n := range necks {
		if !n.grown || n.width() >= width {
			continue
		}
		centre := n.from.Towards(n.to, 0.5)
		if n.walled {
			centre = n.from.Towards(n.to, width/2/n.width())
		}
		disc := Zone{Low: centre, High: centre, Radius: width / 2}
		disc.eachCell(f, 2*f.Cell, func(i int) {
			// The rim is at the highest level, so no outline can cut into it.
			f.Values[i] = max(f.Values[i], highestLevel-disc.distance(f.centre(i))/f.Cell)
		})
	}
}
