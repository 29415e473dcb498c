package cave

import (
	"image"
	"iter"

	"github.com/formic-lab/formic/level"
)

// tilesOf gives those of a rectangle, in reading order.
func tilesOf(r image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if !yield(image.Pt(x, y)) {
					return
				}
			}
		}
	}
}

// floorOf gives a map's tiles of floor, in reading order.
func floorOf(m *level.Map) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for p := range tilesOf(m.Bounds()) {
			if !m.Wall(p.X, p.Y) && !yield(p) {
				return
			}
		}
	}
}

// invert swaps wall and floor in m, and returns it.
func invert(m *level.Map) *level.Map {
	for i, word := range m.Walls {
		m.Walls[i] = ^word
	}
	return m
}

// addWalls gives m the walls of another map of its size, and returns it.
func addWalls(m, other *level.Map) *level.Map {
	for i, word := range other.Walls {
		m.Walls[i] |= word
	}
	return m
}
