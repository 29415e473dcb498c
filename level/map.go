// Package level holds tile maps of wall and floor: their regions, the tunnels that
// join those, and their measures. Moves are four-way throughout.
package level

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math/bits"
	"slices"
	"strings"
)

// MaxSide is the most tiles along a side of a map.
const MaxSide = 1 << 15

// Nowhere is the start or exit of a map that has none.
var Nowhere = image.Pt(-1, -1)

// A Map is a rectangle of tiles, x growing right and y down.
type Map struct {
	Width, Height int
	Stride        int // words a row
	// Walls has bit x%64 of word y*Stride+x/64 set for a wall. The bits past the end
	// of a row mean nothing.
	Walls       []uint64
	Start, Exit image.Point // on floor, or Nowhere
	Rooms       []Room
	Things      []Things
}

// New returns a map that is all wall, with no start or exit. It panics unless each
// side is from 1 to [MaxSide].
func New(width, height int) *Map {
	if min(width, height) < 1 || max(width, height) > MaxSide {
		panic(fmt.Sprintf("level: no map is %dx%d", width, height))
	}
	stride := (width + 63) / 64
	walls := slices.Repeat([]uint64{^uint64(0)}, stride*height)
	return &Map{Width: width, Height: height, Stride: stride, Walls: walls, Start: Nowhere, Exit: Nowhere}
}

// Clone returns a copy that shares only the lists of rooms and things.
func (m *Map) Clone() *Map {
	c := *m
	c.Walls = slices.Clone(m.Walls)
	return &c
}

// Bounds returns the rectangle of the tiles.
func (m *Map) Bounds() image.Rectangle { return image.Rect(0, 0, m.Width, m.Height) }

// Row returns the words of one row, which may be changed.
func (m *Map) Row(y int) []uint64 { return m.Walls[y*m.Stride : (y+1)*m.Stride] }

// Wall reports whether a tile is wall, as all those outside the map are.
func (m *Map) Wall(x, y int) bool {
	return uint(x) >= uint(m.Width) || uint(y) >= uint(m.Height) || m.Walls[y*m.Stride+x>>6]>>(x&63)&1 != 0
}

// Set makes a tile of the map wall or floor.
func (m *Map) Set(x, y int, wall bool) {
	if word := &m.Walls[y*m.Stride+x>>6]; wall {
		*word |= 1 << (x & 63)
	} else {
		*word &^= 1 << (x & 63)
	}
}

// Fill makes the part of r that is in the map wall or floor.
func (m *Map) Fill(r image.Rectangle, wall bool) {
	r = r.Intersect(m.Bounds())
	for y := r.Min.Y; y < r.Max.Y; y++ {
		m.fillRun(y, r.Min.X, r.Max.X, wall)
	}
}

func (m *Map) fillRun(y, from, to int, wall bool) {
	for row := m.Row(y); from < to; from = from&^63 + 64 {
		if mask := ^uint64(0) >> (64 - min(to-from, 64)) << (from & 63); wall {
			row[from>>6] |= mask
		} else {
			row[from>>6] &^= mask
		}
	}
}

// IsFloor reports whether all of r is floor.
func (m *Map) IsFloor(r image.Rectangle) bool {
	if !r.In(m.Bounds()) {
		return false
	}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x = x&^63 + 64 {
			if m.Row(y)[x>>6]>>(x&63)<<(64-min(r.Max.X-x, 64)) != 0 {
				return false
			}
		}
	}
	return true
}

// Seal makes the outermost tiles wall.
func (m *Map) Seal() {
	m.fillRun(0, 0, m.Width, true)
	m.fillRun(m.Height-1, 0, m.Width, true)
	for y := range m.Height {
		m.Set(0, y, true)
		m.Set(m.Width-1, y, true)
	}
}

// Crop returns the tiles of r as a new map, with no start or exit. Where r reaches
// outside m they are wall.
func (m *Map) Crop(r image.Rectangle) *Map {
	c := New(r.Dx(), r.Dy())
	c.Carve(m, r.Min.Mul(-1))
	return c
}

// Carve adds the floor of another map, whose top left tile lies at the given place.
func (m *Map) Carve(from *Map, at image.Point) {
	for y := max(at.Y, 0); y < min(at.Y+from.Height, m.Height); y++ {
		row := m.Row(y)
		for i := range row {
			row[i] &^= from.FloorFrom(64*i-at.X, y-at.Y)
		}
	}
}

// FloorFrom returns 64 tiles of a row, the first in the lowest bit, with bits set for floor.
func (m *Map) FloorFrom(x, y int) uint64 {
	return m.floor(x>>6, y)>>(x&63) | m.floor(x>>6+1, y)<<(64-x&63)
}

// floor returns word i of a row, with bits set for floor. There is none outside the map.
func (m *Map) floor(i, y int) uint64 {
	if uint(i) >= uint(m.Stride) || uint(y) >= uint(m.Height) {
		return 0
	}
	word := ^m.Walls[y*m.Stride+i]
	if i == m.Stride-1 {
		word &= ^uint64(0) >> (-m.Width & 63)
	}
	return word
}

// Floor counts the tiles that are not wall.
func (m *Map) Floor() int {
	n := 0
	for y := range m.Height {
		for _, walls := range m.Row(y)[:m.Stride-1] {
			n += bits.OnesCount64(^walls)
		}
		n += bits.OnesCount64(m.floor(m.Stride-1, y))
	}
	return n
}

// HasEnds reports whether the map has a start and an exit.
func (m *Map) HasEnds() bool { return m.Start != Nowhere && m.Exit != Nowhere }

// String draws the map in lines of # for wall, . for floor, S for the start, E for the exit,
// and [Map.Letters] for things.
func (m *Map) String() string {
	var text strings.Builder
	text.Grow((m.Width + 1) * m.Height)
	_ = m.WriteText(&text) // a Builder never fails
	return text.String()
}

// WriteText writes what [Map.String] returns, a line at a time.
func (m *Map) WriteText(w io.Writer) error {
	line := make([]byte, 64*m.Stride+1)
	marks := m.marks()
	for y := range m.Height {
		for i, word := range m.Row(y) {
			for k := 0; k < 64; k += 8 {
				// Each of eight bits moves to the bottom of a byte of its own.
				const ones = 0x0101010101010101
				walls := (word>>k&0xff*ones&0x8040201008040201 + 0x7f*ones) >> 7 & ones
				binary.LittleEndian.PutUint64(line[64*i+k:], '.'*ones-('.'-'#')*walls)
			}
		}
		for _, mark := range marks[y] {
			line[mark.x] = mark.letter
		}
		line[m.Width] = '\n'
		if _, err := w.Write(line[:m.Width+1]); err != nil {
			return err
		}
	}
	return nil
}
