package pattern

import (
	"encoding/binary"
	"iter"

	"github.com/formic-lab/formic/grid"
)

// runs holds painted cells at about three bytes a run, and blanks at no cost.
//
// A packed run is its colour and two varints: the gap since the last run, and
// its length. Colour 0 instead moves to the start of the row at the Y and Z
// that follow it.
type runs struct {
	packed     []byte
	packedEnd  grid.Point
	open       grid.Run // the last run, which may still grow
	population int64
	maxColour  uint8
}

// paint adds cells. They come in reading order, with no negative coordinate.
func (s *runs) paint(start grid.Point, length int64, colour uint8) {
	if colour == 0 {
		return
	}
	s.population += length
	if colour == s.open.Colour && start == s.openEnd() {
		s.open.Length += length
		return
	}
	if s.open.Length > 0 {
		s.packOpen()
	}
	s.open.Start, s.open.Length, s.open.Colour = start, length, colour
	s.maxColour = max(s.maxColour, colour)
}

// openEnd is s.open.End(), whose copy of the run would stall the processor.
func (s *runs) openEnd() grid.Point { return s.open.Start.Add(grid.Point{X: s.open.Length}) }

func (s *runs) packOpen() {
	start := s.open.Start
	if start.Y != s.packedEnd.Y || start.Z != s.packedEnd.Z {
		s.pack(0, start.Y, start.Z)
		s.packedEnd.X = 0
	}
	s.pack(s.open.Colour, start.X-s.packedEnd.X, s.open.Length)
	s.packedEnd = s.openEnd()
}

func (s *runs) pack(colour uint8, a, b int64) {
	packed := s.packed
	packed = append(packed, colour)
	packed = binary.AppendUvarint(packed, uint64(a))
	s.packed = binary.AppendUvarint(packed, uint64(b))
}

func (s *runs) all() iter.Seq[grid.Run] {
	return func(yield func(grid.Run) bool) {
		var at grid.Point
		for rest := s.packed; len(rest) > 0; {
			colour := rest[0]
			a, aSize := binary.Uvarint(rest[1:])
			b, bSize := binary.Uvarint(rest[1+aSize:])
			rest = rest[1+aSize+bSize:]
			if colour == 0 {
				at = grid.Point{Y: int64(a), Z: int64(b)}
				continue
			}
			at.X += int64(a)
			if !yield(grid.Run{Start: at, Length: int64(b), Colour: colour}) {
				return
			}
			at.X += int64(b)
		}
		if s.open.Length > 0 {
			yield(s.open)
		}
	}
}
