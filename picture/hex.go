package picture

import (
	"image"
	"math"
)

// Hexagons are a whole number of pixels high, so the way that they divide the
// pixels repeats down the picture. One band of that height is worked out, as
// the shares that the blocks have in each pixel, and serves for every other.

const (
	// groutScale is the least pixels a cell at which a gap parts the hexagons.
	groutScale = 8
	// stripWidth bounds the pixels sampled at once: rows of hexagons slant, so
	// the box under a strip grows with the square of its width.
	stripWidth = 1024
)

// hexagon is 1 high and centred on (0, 0).
var hexagon = polygon{
	{-columnStep / 3, -0.5}, {columnStep / 3, -0.5}, {2 * columnStep / 3, 0},
	{columnStep / 3, 0.5}, {-columnStep / 3, 0.5}, {-2 * columnStep / 3, 0},
}

// hexHeight returns the pixels that are painted of a hexagon's height.
func hexHeight(scale int) float64 {
	if scale < groutScale {
		return float64(scale)
	}
	return float64(scale) - min(float64(scale)/14, 0.5+float64(scale)/32)
}

// hexSamples are places in a pixel, no two in a row or a column. Each counts
// double: more would add colours to a frame, and little smoothness.
var hexSamples = [samples / 2]vec{
	{0.5625, 0.3125}, {0.4375, 0.6875}, {0.8125, 0.5625}, {0.3125, 0.1875},
	{0.1875, 0.8125}, {0.0625, 0.4375}, {0.6875, 0.9375}, {0.9375, 0.0625},
}

// hexAt returns the hexagon that holds v, where hexagons are 1 high and number
// (0, 0) is centred on (0, 0). The height is that of the least hexagon about
// the same centre that holds v.
func hexAt(v vec) (block image.Point, height float64) {
	left := floor(v.x / columnStep)
	height = math.Inf(1)
	for x := left; x <= left+1; x++ {
		down := v.y + float64(x)/2
		y := math.Floor(down + 0.5)
		dx, dy := math.Abs(v.x-float64(x)*columnStep), math.Abs(down-y)
		if h := max(2*dy, 2*columnStep*dx+dy); h < height {
			block, height = image.Pt(x, int(y)), h
		}
	}
	return block, height
}

// A share is the part that one block has in one pixel of the band.
type share struct {
	block   int32 // its place in the inks, for the first band
	samples int32
}

// A band divides the top rows of a strip among the blocks.
type band struct {
	shares []share
	starts []int32 // for each pixel and one more, where its shares start
}

func newBand(c Camera, strip, blocks image.Rectangle) *band {
	rows, perPixel := min(c.scale, c.Height), 1/float64(c.scale)
	b := &band{shares: make([]share, 0, 2*rows*strip.Dx()), starts: make([]int32, 1, 1+rows*strip.Dx())}
	centre, painted := c.blockPlace(0.5, 0.5), hexHeight(c.scale)*perPixel
	index := func(block image.Point) int32 {
		return int32((block.Y-blocks.Min.Y)*blocks.Dx() + block.X - blocks.Min.X)
	}
	for y := range rows {
		for x := strip.Min.X; x < strip.Max.X; x++ {
			at := vec{float64(x), float64(y)}.sub(centre)
			// A pixel reaches under 0.75 from its centre, which is 1.5 in height.
			if block, height := hexAt(at.add(vec{0.5, 0.5}).mul(perPixel)); height+1.5*perPixel < painted {
				b.shares = append(b.shares, share{index(block), samples})
			} else {
				first := len(b.shares)
				for _, sample := range hexSamples {
					if block, height := hexAt(at.add(sample).mul(perPixel)); c.scale < groutScale || height < painted {
						b.addSample(first, index(block))
					}
				}
			}
			b.starts = append(b.starts, int32(len(b.shares)))
		}
	}
	return b
}

// addSample gives a sample to a block in the pixel whose shares start at first.
func (b *band) addSample(first int, block int32) {
	const weight = samples / int32(len(hexSamples))
	for i := first; i < len(b.shares); i++ {
		if b.shares[i].block == block {
			b.shares[i].samples += weight
			return
		}
	}
	b.shares = append(b.shares, share{block, weight})
}

func drawHexagons(cv canvas, c Camera, st strip) {
	b, inks := st.band, st.inks(st.under)
	for y := range c.Height {
		part := cv.within(y, st.pixels.Min.X, st.pixels.Max.X)
		if part.empty() {
			continue
		}
		row, below := cv.row(y)[4*part.from:], inks[y/c.scale*st.under.Dx():]
		starts := b.starts[y%c.scale*st.pixels.Dx()+part.from-st.pixels.Min.X:]
		next := starts[0]
		for x, end := range starts[1:][:part.to-part.from] {
			var sum tally
			var n int32
			for _, sh := range b.shares[next:end] {
				ink := below[sh.block]
				sum += tallyOf(ink) * tally(sh.samples)
				n += sh.samples & (int32(ink) >> 31) // a blank has no alpha
			}
			if next = end; n > 0 {
				blend(row[4*x:], sum, int(n))
				if c.shrink > 1 && n < samples {
					// A block is shared among up to four pixels, which
					// would leave a thin highway faint after one coat.
					blend(row[4*x:], sum, int(n))
				}
			}
		}
	}
}
