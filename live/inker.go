package live

import (
	"math"
	"slices"
)

const (
	// fadedAt is the multiple of the decay at which the glow rounds to nothing.
	fadedAt   = 5.8
	glowSteps = 1024
	// spareInks may be read past the last, by kernels that take several at once.
	spareInks = 8
)

// glows holds the trail's share of a cell, in 256ths, by age. The last is 0.
var glows = func() (table [glowSteps]uint8) {
	for i := range glowSteps {
		table[i] = uint8(math.Round(256 * TrailOpacity * math.Exp(-fadedAt*(float64(i)+0.5)/glowSteps)))
	}
	return table
}()

// An inker keeps each cell's ink as a pixel, and notes those that change.
type inker struct {
	inks    []uint32
	changed []uint16 // for each row and tile across, a bit for each cell
	ground  uint32

	fade
	ant   uint32
	epoch uint64
	ants  []Ant // as they were drawn
}

// A fade gives a cell its ink, by its colour and the time of its last visit.
type fade struct {
	glowing *[256 * glowSteps]uint32 // by colour and then place in glows
	pace    uint64                   // turns an age into that place, in 2^24ths
	oldest  uint32                   // an age just past the last place
	now     uint32                   // at the last update
}

func (k Ink) pixel() (p uint32) {
	for i, v := range k {
		p |= uint32(math.Round(255*v)) << (8 * i)
	}
	return p
}

// A wide is a pixel with 16 bits for each channel, so that all four can be weighted
// by one multiplication.
type wide uint64

func widen(p uint32) wide { return wide(p&0x00FF00FF) | wide(p&0xFF00FF00)<<24 }

// narrow rounds channels that have been weighted in 256ths.
func (w wide) narrow() uint32 {
	w = (w + 0x0080_0080_0080_0080) >> 8 & 0x00FF_00FF_00FF_00FF
	return uint32(w) | uint32(w>>24)
}

// update brings the inks up to date. If restyled is set, all count as changed.
func (k *inker) update(look *Look, f *Field, restyled bool) {
	across := f.TilesAcross()
	if restyled {
		k.inks = slices.Grow(k.inks[:0], len(f.Cells)+spareInks)[:len(f.Cells)]
		k.changed = slices.Grow(k.changed[:0], across*f.Rows)[:across*f.Rows]
		for i := range k.changed {
			k.changed[i] = 1<<min(TileSide, f.Columns-i%across*TileSide) - 1
		}
		k.restyle(look)
	}
	// A tile needs a look if it was glowing at the last update, or has been visited since.
	since := k.now - uint32(math.Ceil(fadedAt*look.Decay))
	everything := restyled || k.epoch != f.Epoch
	if everything {
		since = 0
	}
	if everything || k.now != f.Now {
		k.now = f.Now
		k.inkTiles(f, since)
	}
	for _, a := range k.ants {
		cell := int(a.Y)*f.Columns + int(a.X)
		k.set(f, a, k.ink(f.Cells[cell], f.Visited[cell]))
	}
	k.epoch, k.ants = f.Epoch, k.ants[:0]
	if look.ShowAnts {
		k.ants = append(k.ants, f.Ants...)
	}
	for _, a := range k.ants {
		k.set(f, a, k.ant)
	}
}

// set inks the cell under an ant.
func (k *inker) set(f *Field, a Ant, ink uint32) {
	k.inks[int(a.Y)*f.Columns+int(a.X)] = ink
	k.changed[int(a.Y)*f.TilesAcross()+int(a.X)/TileSide] |= 1 << (a.X % TileSide)
}

func (k *inker) restyle(look *Look) {
	if k.glowing == nil {
		k.glowing = new([256 * glowSteps]uint32)
	}
	trail := widen(look.Trail.pixel())
	for colour := range 256 {
		row := k.glowing[colour*glowSteps:][:glowSteps]
		if colour >= look.Colours {
			copy(row, k.glowing[colour%look.Colours*glowSteps:])
			continue
		}
		plain := widen(look.Cells[colour].pixel())
		for place, glow := range &glows {
			if look.Decay == 0 {
				glow = 0
			}
			row[place] = (plain*(256-wide(glow)) + trail*wide(glow)).narrow()
		}
	}
	k.ground, k.ant, k.ants = k.glowing[glowSteps-1], look.Ant.pixel(), k.ants[:0]
	k.pace = uint64(min(glowSteps/(fadedAt*look.Decay), glowSteps)*(1<<24) + 1)
	k.oldest = uint32(glowSteps<<24/k.pace + 1)
}

// inkTiles works out the tiles that have been visited since some time, those side by side together.
func (k *inker) inkTiles(f *Field, since uint32) {
	across := f.TilesAcross()
	for top := 0; top < f.Rows; top += TileSide {
		touched := f.Touched[top/TileSide*across:][:across]
		for end := 0; end < across; end++ {
			first := end
			for end < across && touched[end] >= since {
				end++
			}
			for y := top; first < end && y < min(top+TileSide, f.Rows); y++ {
				from, to := y*f.Columns+first*TileSide, y*f.Columns+min(end*TileSide, f.Columns)
				inkRow(k.inks[from:to], k.changed[y*across+first:], f.Cells[from:to], f.Visited[from:to], &k.fade)
			}
		}
	}
}

func (d *fade) ink(colour uint8, visited uint32) uint32 {
	place := min(uint64(min(d.now-visited, d.oldest))*d.pace>>24, glowSteps-1)
	return d.glowing[uint64(colour)*glowSteps+place]
}

// inkRowPortable works out some cells from the start of a tile, and sets the bits of those that change.
func inkRowPortable(inks []uint32, changed []uint16, cells []uint8, visited []uint32, d *fade) {
	for first := 0; first < len(inks); first += TileSide {
		tile := inks[first:min(first+TileSide, len(inks))]
		cells, visited, bits := cells[first:][:len(tile)], visited[first:][:len(tile)], uint32(0)
		for i, old := range tile {
			tile[i] = d.ink(cells[i], visited[i])
			bits |= uint32(-uint64(tile[i]^old)>>63) << (i & 15)
		}
		changed[first/TileSide] |= uint16(bits)
	}
}
