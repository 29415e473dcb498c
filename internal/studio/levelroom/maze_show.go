package levelroom

import (
	"fmt"
	"image"
	"image/color"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/maze/draw"
)

func (m *mazeMode) draw(c *canvas) *image.RGBA {
	z := m.made.Result
	if z == nil {
		return m.made.Instead(&c.Surface)
	}
	floor := func(i int) color.RGBA {
		if moves := int(z.moves[i]); moves >= 0 && moves <= m.replay.frame && (m.distance || !m.replay.over()) {
			return c.distance(moves, z.most)
		}
		return c.dry
	}
	var way []int
	if m.Solve && m.replay.over() {
		way = z.way
	}
	if z.tiles == nil {
		return z.plotter.Paint(m.lens, c.View, [2]bool{c.View.Dark, way != nil}, func() plot.Scene {
			return draw.Scene(z.Maze, way, draw.Look{
				Ground: c.ground, Wall: c.hedge(z.Graph()), Way: c.way, Start: c.start, Exit: c.exit, Floor: floor,
			})
		})
	}
	t := overTiles(&m.lens, z.tiles, c.View)
	c.paintTiles(t, wallsOf(z.tiles), func(p image.Point, wall bool, floors int) color.RGBA {
		if !wall {
			return floor(p.Y*z.tiles.Width + p.X)
		}
		if floors > 0 {
			return c.wall
		}
		return c.ground
	})
	c.paintWay(t, z.Tiles(way), 0.36)
	c.paintEnds(t, z.tiles)
	return c.RGBA
}

func (m *mazeMode) sections() []stage.Section {
	cells, graphFile := m.Controls()
	mask, maskFile := m.maskControls()
	plain := stage.ControlsOf(m.rows().Without("seed"))
	main := []stage.Control{plain.Take("algorithm").Hinted(algorithmLooks[m.Algorithm]), cells, mask}
	if m.Name != kit.FromFile {
		main = append(main, m.sizing().Controls(1)...)
	}
	main = append(main, plain.Take("braid"), plain.Take("ends").Relabelled("On the rim", "Far apart"),
		plain.Take("difficulty"),
		stage.NewToggle("distance", "Distance", m.distance).Halved(), plain.Take("solve").Halved(), kit.SeedControl(m.Seed))
	book := []stage.Control{plain.Take("count"), plain.Take("per-page"), plain.Take("answers"), plain.Take("paper")}
	return []stage.Section{
		{Title: "Maze", Controls: append(main, plain.Rest()...)},
		{Title: "Book and paper", Folded: true, Controls: book},
		{Title: "Files", Folded: true, Controls: []stage.Control{maskFile, graphFile}},
	}
}

func (m *mazeMode) panel() stage.Panel {
	p := stage.Panel{Alt: "A maze", Gesture: stage.Panning, Bar: m.replay.bar("Flood"), Sections: m.sections()}
	name := fileName("maze", m.Solve)
	p.Exports = kit.Exports(name, tileFormats)
	if m.Name != kit.OnGrid {
		p.Exports = kit.Exports(name, "png svg json dot graphml")
	}
	p.Exports = append(p.Exports, stage.Offer("Book", "mazes", "pdf")...)
	if z := m.made.Result; z != nil {
		p.Alt = fmt.Sprintf("A maze of %d cells, whose solution passes through %d", z.census.Cells, len(z.way))
		p.Facts = []stage.Fact{
			stage.Count("Cells", z.census.Cells), stage.Count("Dead ends", z.census.DeadEnds),
			stage.Count("Loops", z.census.Loops), stage.Count("Cells on the way", len(z.way)),
			stage.Count("Difficulty", z.difficulty),
		}
		if z.bridged > 0 {
			p.Caption = "The shape is in pieces, so bridges join them."
		} else if z.dropped > 0 {
			p.Caption = "The graph is in pieces, so the maze is in the largest."
		}
	}
	p.Caption = m.made.Caption(p.Caption)
	return p
}

func (*mazeMode) cards(bool) []stage.Card { return nil }
