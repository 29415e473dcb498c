package grid

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"
)

// A Map is the plainest [View]: a colour for each listed cell. It suits a
// handful of cells, and tests hold [Grid] equal to it.
type Map map[Point]uint8

// Bounds implements [View].
func (m Map) Bounds() Box {
	var bounds Box
	for p, colour := range m {
		if colour != 0 {
			bounds = bounds.Union(BoxAt(p))
		}
	}
	return bounds
}

// Painted implements [View].
func (m Map) Painted() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		for _, p := range slices.SortedFunc(maps.Keys(m), readingOrder) {
			if m[p] != 0 && !yield(p, m[p]) {
				return
			}
		}
	}
}

// Sample implements [View].
func (m Map) Sample(box Box, shrink int64) *Raster {
	r := NewRaster(box, shrink)
	painted := make([]float64, len(r.Cover))
	for p, colour := range m.Painted() {
		if p.In(box) {
			i := r.IndexOf(p)
			r.Colour[i] = colour
			if shrink > 1 {
				painted[i]++
			}
		}
	}
	r.SetCover(painted)
	return r
}

// SetCover fills r.Cover from the number of painted cells in each block.
func (r *Raster) SetCover(painted []float64) {
	side := float64(r.Shrink)
	volume := side * side * min(side, float64(r.Box.Size().Z))
	for i, n := range painted {
		if n > 0 {
			r.Cover[i] = uint8(min(255, int(math.Ceil(255*n/volume))))
		}
	}
}

func readingOrder(p, q Point) int {
	return cmp.Or(cmp.Compare(p.Z, q.Z), cmp.Compare(p.Y, q.Y), cmp.Compare(p.X, q.X))
}
