package plot

import (
	"image/color"
	"iter"

	"github.com/formic-lab/formic/graph"
)

// A Pen draws vectors in some format. Y grows downwards.
type Pen interface {
	// Paths draws lines through points, which it does not keep. With a fill they are closed.
	Paths(Style, iter.Seq[[]graph.Point])
	// Disc fills a circle, which may have a name.
	Disc(centre graph.Point, radius float64, fill color.RGBA, name string)
}

// A Style is the look of paths. The zero colour draws nothing.
type Style struct {
	Fill, Line color.RGBA
	Width      float64
	Square     bool // lines have round ends otherwise
}

// Trace draws what [Render] paints, but for the ground.
func (s Scene) Trace(pen Pen, v View) {
	under, over := s.layers(v)
	traceStrokes(pen, under, v)
	switch {
	case s.Fill == nil:
	case s.Graph.Outlines != nil:
		s.traceCells(pen, v)
	default:
		for node, p := range s.Graph.Positions {
			pen.Disc(v.Pixel(p), v.thickness(discWidth)/2, s.Fill(node), s.Graph.Name(node))
		}
	}
	traceStrokes(pen, over, v)
}

// traceCells draws cells of one colour together, so that no seams show between them.
func (s Scene) traceCells(pen Pen, v View) {
	var colours []color.RGBA
	nodes := map[color.RGBA][]int{}
	for node := range s.Graph.Len() {
		c := s.Fill(node)
		if nodes[c] == nil {
			colours = append(colours, c)
		}
		nodes[c] = append(nodes[c], node)
	}
	for _, c := range colours {
		outline := func(i int) []graph.Point { return s.Graph.Outlines[nodes[c][i]] }
		pen.Paths(Style{Fill: c}, v.paths(len(nodes[c]), outline))
	}
}

func traceStrokes(pen Pen, strokes []Stroke, v View) {
	for _, s := range strokes {
		segment := func(i int) []graph.Point { return s.Segments[i][:] }
		pen.Paths(Style{Line: s.Colour, Width: v.thickness(s.Width)}, v.paths(len(s.Segments), segment))
	}
}

// paths gives n paths in pixels.
func (v View) paths(n int, path func(i int) []graph.Point) iter.Seq[[]graph.Point] {
	return func(yield func([]graph.Point) bool) {
		var pixels []graph.Point
		for i := range n {
			pixels = pixels[:0]
			for _, p := range path(i) {
				pixels = append(pixels, v.Pixel(p))
			}
			if !yield(pixels) {
				return
			}
		}
	}
}
