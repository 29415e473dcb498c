package life

import (
	"iter"
	"math"
	"math/big"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// everywhere is wider than a world's extent, which a pattern may grow out of.
var everywhere = grid.Box{
	Min: grid.Point{X: -grid.MaxCoordinate, Y: -grid.MaxCoordinate},
	Max: grid.Point{X: grid.MaxCoordinate, Y: grid.MaxCoordinate, Z: 1},
}

// Count returns the number of cells that are alive or dying, however many.
func (w *World) Count() *big.Int {
	if w.on {
		return w.memo.Population()
	}
	return big.NewInt(w.Population())
}

// Population is [World.Count], or [math.MaxInt64] if that is less.
func (w *World) Population() int64 {
	if w.on {
		if count := w.Count(); count.IsInt64() {
			return count.Int64()
		}
		return math.MaxInt64
	}
	return w.cells.population()
}

// countWords counts the cells of any store.
func countWords(s store) (n int64) {
	for word := range s.words(everywhere) {
		n += int64(bits.OnesCount64(word.painted()))
	}
	return n
}

// countCells counts those of words that lie end to end, with their fade.
func countCells(alive, fade []uint64) (n int64) {
	depth := len(fade) / len(alive)
	for i, cells := range alive {
		for k := range depth {
			cells |= fade[i*depth+k]
		}
		n += int64(bits.OnesCount64(cells))
	}
	return n
}

// Bounds implements [grid.View].
func (w *World) Bounds() (box grid.Box) {
	if w.on {
		return w.memo.Bounds()
	}
	for word := range w.cells.words(everywhere) {
		if cells := word.painted(); cells != 0 {
			box = box.Union(grid.Box{
				Min: word.at.Add(grid.Point{X: int64(bits.TrailingZeros64(cells))}),
				Max: word.at.Add(grid.Point{X: int64(bits.Len64(cells)), Y: 1, Z: 1}),
			})
		}
	}
	return box
}

// Painted implements [grid.View]. The world must not change meanwhile.
func (w *World) Painted() iter.Seq2[grid.Point, uint8] {
	if w.on {
		return w.memo.Painted()
	}
	return func(yield func(grid.Point, uint8) bool) {
		for word := range w.cells.words(everywhere) {
			for cells := word.painted(); cells != 0; cells &= cells - 1 {
				bit := bits.TrailingZeros64(cells)
				if !yield(word.at.Add(grid.Point{X: int64(bit)}), word.state(bit, w.setup.Rule.States)) {
					return
				}
			}
		}
	}
}

// Sample implements [grid.View].
func (w *World) Sample(box grid.Box, shrink int64) *grid.Raster {
	if w.on {
		return w.memo.Sample(box, shrink)
	}
	r := grid.NewRaster(box, shrink)
	if box.Intersect(everywhere).Empty() {
		return r
	}
	painted, states := make([]uint32, len(r.Cover)), w.setup.Rule.States
	for word := range w.cells.words(box) {
		cells := word.painted() & word.span(box.Min.X, box.Max.X)
		if cells == 0 {
			continue
		}
		row := r.IndexOf(grid.Point{X: box.Min.X, Y: word.at.Y})
		for cells != 0 {
			bit := bits.TrailingZeros64(cells)
			x := word.at.X + int64(bit) - box.Min.X
			if shrink == 1 {
				r.Colour[row+int(x)] = word.state(bit, states)
				cells &= cells - 1
				continue
			}
			i, block := row+int(x/shrink), cells&(1<<(int64(bit)+min(64, shrink-x%shrink))-1)
			r.Colour[i] = word.state(bits.Len64(block)-1, states)
			painted[i] = min(painted[i]+uint32(bits.OnesCount64(block)), math.MaxInt32)
			cells &^= block
		}
	}
	for i, n := range painted {
		r.Cover[i] = uint8(min(255, math.Ceil(255*float64(n)/(float64(shrink)*float64(shrink)))))
	}
	return r
}
