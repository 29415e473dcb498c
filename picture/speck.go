package picture

import "github.com/formic-lab/formic/grid"

// A speck is a few blocks far from any others, such as a glider that has left its soup. In a large picture
// that is scaled down it would be dust, so it is drawn a block larger all round.
const (
	speckReach  = 3   // blocks, within which others count
	speckBlocks = 4   // the most that a speck has
	speckRoom   = 400 // the least pixels along a picture that has them enlarged
)

// enlargeSpecks is right for all but speckReach+1 blocks round the raster's edge.
func enlargeSpecks(r *grid.Raster) {
	var specks []int
	for y := speckReach; y < r.H-speckReach; y++ {
		for x, colour := range r.Colour[y*r.W:][:max(0, r.W-speckReach)] {
			if colour != 0 && x >= speckReach && isSpeck(r, x, y) {
				specks = append(specks, y*r.W+x)
			}
		}
	}
	for _, i := range specks {
		for _, row := range [...]int{i - r.W, i, i + r.W} {
			for k := row - 1; k <= row+1; k++ {
				r.Colour[k], r.Cover[k] = r.Colour[i], 255
			}
		}
	}
}

func isSpeck(r *grid.Raster, x, y int) bool {
	painted := 0
	for row := y - speckReach; row <= y+speckReach && painted <= speckBlocks; row++ {
		for _, colour := range r.Colour[row*r.W+x-speckReach:][:2*speckReach+1] {
			painted += int(min(colour, 1))
		}
	}
	return painted <= speckBlocks
}
