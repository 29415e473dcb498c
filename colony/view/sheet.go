// Package view draws the ant game: boards, positions and charts of food.
package view

import (
	"image"
	"image/color"
	"io"
	"strings"

	"github.com/formic-lab/formic/internal/typeface"
)

// A Picture can be had as pixels or as vectors, which look the same.
type Picture struct {
	size  image.Point
	paint func(sheet)
}

// Render returns the picture as pixels.
func (p Picture) Render() *image.RGBA {
	r := newRaster(p.size)
	p.paint(r)
	return r.img
}

// WriteSVG writes the picture as vectors and text.
func (p Picture) WriteSVG(w io.Writer) error {
	s := newSVG(w, p.size)
	p.paint(s)
	return s.close()
}

// A sheet is what pictures are painted on.
type sheet interface {
	box(r image.Rectangle, ink color.RGBA)
	// stamp puts a shape's origin at a place. A sheet remembers each shape by its address.
	stamp(s *shape, at image.Point, ink color.RGBA)
	text(t text)
}

type vec struct{ x, y float64 }

// A shape is some polygons that all wind the same way.
type shape struct {
	outlines [][]vec
	crisp    bool // its edges are not smoothed, so that it tiles without seams
}

// An alignment is the number of half widths by which a text lies left of its place.
type alignment int

const (
	alignStart alignment = iota
	alignMiddle
	alignEnd
)

// A text is one line of words.
type text struct {
	words string
	at    image.Point // on the baseline
	align alignment
	ink   color.RGBA
}

const textSize = 15

// fitted returns words on one line, cut short to a width in pixels.
func fitted(words string, width int) string {
	face := typeface.New(textSize)
	letters := []rune(strings.Join(strings.Fields(words), " "))
	letters = letters[:min(len(letters), max(width, 0))]
	for words = string(letters); len(letters) > 0 && measure(face, words) > width; words = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	return words
}
