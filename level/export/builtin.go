package export

import (
	"image"
	"image/color"

	"github.com/formic-lab/formic/internal/rgb"
)

// BuiltinImage is the name under which editors look for the picture of [Builtin].
const BuiltinImage = "formic-tiles.png"

const (
	side         = 16 // of a built-in tile
	firstEdge    = 4
	builtinTiles = 50
)

// Builtin draws our tileset: floor, wall, start, exit, and 46 edges of wall, ten to a row.
func Builtin() *Tileset {
	img := image.NewNRGBA(image.Rect(0, 0, 10*side, 5*side))
	t := PlainTileset()
	t.Name, t.Image, t.ImagePath = "formic", img, BuiltinImage
	t.UseEdges()
	for y := range side {
		for x := range side {
			set := func(tile int, c color.Color) { img.Set(t.rect(tile).Min.X+x, t.rect(tile).Min.Y+y, c) }
			set(floor, floorPixel(x, y))
			set(start, markerPixel(start, x, y))
			set(exit, markerPixel(exit, x, y))
		}
	}
	for ring, tile := range wallLooks {
		at := t.rect(tile).Min
		for i := range side * side {
			img.Set(at.X+i%side, at.Y+i/side, wallPixel(ring, i%side, i/side))
		}
	}
	return t
}

// wallLooks yields each of our tiles of wall, after the sides and corners at which it meets rock.
func wallLooks(yield func(ring patch, tile int) bool) {
	tile := firstEdge
	for ring := range sides | corners {
		if ring&^ring.showing() != 0 {
			continue
		}
		if !yield(ring, tile) {
			return
		}
		tile++
	}
	yield(sides|corners, wall)
}

func speckled(x, y int) bool { return (x*x*7+y*y*13+x*y*5+x)%41 == 3 }

func floorPixel(x, y int) color.Color {
	if speckled(x, y) {
		return rgb.Of(0xdbcfb4)
	}
	return flat[floor]
}

// markerPixel draws the start as a disc and the exit as a diamond.
func markerPixel(kind, x, y int) color.Color {
	dx, dy := max(2*x-15, 15-2*x), max(2*y-15, 15-2*y)
	size := dx*dx + dy*dy
	if kind == exit {
		size = (dx + dy) * (dx + dy) * 3 / 4
	}
	switch {
	case size < 20:
		return color.White
	case size < 150:
		return flat[kind]
	case size < 205:
		return flat[wall]
	}
	return color.Transparent
}

// wallPixel shades rock by its depth from the floor, and rounds its outer corners.
func wallPixel(ring patch, x, y int) color.Color {
	// Only the two sides and the corner of the pixel's own quarter are near.
	corner := [2][2]int{{7, 1}, {5, 3}}[y/8][x/8]
	across, upright := ring>>(6-x/8*4)&1 == 0, ring>>(y/8*4)&1 == 0
	dx, dy, depth := min(x, side-1-x), min(y, side-1-y), side
	switch {
	case across && upright:
		depth = min(dx, dy, (dx+dy)*3/4-3)
	case across:
		depth = dx
	case upright:
		depth = dy
	case ring>>corner&1 == 0:
		depth = max(dx, dy, (dx+dy+1)*3/4)
	}
	switch {
	case depth < 0:
		return floorPixel(x, y)
	case depth < 1:
		return rgb.Of(0x1a1720)
	case depth < 3:
		return rgb.Of(0x8d8298)
	case depth < 5:
		return rgb.Of(0x564e63)
	case speckled(y, x):
		return rgb.Of(0x363140)
	}
	return flat[wall]
}
