// Package draw makes pictures of mazes, finished or growing: black walls on white,
// a dot for the start and a ring for the exit.
package draw

import (
	"image"
	"image/color"
	"math"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/level/maze"
)

// An ink is what a part of a picture shows.
type ink uint8

const (
	blank ink = iota
	wall
	untouched
	busy
	trail
	start
	exit
)

type palette [exit + 1]color.RGBA

var colours = palette{
	blank: {255, 255, 255, 255}, wall: {0, 0, 0, 255}, untouched: {150, 156, 168, 255}, busy: {255, 168, 38, 255},
	trail: {36, 120, 230, 255}, start: {16, 150, 72, 255}, exit: {214, 40, 40, 255},
}

func finished(m *maze.Maze) bool { return m.Start >= 0 }

// hasDoors reports whether ends on the rim get doors. Those that are close get none, as the way
// round the outside would be a few steps.
func hasDoors(m *maze.Maze) bool {
	if !finished(m) {
		return false
	}
	place := func(v int) graph.Point {
		if g := m.Graph(); g != nil {
			return g.Positions[v]
		}
		x, y := m.Place(v)
		return graph.Point{X: float64(x), Y: float64(y)}
	}
	a, b := place(m.Start), place(m.Exit)
	return m.Start == m.Exit || math.Hypot(a.X-b.X, a.Y-b.Y) >= math.Sqrt(float64(m.Census().Cells))/3
}

// floorInk returns the ink of a cell that is in use.
func floorInk(m *maze.Maze, v int) ink {
	switch {
	case !m.Floor(v):
		return wall
	case !finished(m) && !m.Blocks() && m.Degree(v) == 0:
		return untouched
	}
	return blank
}

// Picture paints a maze, and a way through it unless that is nil, at so many pixels
// a cell. With 0 the picture is about 1000 pixels long. A graph must have positions.
func Picture(m *maze.Maze, way []int, scale int) (*image.RGBA, error) {
	return (&Easel{Scale: scale}).Draw(m, way)
}

// An Easel draws the frames of one maze's film. It gives the pixels of [Picture], but on a graph it paints
// only where a frame differs from the last.
type Easel struct {
	Scale  int
	canvas *plot.Canvas
}

// Draw returns the next frame, which must not be changed and is valid until another is drawn.
func (e *Easel) Draw(m *maze.Maze, way []int) (*image.RGBA, error) {
	if m.Graph() == nil {
		return paintGrid(m, way, e.Scale)
	}
	if e.canvas != nil {
		e.canvas.Change(scene(m, way, colours))
		return e.canvas.Paint(), nil
	}
	view, err := plot.Frame(m.Graph(), e.Scale)
	if err != nil {
		return nil, err
	}
	e.canvas = plot.NewCanvas(scene(m, way, colours), view)
	return e.canvas.Paint(), nil
}
