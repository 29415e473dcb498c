package life

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/formic-lab/formic/grid"
)

const (
	tileLevel = 6
	tileSide  = 1 << tileLevel
)

// The places in tile.near, which are in reading order.
const (
	north  = 1
	west   = 3
	itself = 4
	east   = 5
	south  = 7
)

// A column is a tile's rows, between copies of the rows above and below it.
type column [tileSide + 2]uint64

// blank stands in for a tile that is not there. It is never written.
var blank column

// A tile is a square of the plane, one word wide.
type tile struct {
	cells [2]column // at even and at odd steps
	fade  []uint64
	at    grid.Point // of its first cell
	near  [9]*tile
	awake bool
}

// A reach is a set of places in tile.near.
type reach uint16

// reachOf returns the tiles that hold or adjoin some cells, given those of the top
// row, of all rows together, and of the bottom row.
func reachOf(top, all, bottom uint64) reach {
	row := func(cells uint64) reach { return reach(cells&1 | min(cells, 1)<<1 | cells>>63<<2) }
	return row(top) | row(all)<<3 | row(bottom)<<6
}

func (c *column) reach() reach {
	all := uint64(0)
	for _, row := range c[1 : tileSide+1] {
		all |= row
	}
	return reachOf(c[1], all, c[tileSide])
}

func (t *tile) beside(place int) grid.Point {
	return t.at.Add(grid.Point{X: int64(place%3 - 1), Y: int64(place/3 - 1)}.Mul(tileSide))
}

func (t *tile) side(place, phase int) []uint64 {
	if n := t.near[place]; n != nil {
		return n.cells[phase][:]
	}
	return blank[:]
}

// share copies the top and bottom rows to the tiles above and below.
func (t *tile) share(phase int) {
	if n := t.near[north]; n != nil {
		n.cells[phase][tileSide+1] = t.cells[phase][1]
	}
	if n := t.near[south]; n != nil {
		n.cells[phase][0] = t.cells[phase][tileSide]
	}
}

// step fills the other phase from this one. It returns the tiles that may now
// differ from what they were two steps before.
func (t *tile) step(c *circuit, phase, states int) reach {
	var next column
	now, old := &t.cells[phase], &t.cells[phase^1]
	rows := next[1 : tileSide+1]
	c.step(rows, t.side(west, phase), now[:], t.side(east, phase), 1)
	var stirred reach
	if states > 2 {
		// Dying cells have one phase only, so anything alive keeps its tiles awake.
		if age(rows, now[1:], t.fade, states) {
			stirred = 1 << itself
		}
		stirred |= now.reach() | next.reach()
	}
	all := uint64(0)
	for y := 1; y <= tileSide; y++ {
		all |= next[y] ^ old[y]
	}
	if all != 0 {
		stirred |= reachOf(next[1]^old[1], all, next[tileSide]^old[tileSide])
		copy(old[1:], rows)
		t.share(phase ^ 1)
	}
	return stirred
}

// needed reports whether the tile holds or adjoins a live cell in either phase,
// or may be about to change.
func (t *tile) needed() bool {
	for _, place := range [...]int{itself, 0, 1, 2, 3, 5, 6, 7, 8} {
		if n := t.near[place]; t.awake || n != nil && (n.cells[0].reach()|n.cells[1].reach())>>(8-place)&1 == 1 {
			return true
		}
	}
	return false
}

// tilesUnder counts the tiles that hold some runs, which are in reading order.
func tilesUnder(runs iter.Seq[grid.Run]) (tiles int64) {
	type stretch struct{ from, to int64 }
	var band []stretch // in one row of tiles
	count := func() {
		slices.SortFunc(band, func(a, b stretch) int { return cmp.Compare(a.from, b.from) })
		counted := int64(math.MinInt64)
		for _, s := range band {
			tiles += max(0, s.to-max(s.from, counted))
			counted = max(counted, s.to)
		}
		band = band[:0]
	}
	top := int64(0)
	for r := range runs {
		if y := r.Start.Y >> tileLevel; y != top {
			count()
			top = y
		}
		s := stretch{r.Start.X >> tileLevel, (r.End().X-1)>>tileLevel + 1}
		if last := len(band) - 1; last >= 0 && band[last].from <= s.from && s.from <= band[last].to {
			band[last].to = max(band[last].to, s.to)
		} else {
			band = append(band, s)
		}
	}
	count()
	return tiles
}
