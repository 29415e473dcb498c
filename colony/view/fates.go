package view

import (
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/rgb"
)

// Fates returns a small picture of a game's ground and food, with a cross where each of some ants died,
// and a blue dot where each of some others stands.
func Fates(g *colony.Game, dead, still []colony.Point) Picture {
	l := newLayout(g.Board, stillSide/2, false)
	arm := max(0.6*float64(l.width), 4)
	stroke := func(a, b vec) []vec { return line([]vec{a, b}, arm/2).outlines[0] }
	cross := shape{outlines: [][]vec{stroke(vec{-arm, -arm}, vec{arm, arm}), stroke(vec{-arm, arm}, vec{arm, -arm})}}
	dot := shape{outlines: [][]vec{disc(vec{}, 0.7*arm)}}
	return Picture{l.size, func(s sheet) {
		l.paintGround(s)
		for i, cell := range g.Cells {
			l.paintFood(s, g.Board.Point(i), int(cell.Food))
		}
		for _, p := range still {
			s.stamp(&dot, l.centre(p), rgb.Of(0x0b57d0))
		}
		for _, p := range dead {
			s.stamp(&cross, l.centre(p), colourInks[colony.Black])
		}
	}}
}
