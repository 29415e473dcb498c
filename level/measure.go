package level

import "math/bits"

// Measures describe a map.
type Measures struct {
	Width      int     `json:"width"`
	Height     int     `json:"height"`
	Floor      int     `json:"floor"` // tiles
	FloorShare float64 `json:"floor_share"`
	Regions    int     `json:"regions"`
	// PathLength is the fewest moves from the start to the exit: 0 if there is no way,
	// or the map has no ends.
	PathLength int `json:"path_length"`
	// DeadEnds are the tiles of floor with just one neighbour of floor.
	DeadEnds int     `json:"dead_ends"`
	Start    *[2]int `json:"start"` // x and y, or nil
	Exit     *[2]int `json:"exit"`
}

// Measure takes a map's measures.
func Measure(m *Map) Measures { return MeasureKnowing(m, 0) }

// MeasureKnowing is [Measure] without its longest part, unless pathLength is 0.
func MeasureKnowing(m *Map, pathLength int) Measures {
	s := Measures{Width: m.Width, Height: m.Height, Floor: m.Floor(), Regions: m.countRegions(), DeadEnds: m.DeadEnds()}
	s.FloorShare = float64(s.Floor) / float64(m.Width*m.Height)
	if m.HasEnds() {
		s.Start, s.Exit = &[2]int{m.Start.X, m.Start.Y}, &[2]int{m.Exit.X, m.Exit.Y}
		s.PathLength = pathLength
		if pathLength == 0 {
			s.PathLength = max(m.Distance(m.Start, m.Exit), 0)
		}
	}
	return s
}

// DeadEnds counts the tiles of floor with just one neighbour of floor.
func (m *Map) DeadEnds() int {
	n := 0
	for y := range m.Height {
		before, here := uint64(0), m.floor(0, y)
		for i := range m.Stride {
			after, up, down := m.floor(i+1, y), m.floor(i, y-1), m.floor(i, y+1)
			left, right := here<<1|before>>63, here>>1|after<<63
			n += bits.OnesCount64(here & (up ^ down ^ left ^ right) &^ (up&down | left&right))
			before, here = here, after
		}
	}
	return n
}
