package musicroom

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"github.com/formic-lab/formic/internal/rgb"
)

// A theme has the colours that follow the page's.
type theme struct{ ground, lane, line, faint, ink, accent color.RGBA }

func themeOf(ground, lane, line, faint, ink, accent uint32) theme {
	return theme{rgb.Of(ground), rgb.Of(lane), rgb.Of(line), rgb.Of(faint), rgb.Of(ink), rgb.Of(accent)}
}

var (
	light = themeOf(0xffffff, 0xf3f1eb, 0xd9d5ca, 0x66625a, 0x1f1e1b, 0xc2410c)
	dark  = themeOf(0x111214, 0x1d1f23, 0x383b42, 0xa3a6ab, 0xffffff, 0xf9925b)
)

// A pen draws shapes and words.
type pen struct {
	theme
	img  *image.RGBA
	face font.Face
}

func (p pen) fill(r image.Rectangle, c color.RGBA) { rgb.Fill(p.img, r, c) }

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
				p.img.SetRGBA(x, y, rgb.Blend(p.img.RGBAAt(x, y), c, cover))
			}
		}
	}
}

func (p pen) width(text string) int { return font.MeasureString(p.face, text).Ceil() }

// write puts text to the right of x, with its middle at y.
func (p pen) write(x, y int, text string) {
	d := font.Drawer{Dst: p.img, Src: image.NewUniform(p.faint), Face: p.face}
	d.Dot = fixed.P(x, y+p.face.Metrics().CapHeight.Round()/2)
	d.DrawString(text)
}
