package live

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
	"slices"
)

// An axis says how much of each pixel along it the cells' squares cover.
type axis struct {
	pixels  []coverage
	weights []uint16 // in 256ths of a pixel
	// Cell c reaches at most the pixels from starts[c] up to ends[c].
	starts, ends []int32
	// Where cells are no smaller than pixels, a pixel has parts of two at most. Then these hold, for vector
	// instructions, its first cell, and the weights of that and the next in the halves of a word.
	firsts, pairs []uint32
}

type coverage struct {
	cell, count int32  // the cells that it covers
	weights     int32  // the place of theirs
	ground      uint16 // the weight that is left
	asBefore    bool   // it is just like the pixel before
}

func (a *axis) shape(cells, pixels int, gap float64) {
	*a = axis{a.pixels[:0], a.weights[:0], a.starts[:0], a.ends[:0], a.firsts[:0], a.pairs[:0]}
	for c := range cells {
		a.starts, a.ends = append(a.starts, int32(c*pixels/cells)), append(a.ends, int32(((c+1)*pixels+cells-1)/cells))
	}
	span := float64(cells) / float64(pixels)
	for p := range pixels {
		first, last := p*cells/pixels, ((p+1)*cells-1)/pixels
		cov := coverage{cell: int32(first), count: int32(last - first + 1), weights: int32(len(a.weights))}
		// Rounding the running total keeps the weights' sum true.
		covered, given := 0.0, uint16(0)
		for c := first; c <= last; c++ {
			covered += max(0, min(float64(p+1)*span, float64(c+1)-gap/2)-max(float64(p)*span, float64(c)+gap/2)) / span
			total := uint16(math.Round(256 * covered))
			a.weights, given = append(a.weights, total-given), total
		}
		if cov.ground = 256 - given; p > 0 {
			before := a.pixels[p-1]
			cov.asBefore = before.cell == cov.cell && slices.Equal(a.of(before), a.of(cov))
		}
		a.pixels = append(a.pixels, cov)
		if cells <= pixels {
			own := a.weights[cov.weights]
			a.firsts, a.pairs = append(a.firsts, uint32(first)), append(a.pairs, uint32(own)|uint32(given-own)<<16)
		}
	}
}

func (a *axis) of(c coverage) []uint16 { return a.weights[c.weights:][:c.count] }

// lastWith returns the last cell that shares a pixel with one.
func (a *axis) lastWith(cell int32) int32 {
	last := &a.pixels[a.ends[cell]-1]
	return last.cell + last.count - 1
}

// A scaler averages cells into pixels: first across each row of cells, then down.
type scaler struct {
	across, down    axis
	columns         int
	straight, whole bool
	lines           []uint32 // each row of cells, as wide as the picture
	sums            []wide
	spans           []span
}

// A span is some pixels of a line that have changed.
type span struct{ row, left, right int32 }

func (s *scaler) shape(d drawing, gap float64) {
	s.across.shape(d.columns, d.size.X, gap)
	s.down.shape(d.rows, d.size.Y, gap)
	s.columns, s.straight, s.whole = d.columns, d.straight, d.whole
	s.lines = slices.Grow(s.lines[:0], d.rows*d.size.X)[:d.rows*d.size.X]
	s.sums = slices.Grow(s.sums[:0], d.size.X)[:d.size.X]
	s.spans = slices.Grow(s.spans[:0], d.rows*((d.columns+TileSide-1)/TileSide))
}

// redraw draws the pixels of the cells that have changed. Each is drawn as soon as its
// lines are ready, while they are in the cache.
func (s *scaler) redraw(dst *image.RGBA, k *inker) {
	s.spans = s.spans[:0]
	across, drawn := (s.columns+TileSide-1)/TileSide, 0
	for row := range len(s.down.starts) {
		first := len(s.spans)
		s.addSpans(int32(row), k.changed[row*across:][:across])
		for _, sp := range s.spans[first:] {
			stretch(s.line(sp.row, sp), k.inks[row*s.columns:], &s.across, int(sp.left), k.ground)
		}
		for ; drawn < len(s.spans) && s.down.lastWith(s.spans[drawn].row) <= int32(row); drawn++ {
			s.drawPixels(dst, s.spans[drawn], widen(k.ground))
		}
	}
}

