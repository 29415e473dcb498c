package picture

import (
	"image"

	"github.com/formic-lab/formic/grid"
)

// A block fades with its painted share, so that a dense pattern shows its texture, but never below leastInk of
// its colour or leastContrast from the ground. Each blank block beside it counts as edgeCover, if that is
// more. So outlines, specks and a thin highway across a huge world stay in plain sight.
const (
	leastInk      = 0.2
	leastContrast = 90 // as measured by [distance]
	edgeCover     = 100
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
	if c.shrink > 1 && min(c.Width, c.Height) >= speckRoom/4 && max(c.Width, c.Height) >= speckRoom {
		enlargeSpecks(raster)
	}
	return sheet{w, raster, sampled.Min, blocks.Intersect(sampled)}
}

// row sets inks to the pixels of the blocks in row y, with 0 for a blank.
func (s sheet) row(inks []pixel, y int) {
	left, down := s.blocks.Min.X-s.first.X, y-s.first.Y
	start := s.raster.Index(left, down, 0)
	colours := s.raster.Colour[start:][:len(inks)]
	if s.raster.Cover == nil {
		tints := (*[256]pixel)(s.tints)
		for x, colour := range colours {
			inks[x] = tints[colour]
		}
		return
	}
	for x, cover := range s.raster.Cover[start:][:len(inks)] {
		if colours[x] == 0 {
			inks[x] = 0
			continue
		}
		at := left + x
		blanks := s.blank(at-1, down) + s.blank(at+1, down) + s.blank(at, down-1) + s.blank(at, down+1)
		level := s.levels[max(int(cover), min(blanks*edgeCover, 255))]
		inks[x] = s.tints[256*int(level)+int(colours[x])]
	}
}

// blank returns 1 if a block of the raster is blank or beyond it, and otherwise 0.
func (s *sheet) blank(x, y int) int {
	r := s.raster
	if uint(x) >= uint(r.W) || uint(y) >= uint(r.H) {
		return 1
	}
	return 1 - int(min(r.Colour[y*r.W+x], 1))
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
