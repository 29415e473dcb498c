package plot

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image/color"
	"io"

	"github.com/formic-lab/formic/internal/rgb"
)

// WriteSVG writes the picture that [Render] paints, as vectors. Named nodes show
// their names under the pointer.
func WriteSVG(to io.Writer, s Scene, v View) error {
	w := bufio.NewWriter(to)
	fmt.Fprintf(w, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n", v.Width, v.Height)
	fmt.Fprintf(w, `<rect width="%d" height="%d" fill="%s"/>`+"\n", v.Width, v.Height, rgb.Hex(s.Ground))
	under, over := s.layers(v)
	writeStrokes(w, under, v)
	switch {
	case s.Fill == nil:
	case s.Graph.Outlines != nil:
		writeCells(w, s, v)
	default:
		for node, p := range s.Graph.Positions {
			p = v.Pixel(p)
			fmt.Fprintf(w, `<circle cx="%.2f" cy="%.2f" r="%.2f" fill="%s"><title>`, p.X, p.Y, v.thickness(discWidth)/2, rgb.Hex(s.Fill(node)))
			if err := xml.EscapeText(w, []byte(s.Graph.Name(node))); err != nil {
				return err
			}
			fmt.Fprintln(w, "</title></circle>")
		}
	}
	writeStrokes(w, over, v)
	fmt.Fprintln(w, "</svg>")
	return w.Flush()
}

// pathLength keeps an attribute within what XML readers take.
const pathLength = 10_000

// writeCells puts cells of one colour in one path, so that no seams show between them.
func writeCells(w io.Writer, s Scene, v View) {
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
		writePaths(w, fmt.Sprintf(`fill="%s"`, rgb.Hex(c)), len(nodes[c]), func(i int) {
			command := 'M'
			for _, p := range s.Graph.Outlines[nodes[c][i]] {
				p = v.Pixel(p)
				fmt.Fprintf(w, "%c%.2f %.2f", command, p.X, p.Y)
				command = 'L'
			}
			fmt.Fprint(w, "Z")
		})
	}
}

func writeStrokes(w io.Writer, strokes []Stroke, v View) {
	for _, s := range strokes {
		style := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.2f" stroke-linecap="round"`, rgb.Hex(s.Colour), v.thickness(s.Width))
		writePaths(w, style, len(s.Segments), func(i int) {
			a, b := v.Pixel(s.Segments[i][0]), v.Pixel(s.Segments[i][1])
			fmt.Fprintf(w, "M%.2f %.2fL%.2f %.2f", a.X, a.Y, b.X, b.Y)
		})
	}
}

func writePaths(w io.Writer, style string, shapes int, write func(i int)) {
	for from := 0; from < shapes; from += pathLength {
		fmt.Fprintf(w, `<path %s d="`, style)
		for i := from; i < min(from+pathLength, shapes); i++ {
			write(i)
		}
		fmt.Fprintln(w, `"/>`)
	}
}
