package picture

import (
	"image"

	"github.com/formic-lab/formic/grid"
)

// A block fades with its painted share, so that a dense pattern shows its texture, but never below leastInk of
// its colour or leastContrast from the ground.
const (
	leastInk      = 0.2
	leastContrast = 90 // as measured by [distance]
)

// An inkwell turns the blocks of a flat raster into pixels.
type inkwell struct {
	tints  []pixel    // 256 colours for each level of cover; 0 for a blank
	levels [256]uint8 // by cover
}

func newInkwell(p Palette, shrink int64) *inkwell {
	levels := 1
	if shrink > 1 {
		levels = clamp(250/len(p.Colours), 1, 16) // what a GIF can hold
	}
	w := &inkwell{tints: make([]pixel, 256*levels)}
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

// row sets inks to the pixels of the blocks in row y, with 0 for a blank.
func (s sheet) row(inks []pixel, y int) {
	start := s.raster.Index(s.blocks.Min.X-s.first.X, y-s.first.Y, 0)
	colours := s.raster.Colour[start:][:len(inks)]
	if s.raster.Cover == nil {
		tints := (*[256]pixel)(s.tints)
		for x, colour := range colours {
			inks[x] = tints[colour]
		}
		return
	}
	for x, cover := range s.raster.Cover[start:][:len(inks)] {
		inks[x] = s.tints[256*int(s.levels[cover])+int(colours[x])]
	}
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
