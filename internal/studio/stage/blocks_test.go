package stage

import (
	"bytes"
	"image"
	"image/draw"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBlocksTurnTheOldPictureIntoTheNew(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var m mirror
	var img, page *image.RGBA
	for round := range 600 {
		if round%10 == 0 {
			// Part of a larger picture, so that its corner and stride are odd too.
			img = image.NewRGBA(image.Rect(0, 0, 140, 140)).SubImage(image.Rect(3, 5, 4+random.IntN(130), 6+random.IntN(130))).(*image.RGBA)
		}
		dots, size := random.IntN(6), img.Rect.Size()
		for range dots {
			img.Pix[img.PixOffset(3+random.IntN(size.X), 5+random.IntN(size.Y))+random.IntN(4)]++
		}
		blocks := m.changes(img)
		pixels := m.appendPixels(nil, blocks)
		if page == nil || page.Rect.Size() != size {
			page = image.NewRGBA(image.Rectangle{Max: size})
		} else if round%10 != 0 && len(pixels) > dots*4*blockSide*blockSide {
			t.Fatalf("round %d: %d dots took %d bytes", round, dots, len(pixels))
		}
		for b := range slices.Chunk(blocks, 4) {
			block := &image.RGBA{Pix: pixels[:4*b[2]*b[3]], Stride: 4 * b[2], Rect: image.Rect(b[0], b[1], b[0]+b[2], b[1]+b[3])}
			draw.Draw(page, block.Rect, block, block.Rect.Min, draw.Src)
			pixels = pixels[len(block.Pix):]
		}
		want := image.NewRGBA(page.Rect)
		if draw.Draw(want, want.Rect, img, img.Rect.Min, draw.Src); len(pixels) > 0 || !bytes.Equal(page.Pix, want.Pix) {
			t.Fatalf("round %d: blocks %v give another picture", round, blocks)
		}
	}
}
