// Package draw makes pictures of mazes, finished or growing: black walls on white,
// a dot for the start and a ring for the exit.
package draw

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"io"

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
	if m.Graph() == nil {
		return paintGrid(m, way, scale)
	}
	view, err := plot.Frame(m.Graph(), scale)
	if err != nil {
		return nil, err
	}
	return plot.Render(scene(m, way, colours), view), nil
}

// A Paper is a sheet's short and long sides in millimetres. On the zero Paper, the
// page is just as large as the maze.
type Paper struct{ Short, Long float64 }

// Common papers.
var (
	A4     = Paper{210, 297}
	A3     = Paper{297, 420}
	Letter = Paper{215.9, 279.4}
)

// margin is wider than any printer needs, in millimetres.
const margin = 12

// WriteSVG writes a finished maze, and a way through it unless that is nil, as one
// page. The page is turned to suit the maze.
func WriteSVG(to io.Writer, m *maze.Maze, way []int, paper Paper) error {
	w := bufio.NewWriter(to)
	if m.Graph() == nil {
		writeGrid(w, m, way, paper)
	} else {
		view, err := plot.Frame(m.Graph(), 0)
		if err != nil {
			return err
		}
		openPage(w, paper, float64(view.Width), float64(view.Height), view.CellWidth())
		if err := plot.WriteSVG(w, scene(m, way, colours), view); err != nil {
			return err
		}
	}
	fmt.Fprintln(w, "</g>\n</svg>")
	return w.Flush()
}

// openPage begins a page, and in its middle a group of so many units, of which a
// cell takes so many.
func openPage(w io.Writer, paper Paper, width, height, cell float64) {
	const looseCell = 5 // millimetres
	across, down := paper.Short, paper.Long
	if width > 1.02*height {
		across, down = down, across
	}
	scale := min((across-2*margin)/width, (down-2*margin)/height)
	if paper == (Paper{}) {
		scale = looseCell / cell
		across, down = width*scale, height*scale
	}
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.6gmm" height="%.6gmm" viewBox="0 0 %.6[1]g %.6[2]g">`+"\n", across, down)
	fmt.Fprintf(w, `<rect width="%.6g" height="%.6g" fill="#ffffff"/>`+"\n", across, down)
	fmt.Fprintf(w, `<g transform="translate(%.3f %.3f) scale(%.6g)">`+"\n", (across-width*scale)/2, (down-height*scale)/2, scale)
}
