package grid

import (
	"iter"
	"slices"
)

// A placed is a node with its least cell.
type placed struct {
	node  Node
	least Point
}

// Painted implements [View]. The grid must not change meanwhile.
func (g *Grid) Painted() iter.Seq2[Point, uint8] {
	return func(yield func(Point, uint8) bool) {
		t := *g.Freeze()
		if t.Root != Blank {
			t.readBand([]placed{{t.Root, t.Min}}, t.Level, yield)
		}
	}
}

// readBand yields the cells of nodes that lie side by side: in the same rows,
// or in three dimensions the same layers.
func (f *Forest) readBand(band []placed, level uint, yield func(Point, uint8) bool) bool {
	if level == f.LeafLevel() {
		return f.readLeaves(band, yield)
	}
	for first := 0; first < f.fan(); first += f.fan() / 2 {
		var half []placed
		for _, p := range band {
			parts := f.Split(p.node)
			for i := first; i < first+f.fan()/2; i++ {
				if parts[i] != Blank {
					half = append(half, placed{parts[i], partMin(p.least, level, i)})
				}
			}
		}
		if len(half) > 0 && !f.readBand(half, level-1, yield) {
			return false
		}
	}
	return true
}

func (f *Forest) readLeaves(band []placed, yield func(Point, uint8) bool) bool {
	slices.SortFunc(band, func(a, b placed) int { return readingOrder(a.least, b.least) })
	size := f.cube(Point{}, f.LeafLevel()).Size()
	for z := range size.Z {
		for rest := band; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].least.Y == rest[0].least.Y {
				n++
			}
			for y := range size.Y {
				for _, leaf := range rest[:n] {
					for x, colour := range f.Cells(leaf.node)[f.leafOffset(Point{0, y, z}):][:size.X] {
						if colour != 0 && !yield(leaf.least.Add(Point{int64(x), y, z}), colour) {
							return false
						}
					}
				}
			}
			rest = rest[n:]
		}
	}
	return true
}
