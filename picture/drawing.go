package picture

import (
	"fmt"
	"image"
	"image/color"
	"io"
)

// A Drawing is a scene's picture with whatever goes beside and under it.
type Drawing struct {
	Scene  Scene
	Camera Camera
	// CloseUps go in a column to the right.
	CloseUps []CloseUp
	// Curve, unless it is nil, goes to the right of those. The scene then gets a margin, and is enlarged if it is small.
	Curve   *Curve
	Caption *Caption // nil for none
	// WholeCaption gives margins to a picture that is too narrow for its caption. A film cannot change its size so.
	WholeCaption bool
}

// Size returns the pixels across and down.
func (d Drawing) Size() image.Point { return d.layOut().size }

// Image returns the drawing as pixels.
func (d Drawing) Image() *image.RGBA {
	l := d.layOut()
	img := image.NewRGBA(image.Rectangle{Max: l.size})
	l.draw(canvasOver(img))
	return img
}

// WriteSVG writes the drawing as vectors and text.
func (d Drawing) WriteSVG(w io.Writer) error {
	l := d.layOut()
	return writeDocument(w, l.size, l.write)
}

func (d Drawing) layOut() layout {
	s, c := prepare(d.Scene, d.Camera)
	if d.Curve != nil {
		c = forFigure(c)
	}
	l := layout{c.bounds().Max, []part{panel{s, c}}}
	if len(d.CloseUps) > 0 {
		l = withCloseUps(s, c, d.CloseUps)
	}
	if d.Curve != nil {
		l = withCurve(l, *d.Curve)
	}
	if d.Caption != nil {
		if d.WholeCaption {
			l = l.widened(d.Caption.width(), s.Palette.ground())
		}
		b := d.Caption.under(l.size, s.Palette.ground())
		l = layout{b.Max, append(l.parts, b)}
	}
	return l
}

// A part is what pixels and vectors both draw.
type part interface {
	draw(canvas)
	write(io.Writer)
}

// A layout is parts, from the back to the front.
type layout struct {
	size  image.Point
	parts []part
}

// widened returns l in the middle of at least that many pixels.
func (l layout) widened(width int, ground color.RGBA) layout {
	if l.size.X >= width {
		return l
	}
	whole := image.Rect(0, 0, width, l.size.Y)
	place := image.Rectangle{Max: l.size}.Add(image.Pt((width-l.size.X)/2, 0))
	return layout{whole.Max, []part{filled(whole, ground), inset{place, l}}}
}

func (l layout) draw(cv canvas) {
	for _, p := range l.parts {
		p.draw(cv)
	}
}

func (l layout) write(out io.Writer) {
	for _, p := range l.parts {
		p.write(out)
	}
}

// A panel is the picture of a scene.
type panel struct {
	scene  Scene
	camera Camera
}

func (p panel) draw(cv canvas)      { Draw(cv.RGBA, p.scene, p.camera) }
func (p panel) write(out io.Writer) { writeScene(out, p.scene, p.camera) }

// An inset is a part that is moved to a rectangle, and clipped by it.
type inset struct {
	place image.Rectangle
	part
}

func (i inset) draw(cv canvas) { i.part.draw(canvasOver(cv.SubImage(i.place).(*image.RGBA))) }

func (i inset) write(out io.Writer) {
	r := i.place
	fmt.Fprintf(out, `<svg x="%d" y="%d" width="%d" height="%d">`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy())
	i.part.write(out)
	fmt.Fprintln(out, "</svg>")
}

func (s shape) draw(cv canvas)      { cv.paint([]shape{s}) }
func (s shape) write(out io.Writer) { writeShapes(out, []shape{s}) }

func filled(r image.Rectangle, colour color.RGBA) shape {
	return shape{rectangle(vecOf(r.Min), vecOf(r.Max)), colour, true}
}