// addSpans takes the changes of a row of cells.
func (s *scaler) addSpans(row int32, changes []uint16) {
	const bridged = 48 // pixels that cost less to draw again than a new span would
	first := len(s.spans)
	for tile, changed := range changes {
		if changed == 0 {
			continue
		}
		left := s.across.starts[tile*TileSide+bits.TrailingZeros16(changed)]
		right := s.across.ends[tile*TileSide+bits.Len16(changed)-1]
		if n := len(s.spans); n > first && s.spans[n-1].right+bridged >= left {
			s.spans[n-1].right = right
		} else {
			s.spans = append(s.spans, span{row, left, right})
		}
		changes[tile] = 0
	}
}

func (s *scaler) line(row int32, sp span) []uint32 {
	return s.lines[int(row)*len(s.sums):][sp.left:sp.right]
}

// stretchPortable makes a line, from some pixel on, of a row of inks.
func stretchPortable(line, inks []uint32, a *axis, left int, groundInk uint32) {
	pixels, weights := a.pixels[left:][:len(line)], a.weights
	ground, pixel := widen(groundInk), uint32(0)
	for x := range pixels {
		if cov := &pixels[x]; !cov.asBefore || x == 0 {
			sum := ground*wide(cov.ground) + widen(inks[cov.cell])*wide(weights[cov.weights])
			for i := int32(1); i < cov.count; i++ {
				sum += widen(inks[cov.cell+i]) * wide(weights[cov.weights+i])
			}
			pixel = sum.narrow()
		}
		line[x] = pixel
	}
}

func (s *scaler) drawPixels(dst *image.RGBA, sp span, ground wide) {
	var above []uint8
	for y := s.down.starts[sp.row]; y < s.down.ends[sp.row]; y++ {
		cov := &s.down.pixels[y]
		if cov.asBefore && above != nil && !s.whole {
			continue
		}
		out := dst.Pix[int(y)*dst.Stride:][4*sp.left : 4*sp.right]
		switch weights, rest := s.down.of(*cov), ground*wide(cov.ground); {
		case cov.asBefore && above != nil:
			copy(out, above)
			continue
		case len(weights) == 1:
			blend(out, s.line(cov.cell, sp), s.line(cov.cell, sp), weights[0], 0, rest)
		case len(weights) == 2:
			blend(out, s.line(cov.cell, sp), s.line(cov.cell+1, sp), weights[0], weights[1], rest)
		default:
			s.blendMany(out, sp, cov.cell, weights, rest)
		}
		if above = out; s.straight {
			straightenRow(out)
		}
	}
}

// blendPortable makes a row of pixels from two lines, weighted in 256ths, and the rest.
func blendPortable(out []uint8, a, b []uint32, weightA, weightB uint16, rest wide) {
	for x := range a {
		binary.LittleEndian.PutUint32(out[4*x:], (widen(a[x])*wide(weightA) + widen(b[x])*wide(weightB) + rest).narrow())
	}
}

// blendMany is for cells that are smaller than pixels.
func (s *scaler) blendMany(out []uint8, sp span, row int32, weights []uint16, rest wide) {
	sums := s.sums[:sp.right-sp.left]
	clear(sums)
	for i, weight := range weights {
		for x, pixel := range s.line(row+int32(i), sp) {
			sums[x] += widen(pixel) * wide(weight)
		}
	}
	for x, sum := range sums {
		binary.LittleEndian.PutUint32(out[4*x:], (sum + rest).narrow())
	}
}
