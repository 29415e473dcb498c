package part

import (
	"slices"

	"github.com/formic-lab/formic/shape"
)

// links returns the free cells of struts, of some half-width, that join every support and solid cell
// to the largest piece. The optimiser leaves out whatever carries no load, but the part must have it.
func (m *maker) links(f *Field, regions []shape.Region, half float64) (cells []int) {
	piece, largest := pieces(f)
	// A search spreads from the largest piece. Each cell notes where it came from, and how many were reached before it.
	from, order := make([]int, len(piece)), make([]int, len(piece))
	var reached []int
	for i := range piece {
		if piece[i] == largest {
			reached = append(reached, i)
			from[i], order[i] = i, len(reached)
		}
	}
	for k := 0; k < len(reached); k++ {
		for _, j := range f.beside(make([]int, 0, 4), reached[k]) {
			if order[j] == 0 && regions[j] != shape.Empty {
				reached = append(reached, j)
				from[j], order[j] = reached[k], len(reached)
			}
		}
	}
	var starts []int
	joined := map[int]bool{largest: true}
	for _, i := range reached {
		if regions[i] == shape.Solid && !joined[piece[i]] {
			joined[piece[i]] = true
			starts = append(starts, i)
		}
	}
	for _, s := range m.Supports {
		nearest, touched := -1, false
		s.eachCell(f, 0.75*f.Cell, func(i int) {
			touched = touched || joined[piece[i]]
			if order[i] > 0 && (nearest < 0 || order[i] < order[nearest]) {
				nearest = i
			}
		})
		if !touched && nearest >= 0 {
			starts = append(starts, nearest)
		}
	}
	for _, start := range starts {
		path := []int{start}
		for i := start; from[i] != i; i = from[i] {
			path = append(path, from[i])
		}
		for _, p := range straightened(f, regions, path) {
			Zone{Low: p, High: p, Radius: half}.eachCell(f, 0, func(i int) { cells = append(cells, i) })
		}
	}
	slices.Sort(cells)
	return slices.DeleteFunc(slices.Compact(cells), func(i int) bool { return regions[i] != shape.Free })
}

// pieces numbers, from 1, the pieces of a field that are over half full, and returns the largest's number.
func pieces(f *Field) (piece []int, largest int) {
	piece = make([]int, len(f.Values))
	most, largest := 0, -1
	for start := range piece {
		if piece[start] != 0 || f.Values[start] <= 0.5 {
			continue
		}
		piece[start] = start + 1
		cells := []int{start}
		for k := 0; k < len(cells); k++ {
			for _, j := range f.beside(make([]int, 0, 4), cells[k]) {
				if piece[j] == 0 && f.Values[j] > 0.5 {
					piece[j] = start + 1
					cells = append(cells, j)
				}
			}
		}
		if len(cells) > most {
			most, largest = len(cells), start+1
		}
	}
	return piece, largest
}

// straightened returns points along a path of cells: on a straight line, if no empty cell is in its way.
func straightened(f *Field, regions []shape.Region, path []int) []Point {
	line := divided([]Point{f.centre(path[0]), f.centre(path[len(path)-1])}, f.Cell/2)
	blocked := func(p Point) bool { return regions[int(p.Y/f.Cell)*f.Width+int(p.X/f.Cell)] == shape.Empty }
	if !slices.ContainsFunc(line, blocked) {
		return line
	}
	line = line[:0]
	for _, i := range path {
		line = append(line, f.centre(i))
	}
	return line
}
