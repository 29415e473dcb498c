package level

import (
	"bytes"
	"image"
	"strings"
)

// Things are the objects of one name in a map, each on a tile of floor.
type Things struct {
	Name   string   `json:"name"`
	Places [][2]int `json:"places"` // x and y
}

// A Room is where a hand-made room lies in a map.
type Room struct {
	Name   string `json:"name"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Bounds returns the rectangle of its tiles.
func (r Room) Bounds() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// Letters returns what stands in text for each of the map's Things: the first small letter
// of its name that is free, or else of the alphabet.
func (m *Map) Letters() (letters []byte) {
	for _, things := range m.Things {
		choices := strings.ToLower(things.Name) + "abcdefghijklmnopqrstuvwxyz"
		letter := byte('?')
		for _, c := range []byte(choices) {
			if 'a' <= c && c <= 'z' && bytes.IndexByte(letters, c) < 0 {
				letter = c
				break
			}
		}
		letters = append(letters, letter)
	}
	return letters
}

// A mark is a letter in a row of text.
type mark struct {
	x      int
	letter byte
}

// marks returns those of the things and the ends, by row.
func (m *Map) marks() map[int][]mark {
	rows := map[int][]mark{}
	add := func(p image.Point, letter byte) {
		if p.In(m.Bounds()) {
			rows[p.Y] = append(rows[p.Y], mark{p.X, letter})
		}
	}
	for i, letter := range m.Letters() {
		for _, p := range m.Things[i].Places {
			add(image.Pt(p[0], p[1]), letter)
		}
	}
	add(m.Exit, 'E')
	add(m.Start, 'S')
	return rows
}
