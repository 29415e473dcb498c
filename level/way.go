package level

import (
	"image"
	"slices"
)

// Way returns the tiles of a shortest way from the start to the exit, or nil if there is none.
// Of the equally short ways it takes one that slants, rather than one that hugs the walls.
func (m *Map) Way() []image.Point {
	if !m.HasEnds() {
		return nil
	}
	compass := [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
	// Neighbours differ by one move, so it is enough to keep each tile's moves modulo 3: as floor in one of these.
	var rings [3]*Map
	for i := range rings {
		rings[i] = m.Clone()
		rings[i].Fill(m.Bounds(), true)
	}
	unseen := m.Clone()
	unseen.Set(m.Start.X, m.Start.Y, true)
	moves := 0
	for front := []image.Point{m.Start}; !slices.Contains(front, m.Exit); moves++ {
		var next []image.Point
		for _, p := range front {
			rings[moves%3].Set(p.X, p.Y, false)
			for _, step := range compass {
				if q := p.Add(step); !unseen.Wall(q.X, q.Y) {
					unseen.Set(q.X, q.Y, true)
					next = append(next, q)
				}
			}
		}
		if next == nil {
			return nil
		}
		front = next
	}
	way := make([]image.Point, moves+1)
	way[moves] = m.Exit
	for heading := 1; moves > 0; heading++ {
		if q := way[moves].Add(compass[heading%4]); !rings[(moves-1)%3].Wall(q.X, q.Y) {
			moves--
			way[moves] = q
		}
	}
	return way
}
