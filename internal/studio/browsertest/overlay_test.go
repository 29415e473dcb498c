package browsertest

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

func TestTheOverlayPlaysByItselfOnAClearGround(t *testing.T) {
	bothForms(t, func(t *testing.T, b *tab) {
		b.visit("#live?preset=swarm&cell-size=40&colours=red&ant-colour=red&duration=0")
		address := eval[string](b, `document.querySelector("#overlay-address").href`)
		// Nearly clear, since an alpha of 0 would be left out of the message. It rounds to nothing.
		call(b, emulation.SetDefaultBackgroundColorOverride,
			emulation.SetDefaultBackgroundColorOverrideParams{Color: &cdp.RGBA{A: 0.001}})
		b.prefer("dark", "reduce")
		b.do(chromedp.Navigate(address))
		b.until(`(c => c.width && c.toDataURL().length > 30000)(document.querySelector("canvas"))`)
		data, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
		b.check(err)
		shot, err := png.Decode(bytes.NewReader(data))
		b.check(err)
		var empty, faint, solid int
		for i := range 1280 * 720 {
			switch c := color.NRGBAModel.Convert(shot.At(i%1280, 40+i/1280)).(color.NRGBA); {
			case c.A == 0:
				empty++
			case c.R < 250 || c.G > 0 || c.B > 0:
				t.Fatalf("a pixel is %v, and not red", c)
			case c.A < 255:
				faint++
			default:
				solid++
			}
		}
		if min(empty, faint, solid) < 1000 {
			t.Errorf("%d pixels are clear, %d faint and %d solid", empty, faint, solid)
		}
	})
}
