package export

import (
	"bufio"
	"fmt"
	"image"
	"image/color"
	"math/bits"
	"slices"

	"golang.org/x/image/draw"

	"github.com/formic-lab/formic/internal/rgb"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
	"github.com/formic-lab/formic/picture"
)

// The flat colours: the kinds of tile, then the way.
var (
	flat = color.Palette{rgb.Of(0xe9dfc8), rgb.Of(0x2b2733), rgb.Of(0x1f9d55), rgb.Of(0xd6336c), rgb.Of(0xf59f00)}
	way  = len(flat) - 1
)

func hex(kind int) string {
	c := flat[kind].(color.RGBA)
	return fmt.Sprintf("#%02X%02X%02X", c.R, c.G, c.B)
}

func (o Options) flatScale(width, height int) int {
	if o.Scale > 0 {
		return o.Scale
	}
	return min(max(1024/max(width, height), 1), 32)
}

// cell returns the pixels of a tile.
func (o Options) cell(width, height int) image.Point {
	if o.Tileset != nil && o.Scale == 0 {
		return o.Tileset.Tile
	}
	return image.Pt(1, 1).Mul(o.flatScale(width, height))
}

func checkPNG(width, height int, o Options) error {
	cell, most := o.cell(width, height), picture.MaxPixels
	if width *= cell.X; width*height*cell.Y > most {
		return fmt.Errorf("a picture holds up to %s pixels, not %dx%d: use a smaller scale or size", words.Number(int64(most)), width, height*cell.Y)
	}
	return nil
}

// Picture draws a level in flat colours, with so many pixels a tile.
func Picture(l Level, scale int) *image.Paletted {
	colours := slices.Clone(flat)
	for i := range min(len(l.Things), len(thingColours)) {
		colours = append(colours, ThingColour(i))
	}
	img := image.NewPaletted(image.Rect(0, 0, l.Width*scale, l.Height*scale), colours)
	paint := func(x, y, colour int) {
		for row := range scale {
			pixels := img.Pix[img.PixOffset(x*scale, y*scale+row):][:scale]
			for i := range pixels {
				pixels[i] = uint8(colour)
			}
		}
	}
	for y := range l.Height {
		pixels := img.Pix[y*scale*img.Stride:][:scale*img.Stride]
		for x := 0; x < l.Width; x += 64 {
			for walls := l.Row(y)[x/64] & (1<<(l.Width-x) - 1); walls != 0; walls &= walls - 1 {
				pixels[(x+bits.TrailingZeros64(walls))*scale] = wall
			}
		}
		for x := 0; scale > 1 && x < img.Stride; x += scale {
			for i := range scale {
				pixels[x+i] = pixels[x]
			}
		}
		for row := 1; row < scale; row++ {
			copy(pixels[row*img.Stride:], pixels[:img.Stride])
		}
	}
	for _, p := range []image.Point{l.Start, l.Exit} {
		if p.In(l.Bounds()) {
			paint(p.X, p.Y, l.kind(p.X, p.Y))
		}
	}
	for _, p := range l.Way {
		if l.kind(p.X, p.Y) == floor {
			paint(p.X, p.Y, way)
		}
	}
	drawThings(img, l, image.Pt(scale, scale), image.Point{})
	return img
}

// picture returns a tile as Tiled first shows it, at some size.
func (t *Tileset) picture(tile int, size image.Point) *image.RGBA {
	if frame, animated := t.firstFrame[tile]; animated {
		tile = frame
	}
	img := image.NewRGBA(image.Rectangle{Max: size})
	draw.NearestNeighbor.Scale(img, img.Rect, t.Image, t.rect(tile), draw.Src, nil)
	t.clearKey(img.Pix)
	return img
}

func (t *Tileset) clearKey(rgba []uint8) {
	for i := 0; t.key != nil && i < len(rgba); i += 4 {
		if pixel := rgba[i : i+4]; [4]uint8(pixel) == [4]uint8{t.key.R, t.key.G, t.key.B, 255} {
			clear(pixel)
		}
	}
}

// Cleared returns the picture without its transparent colour, or nil if it has none.
// LDtk knows no such colour, so its ImagePath should name this picture.
func (t *Tileset) Cleared() *image.NRGBA {
	if t.key == nil {
		return nil
	}
	img := image.NewNRGBA(t.Image.Bounds())
	draw.Draw(img, img.Rect, t.Image, img.Rect.Min, draw.Src)
	t.clearKey(img.Pix)
	return img
}

// tiledPicture draws a level as an editor does, and dots its way.
func tiledPicture(l Level, t *Tileset, cell image.Point) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, l.Width*cell.X, l.Height*cell.Y))
	offset := image.Pt(t.offset.X*cell.X/t.Tile.X, t.offset.Y*cell.Y/t.Tile.Y)
	place := func(p image.Point) image.Rectangle {
		return image.Rectangle{Max: cell}.Add(image.Pt(p.X*cell.X, p.Y*cell.Y)).Add(offset)
	}
	scaled := map[int]*image.RGBA{}
	paint := func(r image.Rectangle, tile int) {
		if scaled[tile] == nil {
			scaled[tile] = t.picture(tile, cell)
		}
		draw.Draw(img, r, scaled[tile], image.Point{}, draw.Over)
	}
	put := func(p image.Point, tile int) { paint(place(p), tile) }
	for _, a := range t.layers() {
		first := 0
		if a.shifted && l.Chunk != nil {
			first = -1 // the neighbours' tiles reach in
		}
		for y := first; y < l.Height; y++ {
			for x := first; x < l.Width; x++ {
				paint(place(image.Pt(x, y)).Add(a.offset(cell)), a.tile(&l, x, y))
			}
		}
	}
	for _, p := range l.Way {
		if l.kind(p.X, p.Y) == floor {
			draw.Draw(img, place(p).Inset(min(cell.X, cell.Y)/3), image.NewUniform(flat[way]), image.Point{}, draw.Src)
		}
	}
	drawThings(img, l, cell, offset)
	for _, e := range l.ends() {
		if tile := t.endTile(l, e.kind); tile != NoTile {
			put(e.Point, tile)
		}
	}
	return img
}

func writePNG(w *bufio.Writer, l Level, o Options) error {
	cell := o.cell(l.Width, l.Height)
	if o.Tileset != nil {
		return pattern.WritePNG(w, tiledPicture(l, o.Tileset, cell))
	}
	img := Picture(l, cell.X)
	if l.Way == nil && len(l.Things) == 0 {
		img.Palette = img.Palette[:way] // four colours take half the bits of five
	}
	return pattern.WritePNG(w, img)
}
