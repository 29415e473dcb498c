package kit

import (
	"image"
	"image/color"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A Surface is a room's picture, and the view that it suits.
type Surface struct {
	*image.RGBA
	View stage.View
}

// Suit gives the surface the size of a view.
func (s *Surface) Suit(v stage.View) *Surface {
	if box := image.Rect(0, 0, v.Width, v.Height); s.RGBA == nil || s.Rect != box {
		s.RGBA = image.NewRGBA(box)
	}
	s.View = v
	return s
}

// CardView is the view of a card's picture.
func CardView(dark bool) stage.View { return stage.View{Width: 192, Height: 144, Ratio: 1, Dark: dark} }

// Ground returns the colour of the page behind a picture.
func Ground(dark bool) color.RGBA {
	if dark {
		return rgb.Of(0x0e0f11)
	}
	return rgb.Of(0xebe8e1)
}

// Blank is the picture until there is something to show.
func (s *Surface) Blank() *image.RGBA {
	rgb.Fill(s.RGBA, s.Rect, Ground(s.View.Dark))
	return s.RGBA
}

// Mix goes so many 256ths of the way from one colour to another.
func Mix(a, b color.RGBA, part int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(int(a) + (int(b)-int(a))*part/256) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}
