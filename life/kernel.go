package life

import "math/bits"

// A circuit is a rule as masks that are all zeros or all ones, so that one kernel
// without a branch runs any rule. The assembly knows the order of the terms.
type circuit struct {
	// The next state is a polynomial, over AND and XOR, in the cell (bit 0 of the
	// index) and the four bits of its count. A count of 8 has no other bit set, so
	// 18 terms are enough. Each is repeated to fill a vector.
	terms [18][4]uint64
	// Whether north-west and south-east count, and north-east and south-west.
	falling, rising [4]uint64
	// other, unless it is nil, runs a rule that does more than count, in place of the masks.
	other *lookup
	// conway says that the rule is B3/S23, which has a shorter circuit.
	conway bool
}

func newCircuit(r Rule) *circuit {
	if d, ok := r.Definition.(arranged); ok {
		return &circuit{other: newLookup(&d)}
	}
	c := &circuit{conway: r.Birth == Conway.Birth && r.Survival == Conway.Survival && r.Neighbourhood == Moore}
	var terms [32]uint64
	for i := range terms {
		terms[i] = -([2]uint64{r.Birth, r.Survival}[i&1] >> (i >> 1) & 1)
	}
	for bit := 1; bit < len(terms); bit <<= 1 {
		for i := range terms {
			if i&bit != 0 {
				terms[i] ^= terms[i^bit]
			}
		}
	}
	for lane := range 4 {
		for i := range c.terms {
			c.terms[i][lane] = terms[i]
		}
		if r.Neighbourhood != VonNeumann {
			c.falling[lane] = ^uint64(0)
		}
		if r.Neighbourhood == Moore {
			c.rising[lane] = ^uint64(0)
		}
	}
	return c
}

func add(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// stepPortable sets each next[i] to what follows the cells of mid[i+stride]. The
// words above and below are a stride away, and those to either side are at the
// same places in west and east. Bit 0 is a word's westmost cell.
func (c *circuit) stepPortable(next, west, mid, east []uint64, stride int) {
	if c.other != nil {
		c.other.step(next, west, mid, east, stride)
		return
	}
	n, t := len(next), &c.terms
	w0, w1, w2 := west[:n], west[stride:][:n], west[2*stride:][:n]
	m0, m1, m2 := mid[:n], mid[stride:][:n], mid[2*stride:][:n]
	e0, e1, e2 := east[:n], east[stride:][:n], east[2*stride:][:n]
	for i := range next {
		up, cell, down := m0[i], m1[i], m2[i]
		up1, up2 := add((up<<1|w0[i]>>63)&c.falling[0], up, (up>>1|e0[i]<<63)&c.rising[0])
		down1, down2 := add((down<<1|w2[i]>>63)&c.rising[0], down, (down>>1|e2[i]<<63)&c.falling[0])
		left, right := cell<<1|w1[i]>>63, cell>>1|e1[i]<<63
		ones, carry := add(up1, down1, left^right)
		twos, fours := add(up2, down2, left&right)
		carry, twos = twos&carry, twos^carry
		eights, fours := fours&carry, fours^carry
		term := func(k int) uint64 { return t[k][0] ^ cell&t[k+1][0] ^ ones&(t[k+2][0]^cell&t[k+3][0]) }
		next[i] = term(0) ^ twos&term(4) ^ fours&(term(8)^twos&term(12)) ^ eights&(t[16][0]^cell&t[17][0])
	}
}

// renewPortable writes over some rows of old with what follows mid, and returns what that changed.
// It may do so for other rows too. At least one must be due.
func (c *circuit) renewPortable(old, west, mid, east *column, due uint64) (changed patch) {
	var next [tileSide]uint64
	for due != 0 {
		// Whole fours of rows, which is what the kernels are quickest at.
		from := bits.TrailingZeros64(due) &^ 3
		to := from + 4
		for due>>to&15 != 0 {
			to += 4
		}
		due = due >> to << to
		c.step(next[from:to], west[from:], mid[from:], east[from:], 1)
		for y := from; y < to; y++ {
			changed = changed.with(y, next[y]^old[1+y])
			old[1+y] = next[y]
		}
	}
	return changed
}
