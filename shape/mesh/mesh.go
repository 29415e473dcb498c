// Package mesh fills an outline with triangles.
//
// The mesh is always the constrained Delaunay triangulation of its points: each new point is
// joined to the corners round it, and edges are flipped until no circle holds a point, but a
// wall is never flipped. So triangles follow the outline exactly, however narrow its gaps.
// Decisions are made on whole numbers, for which the test of a turn is exact.
package mesh

import (
	"errors"
	"math"
	"math/bits"
)

// ErrTangled reports an outline that crosses or touches itself.
var ErrTangled = errors.New("the outline touches itself")

// resolution is the number of whole steps across an outline. Products of coordinates fit a float64.
const resolution = 1 << 24

// A Mesh is triangles that cover a box round an outline. Triangle t has the edges 3t to 3t+2.
type Mesh struct {
	// Points begins with four that lie outside, and then those of the loops, in order.
	Points []Point
	whole  []Point // Points, rounded to the resolution
	origin Point
	scale  float64

	edges  []edge
	inside []bool // for each triangle
	out    []int  // an edge that leaves each point
	last   int    // where the latest search ended
}

type edge struct {
	from, twin int // twin is -1 on the box
	wall       bool
}

// FirstPoint is the number of the first loop's first point.
const FirstPoint = 4

func next(e int) int     { return e - e%3 + (e+1)%3 }
func previous(e int) int { return e - e%3 + (e+2)%3 }

func (m *Mesh) to(e int) int { return m.edges[next(e)].from }

// New returns the mesh of closed loops, of which the inner ones are holes.
func New(loops [][]Point) (*Mesh, error) {
	low, high := Bounds(loops)
	side := max(high.X-low.X, high.Y-low.Y)
	if !(side > 0) || math.IsInf(side, 0) {
		return nil, ErrTangled
	}
	m := &Mesh{origin: low, scale: resolution / side, inside: make([]bool, 2)}
	for _, corner := range []Point{{-1, -1}, {2, -1}, {2, 2}, {-1, 2}} {
		m.newPoint(low.Plus(corner.Times(side)))
	}
	m.edges = []edge{{0, -1, false}, {1, -1, false}, {2, 3, false}, {0, 2, false}, {2, -1, false}, {3, -1, false}}
	m.out = []int{0, 1, 2, 5}
	for _, loop := range loops {
		for _, p := range loop {
			m.newPoint(p)
		}
	}
	// Points that come in order along a line would each flip many edges, so go from coarse to fine.
	count := len(m.Points) - FirstPoint
	for stride := 1 << bits.Len(uint(count)); stride > 0; stride /= 2 {
		for i := stride; i <= count; i += 2 * stride {
			if !m.insert(FirstPoint + i - 1) {
				return nil, ErrTangled
			}
		}
	}
	first := FirstPoint
	for _, loop := range loops {
		for i := range loop {
			if !m.buildWall(first+i, first+(i+1)%len(loop)) {
				return nil, ErrTangled
			}
		}
		first += len(loop)
	}
	m.findInside()
	return m, nil
}

func (m *Mesh) round(p Point) Point {
	p = p.Minus(m.origin).Times(m.scale)
	return Point{math.Round(p.X), math.Round(p.Y)}
}

func (m *Mesh) newPoint(p Point) int {
	m.Points = append(m.Points, p)
	m.whole = append(m.whole, m.round(p))
	m.out = append(m.out, -1)
	return len(m.Points) - 1
}

// side is positive if p lies on the inner side of edge e.
func (m *Mesh) side(e int, p Point) float64 {
	return Turn(m.whole[m.edges[e].from], m.whole[m.to(e)], p)
}

// locate walks to the triangle that holds a rounded point.
func (m *Mesh) locate(p Point) int {
	t := m.last
	for moved, shuffle := true, uint32(1); moved; {
		moved = false
		shuffle = shuffle*1664525 + 1013904223 // a fixed order of edges could walk in circles
		for k := range 3 {
			e := 3*t + (k+int(shuffle>>16))%3
			if m.side(e, p) < 0 && m.edges[e].twin >= 0 {
				t, moved = m.edges[e].twin/3, true
				break
			}
		}
	}
	m.last = t
	return t
}

// insert joins a new point to the mesh, unless another is in its place.
func (m *Mesh) insert(v int) bool {
	t := m.locate(m.whole[v])
	for e := 3 * t; e < 3*t+3; e++ {
		if m.side(e, m.whole[v]) == 0 {
			return m.split(e, v)
		}
	}
	return m.fan(v, []int{3 * t, 3*t + 1, 3*t + 2})
}

// split puts a new point on an edge.
func (m *Mesh) split(e, v int) bool {
	twin := m.edges[e].twin
	a, b, wall := m.edges[e].from, m.to(e), m.edges[e].wall
	if !m.fan(v, []int{next(e), previous(e), next(twin), previous(twin)}) {
		return false
	}
	if wall {
		m.Keep(a, v)
		m.Keep(v, b)
	}
	return true
}

