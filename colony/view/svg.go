package view

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/formic-lab/formic/internal/rgb"
)

// An svg is a sheet of vectors. Each shape is defined once, and then used.
type svg struct {
	out *bufio.Writer // it keeps the first error for Flush
	ids map[*shape]int
}

func newSVG(w io.Writer, size image.Point) *svg {
	s := &svg{bufio.NewWriter(w), map[*shape]int{}}
	fmt.Fprintf(s.out, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="Go,Helvetica,Arial,sans-serif" font-size="%d">`+"\n",
		size.X, size.Y, textSize)
	return s
}

func (s *svg) close() error {
	fmt.Fprintln(s.out, "</svg>")
	return s.out.Flush()
}

func (s *svg) box(r image.Rectangle, ink color.RGBA) {
	fmt.Fprintf(s.out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), rgb.Hex(ink))
}

func (s *svg) stamp(sh *shape, at image.Point, ink color.RGBA) {
	id, known := s.ids[sh]
	if !known {
		id = len(s.ids)
		s.ids[sh] = id
		s.define(id, sh)
	}
	fmt.Fprintf(s.out, `<use xlink:href="#s%d" x="%d" y="%d" fill="%s"/>`+"\n", id, at.X, at.Y, rgb.Hex(ink))
}

func (s *svg) define(id int, sh *shape) {
	fmt.Fprintf(s.out, `<defs><path id="s%d" `, id)
	if sh.crisp {
		fmt.Fprint(s.out, `shape-rendering="crispEdges" `)
	}
	fmt.Fprint(s.out, `d="`)
	for _, outline := range sh.outlines {
		command := 'M'
		for _, v := range outline {
			fmt.Fprintf(s.out, "%c%.2f %.2f", command, v.x, v.y)
			command = 'L'
		}
		fmt.Fprint(s.out, "Z")
	}
	fmt.Fprintln(s.out, `"/></defs>`)
}

func (s *svg) text(t text) {
	fmt.Fprintf(s.out, `<text x="%d" y="%d" text-anchor="%s" fill="%s">`, t.at.X, t.at.Y, [...]string{"start", "middle", "end"}[t.align], rgb.Hex(t.ink))
	_ = xml.EscapeText(s.out, []byte(t.words))
	fmt.Fprintln(s.out, "</text>")
}
