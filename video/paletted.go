package video

import (
	"bytes"
	"image"
	"image/color"
)

// lookUp gives a picture the colours of another of its size, as package draw does far more slowly.
func lookUp(to *image.RGBA, from *image.Paletted) {
	var colours [paletteSize][4]byte
	for i, c := range from.Palette[:min(len(from.Palette), paletteSize)] {
		k := color.RGBAModel.Convert(c).(color.RGBA)
		colours[i] = [4]byte{k.R, k.G, k.B, k.A}
	}
	var above []byte
	for y := range to.Rect.Dy() {
		row, indices := rowOf(to, y), from.Pix[y*from.Stride:][:to.Rect.Dx()]
		if bytes.Equal(indices, above) {
			copy(row, rowOf(to, y-1))
			continue
		}
		for x, index := range indices {
			*(*[4]byte)(row[4*x:]) = colours[index]
		}
		above = indices
	}
}
