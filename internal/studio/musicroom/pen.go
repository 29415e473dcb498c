package musicroom

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

// A theme has the colours that follow the page's.
type theme struct{ ground, lane, line, faint, ink, accent color.RGBA }

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

var (
	light = theme{rgb(0xffffff), rgb(0xf3f1eb), rgb(0xd9d5ca), rgb(0x66625a), rgb(0x1f1e1b), rgb(0xc2410c)}
	dark  = theme{rgb(0x111214), rgb(0x1d1f23), rgb(0x383b42), rgb(0xa3a6ab), rgb(0xffffff), rgb(0xf9925b)}
)

func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// A pen draws shapes and words.
type pen struct {
	theme
	img  *image.RGBA
	face font.Face
}

func (p pen) fill(r image.Rectangle, c color.RGBA) {
	draw.Draw(p.img, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// round fills a rectangle with smooth, round corners.
func (p pen) round(r image.Rectangle, radius int, c color.RGBA) {
	if r.Empty() {
		return
	}
	radius = min(radius, r.Dx()/2, r.Dy()/2)
	p.fill(image.Rect(r.Min.X+radius, r.Min.Y, r.Max.X-radius, r.Max.Y), c)
	p.fill(image.Rect(r.Min.X, r.Min.Y+radius, r.Max.X, r.Max.Y-radius), c)
	for i := range radius * radius {
		dx, dy := i%radius, i/radius
		cover := min(max(float64(radius)+0.5-math.Hypot(float64(radius-dx)-0.5, float64(radius-dy)-0.5), 0), 1)
		for _, x := range [...]int{r.Min.X + dx, r.Max.X - 1 - dx} {
			for _, y := range [...]int{r.Min.Y + dy, r.Max.Y - 1 - dy} {
				p.img.SetRGBA(x, y, blend(p.img.RGBAAt(x, y), c, cover))
			}
		}
	}
}

func (p pen) width(text string) int { return font.MeasureString(p.face, text).Ceil() }

// write puts text to the right of x, with its middle at y.
func (p pen) write(x, y int, text string) {
	d := font.Drawer{Dst: p.img, Src: image.NewUniform(p.faint), Face: p.face, Dot: fixed.P(x, y+p.face.Metrics().CapHeight.Round()/2)}
	d.DrawString(text)
}
