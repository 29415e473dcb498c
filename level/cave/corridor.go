package cave

import (
	"image"

	"github.com/formic-lab/formic/level"
)

// A wide player moves through a map as a single tile moves through the places where
// that player can stand. So those places are what is joined up, and then widened again.

// standingRoom returns a map, smaller by side-1, whose floor is the top left tile of
// each square of floor in m. For a side of 1 that is m itself.
func standingRoom(m *level.Map, side int) *level.Map {
	for range side - 1 {
		r := image.Rect(0, 0, m.Width-1, m.Height-1)
		room := m.Crop(r)
		for _, shift := range [...]image.Point{{1, 0}, {0, 1}, {1, 1}} {
			addWalls(room, m.Crop(r.Add(shift)))
		}
		m = room
	}
	return m
}

// widen returns a map, larger by side-1, with a square of floor for each tile of m's.
func widen(m *level.Map, side int) *level.Map {
	for range side - 1 {
		wide := level.New(m.Width+1, m.Height+1)
		wide.Start, wide.Exit, wide.Rooms, wide.Things = m.Start, m.Exit, m.Rooms, m.Things
		for _, shift := range [...]image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
			wide.Carve(m, shift)
		}
		m = wide
	}
	return m
}
