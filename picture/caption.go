package picture

import (
	"image"
	"image/color"
	"io"

	"github.com/formic-lab/formic/internal/rgb"
)

// A Caption is a line of words in a band under a picture. If the band is narrow, Right gives way.
type Caption struct{ Left, Right string }

// leastCaptionSize is the pixels of the smallest lettering.
const leastCaptionSize = 12

// width returns the pixels that c needs in the smallest lettering.
func (c Caption) width() int {
	return int(text{words: c.Left + c.Right, size: leastCaptionSize}.width()) + 3*leastCaptionSize
}

// captionShades is how many colours the lettering has, which are few so that a GIF stays exact.
const captionShades = 7

// A banner is a caption laid out.
type banner struct {
	image.Rectangle
	ground color.RGBA
	words  [2]text
}

// under lays out c below a picture of that size and ground.
func (c Caption) under(picture image.Point, ground color.RGBA) banner {
	ink, pixels := opposite(ground), max(leastCaptionSize, picture.X/40)
	size, width := float64(pixels), float64(picture.X)
	baseline := float64(picture.Y) + 1.35*size
	left := text{c.Left, vec{size / 2, baseline}, size, alignStart, ink}.fitted(width - size)
	right := text{c.Right, vec{width - size/2, baseline}, size, alignEnd, ink}.fitted(width - 2*size - left.width())
	if right.words == "…" {
		right.words = ""
	}
	place := image.Rect(0, picture.Y, picture.X, picture.Y+2*pixels)
	return banner{place, rgb.Blend(ground, ink, 0.08), [2]text{left, right}}
}

func (s banner) draw(cv canvas) {
	filled(s.Rectangle, s.ground).draw(cv)
	cover := image.NewRGBA(s.Rectangle)
	for _, t := range s.words {
		t.draw(canvas{RGBA: cover})
	}
	for y := s.Min.Y; y < s.Max.Y; y++ {
		for x := range s.Max.X {
			if shade := (int(cover.RGBAAt(x, y).A)*captionShades + 127) / 255; shade > 0 {
				cv.SetRGBA(x, y, rgb.Blend(s.ground, s.words[0].colour, float64(shade)/captionShades))
			}
		}
	}
}

func (s banner) write(out io.Writer) {
	filled(s.Rectangle, s.ground).write(out)
	for _, t := range s.words {
		t.write(out)
	}
}
