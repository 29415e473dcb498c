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
	rows        [][]run // those that change alike share their runs
	own         [][]run // likewise, but empty where they are shared
	found       []run
	screen      screen
	quantiser   quantiser
}

// cut makes p hold what differs between the last frame and this.
func (p *patch) cut(frame Update) {
	if p.rows == nil {
		p.rows, p.own = make([][]run, frame.Rect.Dy()), make([][]run, frame.Rect.Dy())
	}
	p.rect = image.Rectangle{}
	var row []run
	var inRow, changed int
	p.screen.show(frame, func(y int, before, now []byte) {
		p.own[y] = p.own[y][:0]
		if before != nil {
			p.found, inRow = appendChanges(p.found[:0], before, now)
			p.own[y] = append(p.own[y], p.found...)
			row = p.own[y]
		}
		if len(row) > 0 {
			p.rect = p.rect.Union(image.Rect(int(row[0].left), y, int(row[len(row)-1].right), y+1))
		}
		p.rows[y] = row
		changed += inRow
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

// appendChanges appends the runs of a row, counts their pixels, and brings before up to date.
func appendChanges(runs []run, before, now []byte) (_ []run, pixels int) {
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
	return runs, pixels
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
	for _, row := range p.own {
		for i, r := range row {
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
			row[i].ink |= rgb(slots[slot]-1) << 24
		}
	}
	return true
}

func (p *patch) indexApproximately() {
	p.resetPalette()
	p.quantiser.reset()
	for _, row := range p.rows {
		p.quantiser.count(row)
	}
	p.palette = p.quantiser.fill(p.palette)
	for _, row := range p.own {
		for i, r := range row {
			row[i].ink = r.ink&rgbMask | rgb(p.quantiser.indexOf(r.ink))<<24
		}
	}
}

// compress appends the code stream of the patch's pixels.
func (p *patch) compress(out []byte, c *compressor, indexBits int) []byte {
	c.start(out, indexBits)
	done := 0
	for y, row := range p.rows[p.rect.Min.Y:p.rect.Max.Y] {
		start := y*p.rect.Dx() - p.rect.Min.X
		for _, r := range row {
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
