package fem

import (
	"math"

	"github.com/formic-lab/formic/shape/mesh"
)

// A Sheet is a plate of any outline, of unit modulus and thickness, in six-node triangles.
// Node n moves in x by unknown 2n, and in y by the next.
type Sheet struct {
	Nodes []mesh.Point
	// Elements holds each triangle's corners, and then the middles of the edges that leave them.
	Elements [][6]int
	Held     []bool // for each unknown
	material material
}

// NewSheet returns the sheet of a mesh, whose points are its first nodes.
func NewSheet(m *mesh.Mesh, nu float64) *Sheet {
	s := &Sheet{Nodes: append([]mesh.Point(nil), m.Points...), material: newMaterial(nu)}
	middles := map[[2]int]int{}
	for _, corners := range m.Triangles() {
		var element [6]int
		for k, a := range corners {
			b := corners[(k+1)%3]
			middle, ok := middles[[2]int{b, a}]
			if !ok {
				middle = len(s.Nodes)
				middles[[2]int{a, b}] = middle
				s.Nodes = append(s.Nodes, m.Points[a].Towards(m.Points[b], 0.5))
			}
			element[k], element[3+k] = a, middle
		}
		s.Elements = append(s.Elements, element)
	}
	s.Held = make([]bool, 2*len(s.Nodes))
	return s
}

// Corners returns those of an element.
func (s *Sheet) Corners(element [6]int) [3]mesh.Point {
	return [3]mesh.Point{s.Nodes[element[0]], s.Nodes[element[1]], s.Nodes[element[2]]}
}

// slopes returns the gradient of each node's shape function, at a place given by its share of each corner.
func slopes(corners [3]mesh.Point, at [3]float64) (slope [6]mesh.Point) {
	var linear [3]mesh.Point
	turn := mesh.Turn(corners[0], corners[1], corners[2])
	for k := range linear {
		far := corners[(k+2)%3].Minus(corners[(k+1)%3])
		linear[k] = mesh.Point{X: -far.Y / turn, Y: far.X / turn}
	}
	for k := range linear {
		j := (k + 1) % 3
		slope[k] = linear[k].Times(4*at[k] - 1)
		slope[3+k] = linear[k].Times(4 * at[j]).Plus(linear[j].Times(4 * at[k]))
	}
	return slope
}

// stiffness integrates at the middles of the edges, which is exact.
func (s *Sheet) stiffness(element [6]int) (k [12][12]float64) {
	corners, m := s.Corners(element), s.material
	weight := mesh.Turn(corners[0], corners[1], corners[2]) / 6
	for _, at := range [3][3]float64{{0.5, 0.5, 0}, {0, 0.5, 0.5}, {0.5, 0, 0.5}} {
		slope := slopes(corners, at)
		for i, a := range slope {
			a = a.Times(weight)
			for j, b := range slope {
				k[2*i][2*j] += m.direct*a.X*b.X + m.shear*a.Y*b.Y
				k[2*i][2*j+1] += m.cross*a.X*b.Y + m.shear*a.Y*b.X
				k[2*i+1][2*j] += m.cross*a.Y*b.X + m.shear*a.X*b.Y
				k[2*i+1][2*j+1] += m.direct*a.Y*b.Y + m.shear*a.X*b.X
			}
		}
	}
	return k
}

// VonMises returns the stress at each corner of an element, for the displacements u.
func (s *Sheet) VonMises(element [6]int, u []float64) (stress [3]float64) {
	corners, m := s.Corners(element), s.material
	for k := range stress {
		var at [3]float64
		at[k] = 1
		var ex, ey, shear float64
		for i, slope := range slopes(corners, at) {
			x, y := u[2*element[i]], u[2*element[i]+1]
			ex += slope.X * x
			ey += slope.Y * y
			shear += slope.Y*x + slope.X*y
		}
		stress[k] = VonMises(m.direct*ex+m.cross*ey, m.cross*ex+m.direct*ey, m.shear*shear)
	}
	return stress
}

// VonMises returns the equivalent of a plane stress.
func VonMises(xx, yy, xy float64) float64 { return math.Sqrt(xx*xx - xx*yy + yy*yy + 3*xy*xy) }
