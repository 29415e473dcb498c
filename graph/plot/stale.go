package plot

import (
	"bytes"
	"image"
	"iter"
)

const tileSide = 4 // pixels

// staleTiles marks the parts of a picture that must be made again. Its boxes are in tiles.
type staleTiles struct {
	across int
	marks  []byte
}

func newStaleTiles(v View) staleTiles {
	across := v.Width/tileSide + 1
	return staleTiles{across, make([]byte, across*(v.Height/tileSide+1))}
}

func (s staleTiles) row(y int) []byte { return s.marks[y*s.across:][:s.across] }

func (s staleTiles) add(box image.Rectangle) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		row := s.row(y)[box.Min.X:box.Max.X]
		for x := range row {
			row[x] = 1
		}
	}
}

func (s staleTiles) touch(box image.Rectangle) bool {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		if bytes.IndexByte(s.row(y)[box.Min.X:box.Max.X], 1) >= 0 {
			return true
		}
	}
	return false
}

// within gives the stale stretches of a line from left up to right, in units of which a tile has so many a side.
func (s staleTiles) within(y, left, right, side int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		row := s.row(y / side)[:(right+side-1)/side]
		for x := left / side; x < len(row); {
			skip := bytes.IndexByte(row[x:], 1)
			if skip < 0 {
				return
			}
			from := x + skip
			x = from + bytes.IndexByte(row[from:], 0)
			if x < from {
				x = len(row)
			}
			if !yield(max(left, from*side), min(right, x*side)) {
				return
			}
		}
	}
}
