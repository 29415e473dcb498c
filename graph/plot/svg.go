package plot

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"
	"iter"
	"math"
	"strconv"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/rgb"
)

// WriteSVG writes the picture that [Render] paints, as vectors. Named nodes show
// their names under the pointer.
func WriteSVG(to io.Writer, s Scene, v View) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", v.Width, v.Height)
	fmt.Fprintf(w, `<rect width="%d" height="%d" fill="%s"/>`+"\n", v.Width, v.Height, rgb.Hex(s.Ground))
	s.Trace(SVGPen{w}, v)
	fmt.Fprintln(w, "</svg>")
	return w.Flush()
}

// An SVGPen writes elements of SVG, to a hundredth of a unit. Flushing the writer gives any error.
type SVGPen struct{ To *bufio.Writer }

// Disc implements [Pen].
func (pen SVGPen) Disc(centre graph.Point, radius float64, fill color.RGBA, name string) {
	fmt.Fprintf(pen.To, `<circle cx="%.2f" cy="%.2f" r="%.2f" fill="%s">`, centre.X, centre.Y, radius, rgb.Hex(fill))
	if name != "" {
		fmt.Fprint(pen.To, "<title>")
		_ = xml.EscapeText(pen.To, []byte(name))
		fmt.Fprint(pen.To, "</title>")
	}
	fmt.Fprintln(pen.To, "</circle>")
}

// Paths implements [Pen].
func (pen SVGPen) Paths(s Style, paths iter.Seq[[]graph.Point]) {
	const most = 10_000 // keeps an attribute within what XML readers take
	n := 0
	for path := range paths {
		if n == most {
			fmt.Fprintln(pen.To, `"/>`)
			n = 0
		}
		if n++; n == 1 {
			fmt.Fprintf(pen.To, `<path %s d="`, s.attributes())
		}
		text := appendPath(pen.To.AvailableBuffer(), path)
		if s.Fill.A != 0 {
			text = append(text, 'Z')
		}
		_, _ = pen.To.Write(text)
	}
	if n > 0 {
		fmt.Fprintln(pen.To, `"/>`)
	}
}

func (s Style) attributes() string {
	fill, ends := "none", "round"
	if s.Fill.A != 0 {
		fill = rgb.Hex(s.Fill)
	}
	if s.Line.A == 0 {
		return fmt.Sprintf(`fill="%s"`, fill)
	}
	if s.Square {
		ends = "square"
	}
	return fmt.Sprintf(`fill="%s" stroke="%s" stroke-width="%.2f" stroke-linecap="%s"`,
		fill, rgb.Hex(s.Line), s.Width, ends)
}

func appendPath(text []byte, path []graph.Point) []byte {
	text = AppendPoint(append(text, 'M'), path[0])
	for i, p := range path[1:] {
		switch before := path[i]; {
		case p.Y == before.Y && p.X != before.X:
			text = appendNumber(append(text, 'h'), p.X-before.X)
		case p.X == before.X && p.Y != before.Y:
			text = appendNumber(append(text, 'v'), p.Y-before.Y)
		default:
			text = AppendPoint(append(text, 'L'), p)
		}
	}
	return text
}

// AppendPoint appends x, a space and y, each to a hundredth.
func AppendPoint(text []byte, p graph.Point) []byte {
	return appendNumber(append(appendNumber(text, p.X), ' '), p.Y)
}

func appendNumber(text []byte, v float64) []byte {
	n := int64(math.Round(100 * v))
	if n < 0 {
		text, n = append(text, '-'), -n
	}
	text = strconv.AppendInt(text, n/100, 10)
	if n%100 != 0 {
		text = append(text, '.', '0'+byte(n/10%10))
	}
	if n%10 != 0 {
		text = append(text, '0'+byte(n%10))
	}
	return text
}
