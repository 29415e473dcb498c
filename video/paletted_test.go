package video

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"testing"
)

func TestLookingUpEqualsDrawing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	whole := image.NewPaletted(image.Rect(0, 0, 5, 200), color.Palette{color.White, color.NRGBA{200, 90, 7, 130}})
	for i := range whole.Pix {
		whole.Pix[i] = uint8(random.IntN(2))
	}
	from := whole.SubImage(image.Rect(1, 2, 4, 200)).(*image.Paletted) // so narrow that rows repeat
	box := image.Rectangle{Max: from.Rect.Size()}
	got, want := image.NewRGBA(box), image.NewRGBA(box)
	lookUp(got, from)
	draw.Draw(want, box, from, from.Rect.Min, draw.Src)
	if !bytes.Equal(got.Pix, want.Pix) {
		t.Error("the pictures differ")
	}
}
