package maze

import "math/bits"

// A bitGrid has a bit for each cell of a grid, between margins so wide that every cell's
// neighbours can be fetched.
type bitGrid struct {
	words  []uint64
	margin int // words
}

func newBitGrid(cells, margin int) bitGrid {
	return bitGrid{make([]uint64, (cells+63)/64+2*margin), margin}
}

func (b *Board) pack(cells []bool) bitGrid {
	g := newBitGrid(len(b.inside), (b.width+3)/64+3)
	for v := 0; v < len(cells); v += 64 {
		var word uint64
		for i, set := range cells[v:min(v+64, len(cells))] {
			word |= bit(set) << (i & 63)
		}
		g.words[g.margin+v/64] = word
	}
	return g
}

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// at returns the 64 cells that are so many on from those of word i.
func (g bitGrid) at(i, offset int) uint64 {
	i += offset >> 6
	return funnel(g.words[i], g.words[i+1], uint(offset)&63)
}

// funnel returns the 64 bits of two words from so many on.
func funnel(low, high uint64, shift uint) uint64 { return low>>(shift&63) | high<<1<<(^shift&63) }

// add sums three bits, 64 times over.
func add(a, b, c uint64) (ones, twos uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// leap gives a grid the rock that so many calls of [crystal.step] would, 64 cells at a time.
// Of the counts it keeps only what [crystal.sow] needs: whether there is any rock in sight.
//
// Most places soon stand still or blink. A word whose surroundings are as they were two
// generations ago needs no work, since the grid being overwritten has its result.
func (c *crystal) leap(generations int) {
	inside, now, next := c.pack(c.inside), c.pack(c.rock), c.pack(nil)
	row, words := c.width+2, len(now.words)-2*now.margin
	changed, due := newBitGrid(words, now.margin), make([]uint64, (words+63)/64) // a bit for each word
	for generation := 0; generation < generations && c.err == nil; generation++ {
		for k := range due {
			due[k] = -bit(generation < 2)
			for _, beside := range []int{-row >> 6, -1, row >> 6} {
				for offset := beside - 1; offset <= beside+2; offset++ {
					due[k] |= changed.at(changed.margin+k, offset)
				}
			}
		}
		due[len(due)-1] &= ^uint64(0) >> (-words & 63)
		for k := range due {
			changed.words[changed.margin+k] = c.stepWords(next, now, inside, now.margin+64*k, due[k])
		}
		now, next, c.err = next, now, c.ctx.Err()
	}
	for v := 0; v < len(c.rock); v += 64 {
		i := now.margin + v/64
		rock, near := now.words[i], now.words[i]
		for _, offset := range &c.offsets {
			near |= now.at(i, offset)
		}
		cells := c.rock[v:min(v+64, len(c.rock))]
		counts := c.count[v:][:len(cells)]
		for k := range cells {
			cells[k], counts[k] = rock&1 != 0, int32(near&1)
			rock, near = rock>>1, near>>1
		}
	}
}

// stepWords works out those of the 64 words from first on that are due, and returns those that it changed.
// It sums each column of three cells, and then three such sums, so a total includes the cell itself.
func (c *crystal) stepWords(next, now, inside bitGrid, first int, due uint64) (changed uint64) {
	var ones, twos [66]uint64
	row, allowSix := c.width+2, -bit(c.most == 5)
	for summed := 0; due != 0; due &= due - 1 {
		k := bits.TrailingZeros64(due) & 63
		for summed = max(summed, k); summed < k+3; summed++ {
			i := first + summed - 1
			ones[summed], twos[summed] = add(now.at(i, -row), now.words[i], now.at(i, row))
		}
		one, carry := add(funnel(ones[k], ones[k+1], 63), ones[k+1], funnel(ones[k+1], ones[k+2], 1))
		two, four := add(funnel(twos[k], twos[k+1], 63), twos[k+1], funnel(twos[k+1], twos[k+2], 1))
		two, four = two^carry, four^two&carry // eight and nine read as none and one, which die too
		three, twoToFive, six := one&two&^four, two^four, two&four&^one
		word := inside.words[first+k] & (three | now.words[first+k]&(twoToFive|six&allowSix))
		changed |= bit(word != next.words[first+k]) << k
		next.words[first+k] = word
	}
	return changed
}

// openGrid does what [builder.dig] would for every cell of a grid's floor.
func (w *builder) openGrid(floor []bool) {
	g := w.pack(floor)
	for v := 0; v < len(floor); v += 64 {
		i := g.margin + v/64
		for port, offset := range w.offsets[:4] {
			both := g.words[i] & g.at(i, offset)
			for k := v / 16; both != 0; k, both = k+1, both>>16 {
				w.open[k] |= everyFourth(uint16(both)) << port
			}
		}
	}
}

// everyFourth moves bit i to bit 4i.
func everyFourth(low uint16) uint64 {
	x := uint64(low)
	x = (x | x<<24) & 0x000000ff000000ff
	x = (x | x<<12) & 0x000f000f000f000f
	x = (x | x<<6) & 0x0303030303030303
	return (x | x<<3) & 0x1111111111111111
}
