package lifetool

import (
	"math"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/picture"
)

const (
	// searchBlocks is the side of each sample on the way down to a place.
	searchBlocks = 24
	// apartCells is how far two places must be from each other for a close-up of each.
	apartCells = 100
)

// closeUps returns the busiest part of a pattern and, if that is elsewhere, the part farthest from it.
func closeUps(cells grid.View) []picture.CloseUp {
	// Of blocks that look alike, the one by the origin is likeliest to hold what began it all.
	busiest := closeIn(cells, func(r *grid.Raster, x, y int) float64 {
		return crowding(r, x, y) + 1/(2+gap(blockAt(r, x, y), grid.Point{})/float64(r.Shrink))
	})
	farthest := closeIn(cells, func(r *grid.Raster, x, y int) float64 { return gap(blockAt(r, x, y), busiest) })
	found := []picture.CloseUp{{At: busiest, Label: "A busy part"}}
	if gap(grid.BoxAt(farthest), busiest) >= apartCells {
		found = append(found, picture.CloseUp{At: farthest, Label: "The far edge"})
	}
	return found
}

// CellNear returns a painted cell that is about the nearest to p, if there is any.
func CellNear(cells grid.View, p grid.Point) grid.Point {
	return closeIn(cells, func(r *grid.Raster, x, y int) float64 { return 1 / (1 + gap(blockAt(r, x, y), p)) })
}

// closeIn finds a painted cell by taking the best block of ever finer samples, so it costs
// the logarithm of the pattern's size.
func closeIn(cells grid.View, score func(r *grid.Raster, x, y int) float64) grid.Point {
	bounds := cells.Bounds()
	for box := bounds; ; {
		r := cells.Sample(box, 1+(max(box.Size().X, box.Size().Y)-1)/searchBlocks)
		best, most := box, -1.0
		for i, colour := range r.Colour {
			if x, y := i%r.W, i/r.W; colour != 0 && score(r, x, y) > most {
				best, most = blockAt(r, x, y), score(r, x, y)
			}
		}
		if r.Shrink == 1 || most < 0 {
			return best.Min
		}
		// A coarse sample may count a cell towards the next block.
		margin := grid.Point{X: r.Shrink, Y: r.Shrink}
		box = grid.Box{Min: best.Min.Sub(margin), Max: best.Max.Add(margin)}.Intersect(bounds)
	}
}

func blockAt(r *grid.Raster, x, y int) grid.Box {
	least := r.Box.Min.Add(grid.Point{X: int64(x), Y: int64(y)}.Mul(r.Shrink))
	return grid.Box{Min: least, Max: least.Add(grid.Point{X: r.Shrink, Y: r.Shrink, Z: 1})}.Intersect(r.Box)
}

// crowding sums the cover of a block and of those round it.
func crowding(r *grid.Raster, x, y int) (sum float64) {
	for row := max(y-1, 0); row < min(y+2, r.H) && r.Cover != nil; row++ {
		for column := max(x-1, 0); column < min(x+2, r.W); column++ {
			sum += float64(r.Cover[r.Index(column, row, 0)])
		}
	}
	return sum
}

// gap returns the distance from a cell to the nearest of a box.
func gap(b grid.Box, p grid.Point) float64 {
	along := func(low, high, v int64) float64 { return float64(max(low-v, v-high+1, 0)) }
	return math.Hypot(along(b.Min.X, b.Max.X, p.X), along(b.Min.Y, b.Max.Y, p.Y))
}
