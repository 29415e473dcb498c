package picture

import (
	"encoding/binary"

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
	for y := 1; y < r.H-1; y++ {
		row := r.Colour[y*r.W:][:r.W]
		above, below := r.Colour[(y-1)*r.W:][:len(row)], r.Colour[(y+1)*r.W:][:len(row)]
		for x := 1; x < len(row)-1; x++ {
			if x+8 <= len(row) && binary.LittleEndian.Uint64(row[x:]) == 0 {
				x += 7
				continue
			}
			if row[x] == 0 || row[x-1] != 0 && row[x+1] != 0 && above[x] != 0 && below[x] != 0 {
				continue
			}
			i, blanks := y*r.W+x, 4-int(min(row[x-1], 1)+min(row[x+1], 1)+min(above[x], 1)+min(below[x], 1))
			r.Cover[i] = max(r.Cover[i], uint8(min(blanks*edgeCover, 255)))
			outline++
			if enlarge > 0 && isSpeck(r, x, y) {
				specks = append(specks, i)
			}
		}
	}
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
