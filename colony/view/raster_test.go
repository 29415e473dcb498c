package view

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"
)

func TestRasterMatchesPlainTwinAndWipesClean(t *testing.T) {
	source := rand.NewChaCha8([32]byte{5})
	random := rand.New(source)
	r := newRaster(image.Pt(60, 30))
	_, _ = source.Read(r.img.Pix)
	ground, want := slices.Clone(r.img.Pix), image.NewRGBA(r.img.Rect)
	r.covered = []oldPixel{}
	for range 50 {
		copy(want.Pix, ground)
		r.wipe()
		ink := color.RGBA{uint8(random.Uint32()), uint8(random.Uint32()), 255 * uint8(random.IntN(2)), 255}
		at := image.Pt(random.IntN(100)-20, random.IntN(70)-20)
		mask := image.NewAlpha(image.Rect(-9, -7, 12, 8))
		_, _ = source.Read(mask.Pix)
		r.lay(stencilOf(mask), at, ink)
		draw.DrawMask(want, mask.Rect.Add(at), image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
		const words = "AV 1,7 é…"
		r.text(text{words, at, alignStart, ink})
		(&font.Drawer{Dst: want, Src: image.NewUniform(ink), Face: r.face, Dot: fixed.P(at.X, at.Y)}).DrawString(words)
		if !bytes.Equal(r.img.Pix, want.Pix) {
			t.Fatalf("they differ at %v", at)
		}
	}
}
