package highway

import (
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A pointSet numbers points as they come. A map would be most of the cost of a short orbit.
type pointSet struct {
	points []grid.Point
	slots  []int32 // open-addressed: a number plus 1, or 0
}

// newPointSet returns a set that will be offered so many points, counting repeats.
func newPointSet(offers int) pointSet {
	room := min(offers/2+1, 1<<10)
	return pointSet{make([]grid.Point, 0, room), make([]int32, 2<<bits.Len(uint(room)))}
}

// slot returns where p is, or would go.
func (s *pointSet) slot(p grid.Point) *int32 {
	hash := uint64(p.X)*0x9E3779B97F4A7C15 + uint64(p.Y)*0xD6E8FEB86659FD93 + uint64(p.Z)*0xA0761D6478BD642F
	for i := hash >> bits.LeadingZeros64(uint64(len(s.slots)-1)); ; i++ {
		if slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot == 0 || s.points[*slot-1] == p {
			return slot
		}
	}
}

// find returns the number of p, or -1.
func (s *pointSet) find(p grid.Point) int { return int(*s.slot(p)) - 1 }

// add returns the number of p, which is the next if p is new.
func (s *pointSet) add(p grid.Point) int {
	if 2*len(s.points) >= len(s.slots) {
		s.slots = make([]int32, 2*len(s.slots))
		for i, old := range s.points {
			*s.slot(old) = int32(i + 1)
		}
	}
	slot := s.slot(p)
	if *slot == 0 {
		s.points = append(s.points, p)
		*slot = int32(len(s.points))
	}
	return int(*slot) - 1
}
