package graph

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// The sphere is a Goldberg polyhedron: hexagons and twelve pentagons, one round each point
// of an icosahedron whose faces are cut into small triangles. Points have whole
// coordinates until they are drawn.
type vector [3]int

func (p vector) plus(q vector, k int) vector {
	return vector{p[0] + k*q[0], p[1] + k*q[1], p[2] + k*q[2]}
}

func (p vector) dot(q vector) float64 {
	return float64(p[0])*float64(q[0]) + float64(p[1])*float64(q[1]) + float64(p[2])*float64(q[2])
}

func icosahedron() (faces [][3]vector) {
	var points []vector
	for _, s := range [][2]int{{610, 987}, {610, -987}, {-610, 987}, {-610, -987}} { // near the golden ratio
		points = append(points, vector{0, s[0], s[1]}, vector{s[0], s[1], 0}, vector{s[1], 0, s[0]})
	}
	for i, a := range points {
		for j, b := range points[:i] {
			for _, c := range points[:j] {
				if a.dot(b) > 0 && b.dot(c) > 0 && c.dot(a) > 0 {
					faces = append(faces, [3]vector{a, b, c})
				}
			}
		}
	}
	return faces
}

func (t Tiling) sphere() (*Graph, error) {
	cuts := max(int(math.Round(math.Sqrt(float64(t.Width*t.Height)/10))), 1)
	corners := make(map[vector][]vector, 10*cuts*cuts+2) // of the cell round each point
	triangle := func(a, b, c vector) {
		for _, p := range []vector{a, b, c} {
			corners[p] = append(slices.Grow(corners[p], 6-len(corners[p])), a.plus(b, 1).plus(c, 1))
		}
	}
	for _, f := range icosahedron() {
		at := func(i, j int) vector { return vector{}.plus(f[0], i).plus(f[1], j).plus(f[2], cuts-i-j) }
		for i := range cuts {
			for j := range cuts - i {
				if triangle(at(i, j), at(i+1, j), at(i, j+1)); i+j < cuts-1 {
					triangle(at(i+1, j), at(i, j+1), at(i+1, j+1))
				}
			}
		}
	}
	radius := math.Sqrt(float64(len(corners)) / (4 * math.Pi))
	m := newMesh[vector](len(corners))
	type corner struct {
		key   vector
		at    Point
		angle float64 // about the cell's middle
	}
	var ring []corner
	for _, centre := range slices.SortedFunc(maps.Keys(corners), func(p, q vector) int {
		return cmp.Or(p[1]-q[1], p[0]-q[0], p[2]-q[2])
	}) {
		side := math.Copysign(1, float64(centre[2]))
		// Lambert's projection keeps areas. The far half is seen from behind.
		project := func(p vector) Point {
			length := math.Sqrt(p.dot(p))
			k := radius * math.Sqrt(2/(1+side*float64(p[2])/length)) / length
			// The conversions forbid fused multiply-add, so every processor gives the same places.
			return Point{side * (float64(k*float64(p[0])) - float64(math.Sqrt2*radius) - 1), k * float64(p[1])}
		}
		middle, keys := project(centre), corners[centre]
		ring = ring[:0]
		for _, key := range keys {
			at := project(key)
			ring = append(ring, corner{key, at, math.Atan2(at.Y-middle.Y, at.X-middle.X)})
		}
		slices.SortFunc(ring, func(p, q corner) int { return cmp.Compare(p.angle, q.angle) })
		outline := make([]Point, len(keys))
		for i, c := range ring {
			keys[i], outline[i] = c.key, c.at
		}
		m.add(outline, keys)
	}
	return m.graph(false) // three cells meet at every corner
}
