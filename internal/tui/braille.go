package tui

import (
	"image/color"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/steer"
	"github.com/formic-lab/formic/picture"
)

const (
	// faintest is the grey of a palette's last colour.
	faintest = 96
	// solid is the grey from which an unshaded pixel is always a dot; dithering
	// could miss the whole of a thin highway. It is under that of a block that
	// holds a single faintest cell, and over the tone beyond a world's edges.
	solid = 48
	// arrowScale is the least pixels a cell at which a character is no larger
	// than a cell, and so may show a heading.
	arrowScale = 4
)

// brailleBits numbers the dots of a character as Unicode does, by row and column.
var brailleBits = [4][2]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// bayer is the order in which the dots of a tile light up as it brightens.
var bayer = [4][4]uint8{{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}}

var arrows = map[grid.Lattice]map[grid.Point]rune{
	grid.Square: {{Y: -1}: '↑', {X: 1}: '→', {Y: 1}: '↓', {X: -1}: '←'},
	grid.Hex:    {{Y: -1}: '↑', {X: 1}: '↗', {X: 1, Y: 1}: '↘', {Y: 1}: '↓', {X: -1}: '↙', {X: -1, Y: -1}: '↖'},
}

// greys returns a palette whose brightness is the share of dots to raise.
func greys(colours int) picture.Palette {
	p := picture.Palette{Colours: []color.RGBA{{A: 255}}}
	for i := range max(colours-1, 1) {
		grey := uint8(255 - (255-faintest)*i/max(colours-2, 1))
		p.Colours = append(p.Colours, color.RGBA{grey, grey, grey, 255})
	}
	return p
}

func signFor(l grid.Lattice, m picture.Marker, c picture.Camera) rune {
	if arrow, ok := arrows[l][m.Facing]; ok && steer.Closeness(c) >= arrowScale {
		return arrow
	}
	return '@'
}

// braille writes eight pixels a character, from a bitmap drawn in [greys].
func braille(p bitmap) (lines []string) {
	text := make([][]rune, p.Rect.Dy()/4)
	for row := range text {
		text[row] = make([]rune, p.Rect.Dx()/2)
		for column := range text[row] {
			text[row][column] = brailleAt(p, 2*column, 4*row)
		}
	}
	for _, s := range p.signs {
		text[s.at.Y/4][s.at.X/2] = s.character
	}
	for _, row := range text {
		lines = append(lines, string(row))
	}
	return lines
}

func brailleAt(p bitmap, left, top int) rune {
	var dots rune
	for y, bits := range brailleBits {
		for x, bit := range bits {
			grey := p.RGBAAt(left+x, top+y).G
			if grey > 16*bayer[y][(left+x)%4]+8 || !p.shaded && grey >= solid {
				dots |= bit
			}
		}
	}
	if dots == 0 {
		return ' ' // some fonts draw the blank pattern as eight rings
	}
	return '\u2800' + dots
}
