package picture

import (
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A speck is a few blocks far from any others, such as a glider that has left its soup. In a large picture
// that is scaled down it would be dust, so it is drawn a block or two larger all round.
const (
	speckReach  = 3   // blocks, within which others count
	speckBlocks = 4   // the most that a speck has
	speckCrowd  = 500 // the blocks of outline from which larger specks would be blots
	speckRoom   = 400 // the least pixels along a picture that has them enlarged, for each block
)

// edgeCover is what each blank block beside a painted one counts as, if that is more than its cover.
// So outlines, and a thin highway across a huge world, stay in plain sight.
const edgeCover = 100

// sharpen strengthens the outlines in a scaled-down raster, and enlarges its specks by up to 2 blocks.
// It is right for all but speckReach+2 blocks round the edge.
func sharpen(r *grid.Raster, enlarge int) {
	var specks []int
	outline := 0
	// Each word has a bit for 62 blocks of a row, and for one more on each side.
	for left := 0; left < r.W-2 && r.H > 2; left += 62 {
		width := min(64, r.W-left)
		painted := func(y int) uint64 { return paintedBits(r.Colour[y*r.W+left:][:width]) }
		above, row, inner := painted(0), painted(1), uint64(1)<<(width-1)-2
		for y := 1; y < r.H-1; y++ {
			below := painted(y + 1)
			for edge := row & inner &^ (above & below & (row << 1) & (row >> 1)); edge != 0; edge &= edge - 1 {
				bit := bits.TrailingZeros64(edge)
				i, blanks := y*r.W+left+bit, 4-int(above>>bit&1+below>>bit&1+row<<1>>bit&1+row>>1>>bit&1)
				r.Cover[i] = max(r.Cover[i], uint8(min(blanks*edgeCover, 255)))
				outline++
				if enlarge > 0 && isSpeck(r, left+bit, y) {
					specks = append(specks, i)
				}
			}
			above, row = row, below
		}
	}
	slices.Sort(specks) // where they overlap, the later wins
	if outline > speckCrowd {
		enlarge = 1
	}
	for _, i := range specks {
		for row := i - enlarge*r.W; row <= i+enlarge*r.W; row += r.W {
			for k := row - enlarge; k <= row+enlarge; k++ {
				r.Colour[k], r.Cover[k] = r.Colour[i], 255
			}
		}
	}
}

func isSpeck(r *grid.Raster, x, y int) bool {
	if min(x, y, r.W-1-x, r.H-1-y) < speckReach {
		return false
	}
	painted := 0
	for row := y - speckReach; row <= y+speckReach && painted <= speckBlocks; row++ {
		for _, colour := range r.Colour[row*r.W+x-speckReach:][:2*speckReach+1] {
			painted += int(min(colour, 1))
		}
	}
	return painted <= speckBlocks
}
