package levelroom

import (
	"fmt"
	"image"
	"image/color"

	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/level/maze"
	"github.com/formic-lab/formic/level/maze/draw"
)

func (m *mazeMode) draw(c *canvas) *image.RGBA {
	z := m.made.result
	if z == nil {
		return c.blank()
	}
	floor := func(i int) color.RGBA {
		if moves := int(z.moves[i]); moves >= 0 && moves <= m.replay.frame && (m.distance || !m.replay.over()) {
			return c.distance(moves, z.most)
		}
		return c.dry
	}
	var way []int
	if m.solve && m.replay.over() {
		way = z.way
	}
	if z.tiles == nil {
		return z.plotter.paint(m.lens, c.view, [2]bool{c.view.Dark, way != nil}, func() plot.Scene {
			return draw.Scene(z.Maze, way, draw.Look{Ground: c.ground, Wall: c.hedge(z.Graph()), Way: c.way, Start: c.start, Exit: c.exit, Floor: floor})
		})
	}
	t := m.lens.overTiles(z.tiles, c.view)
	c.paintTiles(t, func(p image.Point) bool { return z.tiles.Wall(p.X, p.Y) }, func(p image.Point, wall bool, floors int) color.RGBA {
		if !wall {
			return floor(p.Y*z.tiles.Width + p.X)
		} else if floors > 0 {
			return c.wall
		}
		return c.ground
	})
	c.paintWay(t, z.Tiles(way), 0.36)
	c.paintEnds(t, z.tiles)
	return c.RGBA
}

func (m *mazeMode) panel() stage.Panel {
	cells, graphFile := m.controls()
	mask := stage.Control{Kind: stage.Select, Name: "mask", Label: "Shape", Value: m.mask, Choices: titled(maskNames...), Half: true}
	maskFile := stage.Control{Kind: stage.File, Name: "mask-file", Label: "Your own shape", Accept: maskExtensions, Hint: "The dark part of a picture. It is not in the link."}
	if mask.Choices[0].Label = "Whole"; m.maskFile != nil {
		mask.Choices, maskFile.Value = append(mask.Choices, stage.Choice{Value: fromFile, Label: m.maskFile.title}), m.maskFile.title
	}
	braid := shareSlider("braid", "Braid", m.braid, 0, 1)
	braid.Hint = "The dead ends that are opened into loops."
	controls := []stage.Control{
		{Kind: stage.Select, Name: "algorithm", Label: "Algorithm", Value: m.algorithm, Choices: titled(algorithmNames()...), Hint: algorithmLooks[maze.Algorithm(m.algorithm)]},
		cells, mask,
	}
	if m.name != fromFile {
		controls = append(controls, m.sizing().controls(1)...)
	}
	controls = append(controls, braid,
		stage.Control{Kind: stage.Segments, Name: "ends", Label: "Start and exit", Value: m.ends, Choices: []stage.Choice{{Value: "rim", Label: "On the rim"}, {Value: "far", Label: "Far apart"}}},
		stage.NewToggle("distance", "Distance", m.distance).Halved(), stage.NewToggle("solve", "Solution", m.solve).Halved(), seedControl(m.seed))
	p := stage.Panel{Alt: "A maze", Gesture: stage.Panning, Bar: m.replay.bar("Flood"), Exports: exports("maze", tileFormats), Sections: []stage.Section{
		{Title: "Maze", Controls: controls},
		{Title: "Files and paper", Folded: true, Controls: []stage.Control{
			maskFile, graphFile, {Kind: stage.Segments, Name: "paper", Label: "Page of an SVG", Value: m.paper, Choices: titled(papers...)},
		}},
	}}
	if m.name != onGrid {
		p.Exports = exports("maze", "png svg json dot graphml")
	}
	if z := m.made.result; z != nil {
		p.Alt = fmt.Sprintf("A maze of %d cells, whose solution passes through %d", z.census.Cells, len(z.way))
		p.Facts = []stage.Fact{stage.Count("Cells", z.census.Cells), stage.Count("Dead ends", z.census.DeadEnds), stage.Count("Loops", z.census.Loops), stage.Count("Cells on the way", len(z.way))}
		if z.bridged > 0 {
			p.Caption = "The shape is in pieces, so bridges join them."
		} else if z.dropped > 0 {
			p.Caption = "The graph is in pieces, so the maze is in the largest."
		}
	}
	p.Caption = m.made.caption(p.Caption)
	return p
}