// fan replaces the triangles within a rim of edges by one from each edge to v.
func (m *Mesh) fan(v int, rim []int) bool {
	var old [4]edge
	var inside [4]bool
	var slots [4]int
	for i, e := range rim {
		if m.side(e, m.whole[v]) <= 0 {
			return false
		}
		old[i], inside[i] = m.edges[e], m.inside[e/3]
	}
	for i, e := range rim {
		slots[i] = e / 3
		if i > 0 && rim[i-1]/3 == e/3 {
			slots[i] = len(m.inside)
			m.inside = append(m.inside, false)
			m.edges = append(m.edges, edge{}, edge{}, edge{})
		}
	}
	n := len(rim)
	for i, t := range slots[:n] {
		m.inside[t] = inside[i]
		m.set(3*t, old[i])
		m.set(3*t+1, edge{from: old[(i+1)%n].from, twin: 3*slots[(i+1)%n] + 2})
		m.set(3*t+2, edge{from: v, twin: 3*slots[(i+n-1)%n] + 1})
	}
	for _, t := range slots[:n] {
		m.legalise(3 * t)
	}
	return true
}

func (m *Mesh) set(e int, to edge) {
	m.edges[e] = to
	m.out[to.from] = e
	if to.twin >= 0 {
		m.edges[to.twin].twin = e
	}
}

// legalise flips edge e, which faces a new point, and then those behind it, while circles hold points.
func (m *Mesh) legalise(e int) {
	for pending := []int{e}; len(pending) > 0; {
		e, pending = pending[len(pending)-1], pending[:len(pending)-1]
		f := m.edges[e].twin
		if f < 0 || m.edges[e].wall || !m.inCircle(e/3, m.whole[m.edges[previous(f)].from]) {
			continue
		}
		near, far := m.edges[previous(e)], m.edges[previous(f)]
		m.set(e, far)
		m.set(f, near)
		m.set(previous(e), edge{from: near.from, twin: previous(f)})
		m.set(previous(f), edge{from: far.from, twin: previous(e)})
		m.out[m.edges[next(e)].from], m.out[m.edges[next(f)].from] = next(e), next(f)
		pending = append(pending, e, next(f))
	}
}

// inCircle reports whether p is within triangle t's circle by more than rounding could explain.
func (m *Mesh) inCircle(t int, p Point) bool {
	var sum, size float64
	for e := 3 * t; e < 3*t+3; e++ {
		corner := m.whole[m.edges[previous(e)].from].Minus(p)
		term := corner.Dot(corner) * m.side(e, p)
		sum += term
		size += math.Abs(term)
	}
	return sum > 1e-12*size
}

// Keep makes a wall of the edge between two points, and reports whether there is such an edge.
func (m *Mesh) Keep(a, b int) bool {
	for e := m.out[a]; ; {
		if m.to(e) == b {
			m.edges[e].wall = true
			m.edges[m.edges[e].twin].wall = true
			return true
		}
		e = m.edges[previous(e)].twin
		if e == m.out[a] {
			return false
		}
	}
}

// buildWall halves the line from a to b until its parts are edges.
func (m *Mesh) buildWall(a, b int) bool {
	if m.Keep(a, b) {
		return true
	}
	m.last = m.out[a] / 3
	middle := m.newPoint(m.Points[a].Towards(m.Points[b], 0.5))
	return m.insert(middle) && m.buildWall(a, middle) && m.buildWall(middle, b)
}

// findInside marks the triangles that lie behind an odd number of walls.
func (m *Mesh) findInside() {
	seen := make([]bool, len(m.inside))
	pending := []int{m.out[0] / 3}
	seen[pending[0]] = true
	for len(pending) > 0 {
		t := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, e := range m.edges[3*t : 3*t+3] {
			if e.twin >= 0 && !seen[e.twin/3] {
				seen[e.twin/3] = true
				m.inside[e.twin/3] = m.inside[t] != e.wall
				pending = append(pending, e.twin/3)
			}
		}
	}
}

func (m *Mesh) corners(t int) [3]int {
	return [3]int{m.edges[3*t].from, m.edges[3*t+1].from, m.edges[3*t+2].from}
}

// Triangles returns the corners of those within the outline, each with a positive [Turn].
func (m *Mesh) Triangles() (triangles [][3]int) {
	for t, inside := range m.inside {
		if inside {
			triangles = append(triangles, m.corners(t))
		}
	}
	return triangles
}

// Border returns the edges of the outline, each running as it does in its triangle.
func (m *Mesh) Border() (edges [][2]int) {
	for e, at := range m.edges {
		if m.inside[e/3] && !m.inside[at.twin/3] {
			edges = append(edges, [2]int{at.from, m.to(e)})
		}
	}
	return edges
}

// Find returns the corners of the triangle that holds p, as Triangles gives them, if p is within the outline.
func (m *Mesh) Find(p Point) (corners [3]int, ok bool) {
	t := m.locate(m.round(p))
	return m.corners(t), m.inside[t]
}
