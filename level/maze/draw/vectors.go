package draw

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"iter"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/level/maze"
)

// A Drawing is a maze as vectors, in units of its own.
type Drawing struct {
	Width, Height float64
	Cell          float64 // the width of one
	// Trace draws it on white, with a way through it unless that is nil.
	Trace func(pen plot.Pen, way []int)
}

// Vectors returns the drawing of a finished maze. A graph must have positions.
func Vectors(m *maze.Maze) (Drawing, error) {
	if m.Graph() == nil {
		size := m.TileSize()
		trace := func(pen plot.Pen, way []int) { traceGrid(pen, m, way) }
		return Drawing{float64(size.X + 1), float64(size.Y + 1), 2, trace}, nil
	}
	view, err := plot.Frame(m.Graph(), 0)
	trace := func(pen plot.Pen, way []int) { scene(m, way, colours).Trace(pen, view) }
	return Drawing{float64(view.Width), float64(view.Height), view.CellWidth(), trace}, err
}

// A Paper is a sheet's short and long sides in millimetres. On the zero Paper, the
// page is just as large as the maze.
type Paper struct{ Short, Long float64 }

// Common papers.
var (
	A3     = Paper{297, 420}
	A4     = Paper{210, 297}
	A5     = Paper{148, 210}
	Letter = Paper{215.9, 279.4}
)

// Margin is wider than any printer needs, in millimetres.
const Margin = 12

// WriteSVG writes a finished maze, and a way through it unless that is nil, as one
// page. The page is turned to suit the maze.
func WriteSVG(to io.Writer, m *maze.Maze, way []int, paper Paper) error {
	const looseCell = 5 // millimetres
	d, err := Vectors(m)
	if err != nil {
		return err
	}
	across, down := paper.Short, paper.Long
	if d.Width > 1.02*d.Height {
		across, down = down, across
	}
	scale := min((across-2*Margin)/d.Width, (down-2*Margin)/d.Height)
	if paper == (Paper{}) {
		scale = looseCell / d.Cell
		across, down = d.Width*scale, d.Height*scale
	}
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%.6gmm" height="%.6gmm" viewBox="0 0 %.6[1]g %.6[2]g">
<rect width="%.6[1]g" height="%.6[2]g" fill="#ffffff"/>
<g transform="translate(%.3[3]f %.3[4]f) scale(%.6[5]g)">
`, across, down, (across-d.Width*scale)/2, (down-d.Height*scale)/2, scale)
	d.Trace(plot.SVGPen{To: w}, way)
	fmt.Fprintln(w, "</g>\n</svg>")
	return w.Flush()
}

// centre returns the middle of a tile in a drawing, whose unit is a tile.
func centre(tile image.Point) graph.Point {
	return graph.Point{X: float64(tile.X + 1), Y: float64(tile.Y + 1)}
}

func traceGrid(pen plot.Pen, m *maze.Maze, way []int) {
	s, room := newSheet(m), 2.0
	if m.Blocks() {
		room = 1.2
		pen.Paths(plot.Style{Fill: colours[wall], Line: colours[wall], Width: 0.04}, s.blocks)
	} else {
		pen.Paths(plot.Style{Line: colours[wall], Width: 0.25, Square: true}, s.lines)
	}
	pen.Paths(plot.Style{Line: colours[trail], Width: room / 4}, func(yield func([]graph.Point) bool) {
		step := make([]graph.Point, 2)
		for i := 1; i < len(way); i++ {
			step[0], step[1] = centre(m.Tile(way[i-1])), centre(m.Tile(way[i]))
			if !yield(step) {
				return
			}
		}
	})
	pen.Disc(centre(m.Tile(m.Start)), 0.3*room, colours[start], "")
	pen.Disc(centre(m.Tile(m.Exit)), 0.3*room, colours[exit], "")
	pen.Disc(centre(m.Tile(m.Exit)), 0.16*room, colours[blank], "")
}

// lines gives each straight wall as one stroke, which suits plotters.
func (s sheet) lines(yield func([]graph.Point) bool) {
	line := make([]graph.Point, 2)
	for _, along := range []image.Point{{1, 0}, {0, 1}} {
		for line[0], line[1] = range s.runs(along, 2) {
			if line[0] != line[1] && !yield(line) {
				return
			}
		}
	}
}

// blocks gives the rock as rectangles.
func (s sheet) blocks(yield func([]graph.Point) bool) {
	box := make([]graph.Point, 4)
	for a, b := range s.runs(image.Pt(1, 0), 1) {
		box[0], box[1] = graph.Point{X: a.X - 0.5, Y: a.Y - 0.5}, graph.Point{X: b.X + 0.5, Y: a.Y - 0.5}
		box[3], box[2] = graph.Point{X: a.X - 0.5, Y: a.Y + 0.5}, graph.Point{X: b.X + 0.5, Y: a.Y + 0.5}
		if !yield(box) {
			return
		}
	}
}

// runs gives the ends of each stretch of wall along the rows or the columns that are so far apart.
func (s sheet) runs(along image.Point, apart int) iter.Seq2[graph.Point, graph.Point] {
	bounds, aside := image.Rectangle{Max: s.size}, image.Pt(along.Y, along.X).Mul(apart)
	return func(yield func(a, b graph.Point) bool) {
		for line := (image.Point{}); line.In(bounds); line = line.Add(aside) {
			for p := line; p.In(bounds); p = p.Add(along) {
				first := p
				for p.In(bounds) && *s.at(p) == wall {
					p = p.Add(along)
				}
				if p != first && !yield(centre(first), centre(p.Sub(along))) {
					return
				}
			}
		}
	}
}
