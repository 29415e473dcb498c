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
	due   [2]uint64 // the rows to step from each phase, a bit to a row
	count [2]int16  // 1 more than the cells of each phase, or 0 if they have not been counted
	near  [9]*tile
	fade  []uint64   // the last pointer, at which the collector stops
	cells [2]column  // at even and at odd steps
	at    grid.Point // of its first cell
}

// Sets of rows.
const (
	everyRow = math.MaxUint64
	edgeRows = 1 | 1<<(tileSide-1)
)

// A patch says roughly where some of a tile's cells are: in which rows, and in which rows of its
// first and its last column.
type patch struct{ rows, west, east uint64 }

// with adds some cells of row y.
func (p patch) with(y int, cells uint64) patch {
	y &= tileSide - 1
	return patch{p.rows | (cells|-cells)>>63<<y, p.west | cells&1<<y, p.east | cells>>63<<y}
}

// patchOver covers some cells, given those of the top row, of all rows together, and of the bottom row.
func patchOver(top, all, bottom uint64) patch {
	const inner = everyRow &^ edgeRows
	p := patch{}.with(0, all)
	return patch{p.rows * inner, p.west * inner, p.east * inner}.with(0, top).with(tileSide-1, bottom)
}

// reaches reports whether the patch is in or adjoins the tile at a place.
func (p patch) reaches(place int) bool {
	return [...]uint64{p.west, p.rows, p.east}[place%3]&[...]uint64{1, everyRow, 1 << (tileSide - 1)}[place/3] != 0
}

// patch covers the live cells.
func (c *column) patch() patch {
	all := uint64(0)
	for _, row := range c[1 : tileSide+1] {
		all |= row
	}
	return patchOver(c[1], all, c[tileSide])
}

func (t *tile) rows(phase int) []uint64 { return t.cells[phase][1 : tileSide+1] }

func (t *tile) beside(place int) grid.Point {
	return t.at.Add(grid.Point{X: int64(place%3 - 1), Y: int64(place/3 - 1)}.Mul(tileSide))
}

func (t *tile) side(place, phase int) *column {
	if n := t.near[place]; n != nil {
		return &n.cells[phase]
	}
	return &blank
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

// stepFading fills the other phase from this one, under a Generations rule. Dying cells have one
// phase only, so it returns all that is or was alive, with what has changed.
func (t *tile) stepFading(c *circuit, phase, states int) patch {
	var next [tileSide]uint64
	now, old := &t.cells[phase], &t.cells[phase^1]
	c.step(next[:], t.side(west, phase)[:], now[:], t.side(east, phase)[:], 1)
	dying := age(next[:], now[1:], t.fade, states)
	all := uint64(0)
	for y, row := range &next {
		all |= row | now[1+y] | old[1+y]
	}
	stirred := patchOver(next[0]|now[1]|old[1], all, next[tileSide-1]|now[tileSide]|old[tileSide])
	if dying {
		stirred = stirred.with(1, 2) // a cell that adjoins no other tile
	}
	copy(old[1:], next[:])
	return stirred
}

// needed reports whether the tile holds or adjoins a live cell in either phase,
// or may be about to change.
func (t *tile) needed() bool {
	if t.due != [2]uint64{} {
		return true
	}
	for _, place := range [...]int{itself, 0, 1, 2, 3, 5, 6, 7, 8} {
		if n := t.near[place]; n != nil && (n.cells[0].patch().reaches(8-place) || n.cells[1].patch().reaches(8-place)) {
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
		s := stretch{r.Start.X >> tileLevel, (r.Start.X+r.Length-1)>>tileLevel + 1}
		if last := len(band) - 1; last >= 0 && band[last].from <= s.from && s.from <= band[last].to {
			band[last].to = max(band[last].to, s.to)
		} else {
			band = append(band, s)
		}
	}
	count()
	return tiles
}
