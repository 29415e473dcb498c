// Package rgb spells, blends and paints opaque colours.
package rgb

import (
	"fmt"
	"image"
	"image/color"
)

// Of returns the colour 0xRRGGBB.
func Of(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

// List returns the colour of each 0xRRGGBB.
func List(hexes ...uint32) []color.RGBA {
	colours := make([]color.RGBA, len(hexes))
	for i, hex := range hexes {
		colours[i] = Of(hex)
	}
	return colours
}

// Hex writes a colour as #rrggbb.
func Hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Blend returns the colour a share of the way from one to another, rounded down.
func Blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a))) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// Fill paints as much of a rectangle as the picture has. It is quick even for the smallest.
func Fill(img *image.RGBA, r image.Rectangle, ink color.RGBA) {
	r = r.Intersect(img.Rect)
	if r.Empty() {
		return
	}
	first := img.Pix[img.PixOffset(r.Min.X, r.Min.Y):][:4*r.Dx()]
	for i := 0; i < len(first); i += 4 {
		first[i], first[i+1], first[i+2], first[i+3] = ink.R, ink.G, ink.B, 255
	}
	for y := r.Min.Y + 1; y < r.Max.Y; y++ {
		copy(img.Pix[img.PixOffset(r.Min.X, y):], first)
	}
}
