package book

import (
	"bytes"
	"fmt"
	"image/color"
	"iter"
	"slices"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/graph/plot"
	"github.com/formic-lab/formic/level/maze/draw"
)

// trace puts a drawing on the page, with its top left corner at x and y.
func (b *book) trace(d draw.Drawing, way []int, x, y, scale float64) {
	// PDF measures in points, from the bottom.
	_, height := b.GetPageSize()
	k := b.GetConversionRatio()
	var p pen
	fmt.Fprintf(&p, "q %.5f 0 0 %.5f %.2f %.2f cm\n", k*scale, -k*scale, k*x, k*(height-y))
	d.Trace(&p, way)
	p.WriteString("Q")
	b.RawWriteBuf(&p)
}

// A pen collects PDF's operators. The library's own would take a drawing's lines one by one, in millimetres.
type pen struct{ bytes.Buffer }

func (p *pen) colour(c color.RGBA, operator string) {
	fmt.Fprintf(p, "%.3g %.3g %.3g %s ", float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, operator)
}

// Paths implements [plot.Pen].
func (p *pen) Paths(s plot.Style, paths iter.Seq[[]graph.Point]) {
	if s.Fill == (color.RGBA{255, 255, 255, 255}) && s.Line.A == 0 { // a graph's floor, which is the paper
		return
	}
	ends, closing, paint := 1, "\n", "S\n"
	if s.Square {
		ends = 2
	}
	if s.Fill.A != 0 {
		closing, paint = "h\n", "B\n"
	}
	if s.Line.A == 0 {
		paint = "f\n"
	}
	p.colour(s.Fill, "rg")
	p.colour(s.Line, "RG")
	fmt.Fprintf(p, "%.2f w %d J\n", s.Width, ends)
	empty := true
	for path := range paths {
		text, operator := p.AvailableBuffer(), " m "
		for _, point := range path {
			text, operator = append(plot.AppendPoint(text, point), operator...), " l "
		}
		p.Write(append(text, closing...))
		empty = false
	}
	if !empty {
		p.WriteString(paint)
	}
}

// Disc implements [plot.Pen]. A line of no length with round ends is a disc.
func (p *pen) Disc(centre graph.Point, radius float64, fill color.RGBA, _ string) {
	p.Paths(plot.Style{Line: fill, Width: 2 * radius}, slices.Values([][]graph.Point{{centre, centre}}))
}
