package graph

import "math"

// boxes builds the square and the cube.
func (t Tiling) boxes() (*Graph, error) {
	size := [3]int{t.Width, t.Height, t.Depth}
	var moves [][3]int // one of each opposite pair
	for i := 14; i < 27; i++ {
		m := [3]int{i%3 - 1, i/3%3 - 1, i/9 - 1}
		if (t.Corners || m[0]*m[0]+m[1]*m[1]+m[2]*m[2] == 1) && (t.Depth > 1 || m[2] == 0) {
			moves = append(moves, m)
		}
	}
	n := t.Width * t.Height * t.Depth
	edges := make([][2]int32, 0, n*len(moves))
	positions, outlines, corners := make([]Point, n), make([][]Point, n), make([]Point, 0, 4*n)
	across := int(math.Ceil(math.Sqrt(float64(t.Depth))))
	for v := range n {
		at := [3]int{v % t.Width, v / t.Width % t.Height, v / t.Width / t.Height}
		x, y := float64(at[0]+at[2]%across*(t.Width+1)), float64(at[1]+at[2]/across*(t.Height+1))
		corners = append(corners, Point{x, y}, Point{x + 1, y}, Point{x + 1, y + 1}, Point{x, y + 1})
		positions[v], outlines[v] = Point{x + 0.5, y + 0.5}, corners[4*v:4*v+4:4*v+4]
		for _, m := range moves {
			u, inside := 0, true
			for axis := 2; axis >= 0; axis-- {
				to := at[axis] + m[axis]
				inside = inside && to >= 0 && to < size[axis]
				u = u*size[axis] + (to+size[axis])%size[axis]
			}
			if inside || t.Wrap {
				edges = append(edges, [2]int32{int32(v), int32(u)})
			}
		}
	}
	g, err := New(n, edges)
	if err == nil {
		g.Positions, g.Outlines = positions, outlines
	}
	return g, err
}

// hexagons builds flat-topped cells in columns, the odd columns half a cell lower.
func (t Tiling) hexagons() (*Graph, error) {
	return t.lattice(Point{1 / math.Sqrt(12), 0.5}, [2]int{3, 2}, func(column, row int) [][2]int {
		x, y := 3*column+2, 2*row+1+column%2
		return [][2]int{{x - 1, y - 1}, {x + 1, y - 1}, {x + 2, y}, {x + 1, y + 1}, {x - 1, y + 1}, {x - 2, y}}
	})
}

// triangles builds rows of cells that point up and down by turns.
func (t Tiling) triangles() (*Graph, error) {
	return t.lattice(Point{0.75, 0.75 * math.Sqrt(3)}, [2]int{1, 1}, func(x, y int) [][2]int {
		if (x+y)%2 == 0 {
			return [][2]int{{x + 1, y}, {x + 2, y + 1}, {x, y + 1}}
		}
		return [][2]int{{x, y}, {x + 2, y}, {x + 1, y + 1}}
	})
}

// lattice builds cells whose corners are whole multiples of unit, pitch of them apart.
func (t Tiling) lattice(unit Point, pitch [2]int, corners func(column, row int) [][2]int) (*Graph, error) {
	m := newMesh[[2]int](t.Width * t.Height)
	for v := range t.Width * t.Height {
		keys := corners(v%t.Width, v/t.Width)
		outline := make([]Point, len(keys))
		for i, k := range keys {
			outline[i] = Point{float64(k[0]) * unit.X, float64(k[1]) * unit.Y}
			if t.Wrap {
				keys[i] = [2]int{k[0] % (pitch[0] * t.Width), k[1] % (pitch[1] * t.Height)}
			}
		}
		m.add(outline, keys)
	}
	return m.graph(t.Corners)
}
