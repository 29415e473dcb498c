package picture

import (
	"image"
	"image/color"
	"image/draw"
	"io"

	"github.com/formic-lab/formic/internal/rgb"
)

// A Caption is a line of words in a band under a picture. If the band is narrow, Right gives way.
type Caption struct{ Left, Right string }

// captionShades is how many colours the lettering has, which are few so that a GIF stays exact.
const captionShades = 7

// CaptionedSize returns the size of the camera's picture with a caption under it.
func CaptionedSize(c Camera) image.Point {
	size := c.withDefaults().bounds().Max
	return size.Add(image.Pt(0, 2*captionPixels(size.X)))
}

func captionPixels(width int) int { return max(12, width/40) }

// layOut returns the band under a picture of s, its ground, and the words on it.
func (c Caption) layOut(s Scene, camera Camera) (band image.Rectangle, ground color.RGBA, words [2]text) {
	s, camera = prepare(s, camera)
	band, ground = image.Rectangle{Min: image.Pt(0, camera.Height), Max: CaptionedSize(camera)}, s.Palette.of(0)
	ink := rgb.Of(0x000000)
	if color.GrayModel.Convert(ground).(color.Gray).Y < 128 {
		ink = rgb.Of(0xffffff)
	}
	size, width := float64(captionPixels(camera.Width)), float64(camera.Width)
	baseline := float64(camera.Height) + 1.35*size
	left := text{c.Left, vec{size / 2, baseline}, size, alignStart, ink}.fitted(width - size)
	right := text{c.Right, vec{width - size/2, baseline}, size, alignEnd, ink}.fitted(width - 2*size - left.width())
	if right.words == "…" {
		right.words = ""
	}
	return band, rgb.Blend(ground, ink, 0.08), [2]text{left, right}
}

// Draw is like [Draw], with the caption under the scene. The bounds of dst go from (0, 0) to [CaptionedSize].
func (c Caption) Draw(dst *image.RGBA, s Scene, camera Camera) {
	Draw(dst, s, camera)
	band, ground, words := c.layOut(s, camera)
	draw.Draw(dst, band, image.NewUniform(ground), image.Point{}, draw.Src)
	cover := image.NewRGBA(band)
	for _, t := range words {
		t.draw(canvas{cover})
	}
	for y := band.Min.Y; y < band.Max.Y; y++ {
		for x := range band.Max.X {
			if shade := (int(cover.RGBAAt(x, y).A)*captionShades + 127) / 255; shade > 0 {
				dst.SetRGBA(x, y, rgb.Blend(ground, words[0].colour, float64(shade)/captionShades))
			}
		}
	}
}

// WriteSVG is like [WriteSVG], with the caption under the scene.
func (c Caption) WriteSVG(w io.Writer, s Scene, camera Camera) error {
	band, ground, words := c.layOut(s, camera)
	return writeDocument(w, band.Max, func(out io.Writer) {
		writeScene(out, s, camera)
		top, corner := float64(band.Min.Y), vec{float64(band.Max.X), float64(band.Max.Y)}
		writeShapes(out, []shape{{outline: polygon{{0, top}, {corner.x, top}, corner, {0, corner.y}}, colour: ground, crisp: true}})
		for _, t := range words {
			t.write(out)
		}
	})
}
