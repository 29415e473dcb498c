package graph

import (
	"math"
	"math/rand/v2"
)

// Each unit square holds one site, and its cell is the map cut by the bisectors towards
// the sites near by. Sites are whole multiples of 1/grain, so every test is exact and a
// corner is one rounded quotient, the same from whichever cell it is reached.
const grain = 1024

// A halfPlane is the places where a·x + b·y ≤ c.
type halfPlane struct{ a, b, c int64 }

// meet returns where two borders cross, as (x/d, y/d). For successive sides of a cell d > 0.
func (h halfPlane) meet(q halfPlane) (x, y, d int64) {
	return h.c*q.b - q.c*h.b, h.a*q.c - q.a*h.c, h.a*q.b - q.a*h.b
}

// A cellSide is a border of a cell, and the corner (x/d, y/d) at which it meets the next.
type cellSide struct {
	halfPlane
	x, y, d int64
}

// closed gives each side its corner.
func closed(cell []cellSide) []cellSide {
	next := cell[0].halfPlane
	for i := len(cell) - 1; i >= 0; i-- {
		side := &cell[i]
		side.x, side.y, side.d = side.meet(next)
		next = side.halfPlane
	}
	return cell
}

// beyond is negative if a side's corner is inside h, and 0 if it is on its border.
func (h halfPlane) beyond(s *cellSide) int64 { return h.a*s.x + h.b*s.y - h.c*s.d }

func (h halfPlane) holds(cell []cellSide) bool {
	all := int64(-1)
	for i := range cell {
		all &= h.beyond(&cell[i])
	}
	return all < 0
}

// cut appends to kept the sides of what h leaves of a cell.
func (h halfPlane) cut(cell, kept []cellSide) []cellSide {
	from := h.beyond(&cell[len(cell)-1])
	for i := range cell {
		to := h.beyond(&cell[i])
		if from < 0 || to < 0 {
			kept = append(kept, cell[i])
		}
		if from < 0 && to >= 0 && (to > 0 || h.beyond(&cell[(i+1)%len(cell)]) >= 0) {
			kept = append(kept, cellSide{halfPlane: h})
		}
		from = to
	}
	return closed(kept)
}

func (t Tiling) voronoi() (*Graph, error) {
	const margin, reach = grain / 10, 3 // no site farther off than reach can cut a cell
	random, sites := rand.NewPCG(t.Seed, 0x766f726f6e6f69), make([][2]int64, t.Width*t.Height)
	for v := range sites {
		for axis, square := range [2]int{v % t.Width, v / t.Width} {
			sites[v][axis] = int64(square)*grain + margin + int64(random.Uint64()%(grain-2*margin))
		}
	}
	m := newMesh[[2]uint64](len(sites))
	var cell, spare []cellSide
	var keys [][2]uint64
	for v, site := range sites {
		room := func(to int64) int64 { return min(to, 2*grain) }
		cell = closed(append(cell[:0],
			cellSide{halfPlane: halfPlane{0, -1, room(site[1])}},
			cellSide{halfPlane: halfPlane{1, 0, room(int64(t.Width)*grain - site[0])}},
			cellSide{halfPlane: halfPlane{0, 1, room(int64(t.Height)*grain - site[1])}},
			cellSide{halfPlane: halfPlane{-1, 0, room(site[0])}}))
		for y := max(v/t.Width-reach, 0); y <= min(v/t.Width+reach, t.Height-1); y++ {
			for x := max(v%t.Width-reach, 0); x <= min(v%t.Width+reach, t.Width-1); x++ {
				u := y*t.Width + x
				dx, dy := sites[u][0]-site[0], sites[u][1]-site[1]
				if h := (halfPlane{2 * dx, 2 * dy, dx*dx + dy*dy}); u != v && !h.holds(cell) {
					cell, spare = h.cut(cell, spare[:0]), cell
				}
			}
		}
		outline := make([]Point, len(cell))
		keys = keys[:0]
		for i, s := range cell {
			p := Point{float64(s.x+site[0]*s.d) / float64(s.d*grain), float64(s.y+site[1]*s.d) / float64(s.d*grain)}
			outline[i], keys = p, append(keys, [2]uint64{math.Float64bits(p.X), math.Float64bits(p.Y)})
		}
		m.add(outline, keys)
	}
	return m.graph(t.Corners)
}
