package part

import "math"

// A Field is a value for each cell, in rows from the top left.
type Field struct {
	Width, Height int
	Cell          float64 // the side of each
	Values        []float64
}

// at smooths with a quadratic B-spline, which leaves straight edges where they are and is
// narrow enough to keep a member one cell wide.
func (f *Field) at(p Point) (value float64) {
	columns, across := spline(p.X/f.Cell, f.Width)
	rows, down := spline(p.Y/f.Cell, f.Height)
	for j, y := range rows {
		row := f.Values[y*f.Width:]
		value += down[j] * (across[0]*row[columns[0]] + across[1]*row[columns[1]] + across[2]*row[columns[2]])
	}
	return value
}

func spline(at float64, cells int) ([3]int, [3]float64) {
	if at < 0 {
		at = 0
	}
	cell := min(int(at), cells)
	t := at - float64(cell)
	return [3]int{max(cell-1, 0), min(cell, cells-1), min(cell+1, cells-1)},
		[3]float64{(1 - t) * (1 - t) / 2, 0.5 + t*(1-t), t * t / 2}
}

// Blurred returns the field with each cell mixed with its neighbours.
func (f *Field) Blurred() *Field {
	out := &Field{f.Width, f.Height, f.Cell, make([]float64, len(f.Values))}
	weights := [3]float64{0.25, 0.5, 0.25}
	f.eachBlock(func(i int, block *[9]int) {
		for k, j := range block {
			out.Values[i] += weights[k%3] * weights[k/3] * f.Values[j]
		}
	})
	return out
}

// Eased returns densities with the steps taken out of slanting edges. It blurs only the cells that are
// next to the depths of a member or a gap, so thin ones stay.
func (f *Field) Eased() *Field {
	soft := f.Blurred()
	out := &Field{f.Width, f.Height, f.Cell, make([]float64, len(f.Values))}
	f.eachBlock(func(i int, block *[9]int) {
		side, depth := math.Copysign(1, f.Values[i]-0.5), 0.0
		for _, j := range block {
			if d := side * (soft.Values[j] - 0.5); d > depth {
				depth = d
			}
		}
		share := min(max((depth-0.15)/0.2, 0), 1)
		out.Values[i] = f.Values[i] + share*(soft.Values[i]-f.Values[i])
	})
	return out
}

// eachBlock visits each cell with the nine round it. Those beyond the edge repeat it.
func (f *Field) eachBlock(visit func(i int, block *[9]int)) {
	var block [9]int
	for y := range f.Height {
		for x := range f.Width {
			for k := range block {
				block[k] = min(max(y+k/3-1, 0), f.Height-1)*f.Width + min(max(x+k%3-1, 0), f.Width-1)
			}
			visit(y*f.Width+x, &block)
		}
	}
}

func (f *Field) centre(i int) Point {
	return Point{X: float64(i%f.Width) + 0.5, Y: float64(i/f.Width) + 0.5}.Times(f.Cell)
}

// beside appends the cells that share a side with cell i.
func (f *Field) beside(to []int, i int) []int {
	if i%f.Width > 0 {
		to = append(to, i-1)
	}
	if i%f.Width < f.Width-1 {
		to = append(to, i+1)
	}
	if i >= f.Width {
		to = append(to, i-f.Width)
	}
	if i+f.Width < f.Width*f.Height {
		to = append(to, i+f.Width)
	}
	return to
}
