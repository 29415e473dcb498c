package video

import (
	"encoding/binary"
	"image"
)

const (
	paletteSize      = 256
	transparentIndex = 0
)

// An rgb holds red in its lowest byte, then green, then blue.
type rgb uint32

const rgbMask = 1<<24 - 1

func (c rgb) channel(i int) uint8 { return uint8(c >> (8 * i)) }

// A run is the pixels of a row from left up to, but not including, right, which have changed to one colour.
type run struct {
	left, right uint16
	ink         rgb // with its index in the palette as the top byte
}

// A patch is the changed rectangle of a frame, as runs of indices into a palette.
type patch struct {
	rect        image.Rectangle
	transparent bool // whether transparentIndex stands for an unchanged pixel
	palette     []rgb
	runs        []run
	rows        []patchRow
	screen      screen
	quantiser   quantiser
}

// A patchRow says which runs a row has. Rows that change alike share them.
type patchRow struct{ from, to, pixels int }

// cut makes p hold what differs between the last frame and this.
func (p *patch) cut(frame *image.RGBA) {
	p.rect, p.runs, p.rows = image.Rectangle{}, p.runs[:0], p.rows[:0]
	var row patchRow
	changed := 0
	p.screen.show(frame, func(y int, before, now []byte) {
		if before != nil {
			row = p.compare(before, now)
		}
		if row.pixels > 0 {
			p.rect = p.rect.Union(image.Rect(int(p.runs[row.from].left), y, int(p.runs[row.to-1].right), y+1))
		}
		p.rows = append(p.rows, row)
		changed += row.pixels
	})
	if changed == 0 {
		// A frame cannot be empty, so it is one transparent pixel.
		p.rect = image.Rect(0, 0, 1, 1)
	}
	p.transparent = changed < p.rect.Dx()*p.rect.Dy()
	if !p.indexExactly() {
		p.indexApproximately()
	}
}

// compare adds the runs of a row, and brings before up to date.
func (p *patch) compare(before, now []byte) patchRow {
	runs, pixels := p.runs, 0
	before = before[:len(now)]
	for at := sameLen(before, now); at < len(now); at += sameLen(before[at:], now[at:]) {
		last := rgb(rgbMask + 1) // no colour
		for ; at+4 <= len(now); at += 4 {
			pixel, old := binary.LittleEndian.Uint32(now[at:at+4]), binary.LittleEndian.Uint32(before[at:at+4])
			binary.LittleEndian.PutUint32(before[at:at+4], pixel)
			if (pixel^old)&rgbMask == 0 {
				break
			}
			pixels++
			if colour := rgb(pixel & rgbMask); colour == last {
				runs[len(runs)-1].right++
			} else {
				runs, last = append(runs, run{uint16(at / 4), uint16(at/4 + 1), colour}), colour
			}
		}
	}
	row := patchRow{len(p.runs), len(runs), pixels}
	p.runs = runs
	return row
}

func (p *patch) resetPalette() {
	p.palette = p.palette[:0]
	if p.transparent {
		p.palette = append(p.palette, 0)
	}
}

// indexExactly reports false if the palette cannot hold every changed colour.
func (p *patch) indexExactly() bool {
	p.resetPalette()
	const width = 10
	var slots [1 << width]uint16 // a hash table of one more than each index
	for i, r := range p.runs {
		slot := hash(uint32(r.ink), width)
		for slots[slot] != 0 && p.palette[slots[slot]-1] != r.ink {
			slot = (slot + 1) % uint32(len(slots))
		}
		if slots[slot] == 0 {
			if len(p.palette) == paletteSize {
				return false
			}
			p.palette = append(p.palette, r.ink)
			slots[slot] = uint16(len(p.palette))
		}
		p.runs[i].ink |= rgb(slots[slot]-1) << 24
	}
	return true
}

func (p *patch) indexApproximately() {
	p.resetPalette()
	p.quantiser.reset()
	for _, row := range p.rows {
		for _, r := range p.runs[row.from:row.to] {
			p.quantiser.count(r.ink, int(r.right-r.left))
		}
	}
	p.palette = p.quantiser.fill(p.palette)
	for i, r := range p.runs {
		p.runs[i].ink = r.ink&rgbMask | rgb(p.quantiser.indexOf(r.ink))<<24
	}
}

// compress appends the code stream of the patch's pixels.
func (p *patch) compress(out []byte, c *compressor, indexBits int) []byte {
	c.start(out, indexBits)
	done := 0
	for y, row := range p.rows[p.rect.Min.Y:p.rect.Max.Y] {
		start := y*p.rect.Dx() - p.rect.Min.X
		for _, r := range p.runs[row.from:row.to] {
			if gap := start + int(r.left) - done; gap > 0 {
				c.add(transparentIndex, gap)
			}
			c.add(byte(r.ink>>24), int(r.right-r.left))
			done = start + int(r.right)
		}
	}
	if gap := p.rect.Dx()*p.rect.Dy() - done; gap > 0 {
		c.add(transparentIndex, gap)
	}
	return c.finish()
}
