package picture

import (
	"encoding/binary"
	"image"

	"github.com/formic-lab/formic/grid"
)

// A block fades with its painted share, so that a dense pattern shows its texture, but never below leastInk of
// its colour or leastContrast from the ground.
const (
	leastInk      = 0.2
	leastContrast = 90 // as measured by [distance]
	mostLevels    = 16
)

// An inkwell turns the blocks of a flat raster into pixels.
type inkwell struct {
	tints  [mostLevels * 256]pixel // 256 colours for each level of cover; 0 for a blank
	levels [256]uint8              // by cover
}

func newInkwell(p Palette, shrink int64) *inkwell {
	levels := 1
	if shrink > 1 {
		levels = clamp(250/len(p.Colours), 1, mostLevels) // what a GIF can hold
	}
	w := new(inkwell)
	for cover := range w.levels {
		w.levels[cover] = uint8(cover * levels / 256)
	}
	for cell := 1; cell < 256; cell++ {
		colour := p.of(uint8(cell))
		faintest := clamp(leastContrast/float64(1+distance(colour, p.ground())), leastInk, 1)
		for level := range levels {
			strength := 1 - (1-faintest)*float64(levels-1-level)/float64(max(levels-1, 1))
			w.tints[256*level+cell] = pixelOf(mix(p.ground(), colour, strength))
		}
	}
	return w
}

func (w *inkwell) ink(colour, cover uint8) pixel {
	return w.tints[uint(w.levels[cover])%mostLevels<<8|uint(colour)]
}

// A sheet is a sample of a flat lattice, in blocks counted from the camera's anchor.
type sheet struct {
	*inkwell
	raster *grid.Raster
	first  image.Point // the raster's least block
	blocks image.Rectangle
}

// sample returns as much of blocks as lies within the limit of the coordinates.
func (w *inkwell) sample(cells grid.View, c Camera, blocks image.Rectangle) sheet {
	cut := func(anchor int64, from, to *int) (low, high int64) {
		least, most := floorDiv(world.Min.X-anchor, c.shrink), ceilDiv(world.Max.X-anchor, c.shrink)
		first, end := clamp(int64(*from), least, most), clamp(int64(*to), least, most)
		*from, *to = int(first), int(end)
		return anchor + first*c.shrink, min(anchor+end*c.shrink, world.Max.X)
	}
	box, sampled := grid.BoxAt(grid.Point{}), blocks
	if c.shrink > 1 {
		sampled = blocks.Inset(-speckReach - 2) // with all that their looks depend on
	}
	box.Min.X, box.Max.X = cut(c.anchor.X, &sampled.Min.X, &sampled.Max.X)
	box.Min.Y, box.Max.Y = cut(c.anchor.Y, &sampled.Min.Y, &sampled.Max.Y)
	if !blocks.Overlaps(sampled) {
		return sheet{inkwell: w}
	}
	raster := cells.Sample(box, c.shrink)
	if c.shrink > 1 {
		sharpen(raster, min(4*c.Width/speckRoom, 4*c.Height/speckRoom, max(c.Width, c.Height)/speckRoom, 2))
	}
	return sheet{w, raster, sampled.Min, blocks.Intersect(sampled)}
}

// A strip is an upright part of a flat picture. Squares have only one.
type strip struct {
	sheet
	pixels image.Rectangle
	under  image.Rectangle // the blocks under them
	band   *band           // for hexagons, if it has been kept
}

func stripsOf(s Scene, c Camera) (strips []strip) {
	well, width := newInkwell(s.Palette, c.shrink), c.Width
	if c.lattice == grid.Hex {
		width = stripWidth
	}
	for left := 0; left < c.Width; left += width {
		pixels := image.Rect(left, 0, min(left+width, c.Width), c.Height)
		under := c.blocksUnder(pixels)
		strips = append(strips, strip{sheet: well.sample(s.Cells, c, under), pixels: pixels, under: under})
	}
	return strips
}

