//go:build plugin && linux

package hosttest

import (
	"fmt"
	"image"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/live"
)

// The painter rounds to 8 bits after each stage, and the shader only at the end.
const rounding = 3

func TestTheShaderDrawsWhatThePainterDoes(t *testing.T) {
	h, random := startHost(t), rand.New(rand.NewPCG(5, 6))
	for _, v := range []live.Variant{source, over} {
		p, in, controls := h.open(v, 0, 0), live.New(v), live.Controls(v)
		var painter live.Painter
		var clip *image.RGBA
		for frame := range 150 {
			if frame%25 == 0 {
				p.size = image.Pt(100+random.IntN(300), 100+random.IntN(150))
				clip = noise(p.size.X, p.size.Y, uint64(frame))
				p.feed(clip)
			}
			c := controls[random.IntN(len(controls))]
			switch place := float64(random.Float32()); {
			case frame < 5 || c.ID == live.TypedRule:
			case c.Kind == live.Text:
				colour := fmt.Sprintf("#%06x", random.IntN(1<<24))
				p.write(c.Name, colour)
				in.Settings.SetText(c.ID, colour)
			case c.Kind == live.Button:
				p.press(c.Name)
				in.Press(c.ID)
			case c.Kind == live.Slider:
				p.set(c.Name, place)
				in.Settings.Set(c.ID, c.FromSlider(place))
			default:
				p.set(c.Name, c.FromSlider(place))
				in.Settings.Set(c.ID, c.FromSlider(place))
			}
			p.frameAt(float64(frame) / 32)
			in.Advance(live.Frame{Seconds: p.clock, Width: p.size.X, Height: p.size.Y, Clip: func() image.Image { return clip }})
			want := image.NewRGBA(clip.Rect)
			painter.Draw(want, &in.Settings, in.Field(), clip)
			alike(t, p.read(), want, rounding, fmt.Sprintf("%v, frame %d, after %s", v, frame, c.Name))
		}
	}
}
