// Package rgb spells and blends opaque colours.
package rgb

import (
	"fmt"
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