// blocksIn returns the colours and covers of row y.
func (s sheet) blocksIn(y int) (colours, covers []uint8) {
	start := s.raster.Index(s.blocks.Min.X-s.first.X, y-s.first.Y, 0)
	colours = s.raster.Colour[start:][:s.blocks.Dx()]
	if s.raster.Cover == nil {
		return colours, colours // there is only one level
	}
	return colours, s.raster.Cover[start:][:len(colours)]
}

// row sets inks to the pixels of the blocks in row y, with 0 for a blank.
func (s sheet) row(inks []pixel, y int) {
	colours, covers := s.blocksIn(y)
	for x := range inks {
		inks[x] = s.ink(colours[x], covers[x])
	}
}

// overlay lays row y over pix, a pixel to a block, less the first few. It takes eight at a time,
// since much of a picture is blank, and each turn of a loop is slow in WebAssembly.
func (s sheet) overlay(pix []byte, y, skipped int) {
	w, le := s.inkwell, binary.LittleEndian
	colours, covers := s.blocksIn(y)
	colours, covers = colours[skipped:][:len(pix)/4], covers[skipped:]
	x := 0
	for ; x+8 <= len(colours); x += 8 {
		if c := (*[8]uint8)(colours[x:]); le.Uint64(c[:]) != 0 {
			p, v := (*[32]byte)(pix[4*x:]), (*[8]uint8)(covers[x:])
			le.PutUint64(p[0:], over(le.Uint64(p[0:]), w.ink(c[0], v[0]), w.ink(c[1], v[1])))
			le.PutUint64(p[8:], over(le.Uint64(p[8:]), w.ink(c[2], v[2]), w.ink(c[3], v[3])))
			le.PutUint64(p[16:], over(le.Uint64(p[16:]), w.ink(c[4], v[4]), w.ink(c[5], v[5])))
			le.PutUint64(p[24:], over(le.Uint64(p[24:]), w.ink(c[6], v[6]), w.ink(c[7], v[7])))
		}
	}
	for ; x < len(colours); x++ {
		if ink := w.ink(colours[x], covers[x]); ink != 0 {
			le.PutUint32(pix[4*x:], ink)
		}
	}
}

// over lays two inks on two pixels, unless they are blank. It does not branch, as the cells of a chaotic
// rule cannot be predicted.
func over(pixels uint64, first, second pixel) uint64 {
	inks := uint64(first) | uint64(second)<<32
	opaque := inks >> 31 & (1<<32 | 1) * (1<<32 - 1)
	return pixels&^opaque | inks
}

// inks returns the pixels of a rectangle of blocks that holds the sheet, row by row.
func (s sheet) inks(blocks image.Rectangle) []pixel {
	inks := make([]pixel, blocks.Dx()*blocks.Dy())
	for y := s.blocks.Min.Y; y < s.blocks.Max.Y; y++ {
		start := (y-blocks.Min.Y)*blocks.Dx() + s.blocks.Min.X - blocks.Min.X
		s.row(inks[start:][:s.blocks.Dx()], y)
	}
	return inks
}

// blocksUnder returns a rectangle of blocks that holds every block with a part
// in the given pixels.
func (c Camera) blocksUnder(pixels image.Rectangle) image.Rectangle {
	block := func(p image.Point) image.Point {
		v := vec{float64(p.X) + 0.5, float64(p.Y) + 0.5}.sub(c.origin())
		x, y, _ := unproject(c.lattice, v.mul(1/float64(c.scale)))
		return image.Pt(floor(x), floor(y))
	}
	one := image.Pt(1, 1)
	blocks := image.Rectangle{Min: block(pixels.Min), Max: block(pixels.Max.Sub(one)).Add(one)}
	if c.lattice == grid.Hex {
		// Hexagons overhang their blocks, and the added columns slant on.
		blocks = blocks.Inset(-2)
		blocks.Min.Y--
		blocks.Max.Y++
	}
	return blocks
}
