package maze

import "math/bits"

// leap gives a grid the rock that so many calls of [crystal.step] would, 64 cells at a time.
func (c *crystal) leap(generations int) {
	margin := (c.width+3)/64 + 2 // words, so that every cell's neighbours can be fetched
	end := margin + (len(c.inside)+63)/64
	pack := func(cells []bool) []uint64 {
		words := make([]uint64, end+margin)
		for v, set := range cells {
			if set {
				words[margin+v/64] |= 1 << (v % 64)
			}
		}
		return words
	}
	inside, before, now, next := pack(c.inside), pack(c.rock), pack(c.rock), pack(nil)
	for changed := uint64(1); generations > 0 && changed != 0 && c.err == nil; generations-- {
		changed = 0
		for i := margin; i < end; i++ {
			var ones, twos, fours uint64 // eight reads as none, and the rules treat them alike
			for _, offset := range &c.offsets {
				at, shift := i+offset>>6, uint(offset)&63
				rock := now[at]>>shift | now[at+1]<<1<<(63-shift)
				carry := ones & rock
				ones, twos, fours = ones^rock, twos^carry, fours^twos&carry
			}
			crowded := fours & twos
			if c.most == 4 {
				crowded |= fours & ones
			}
			next[i] = inside[i] & (ones&twos&^fours | now[i]&(ones|twos|fours)&^crowded)
			changed |= next[i] ^ now[i]
		}
		now, next, c.err = next, now, c.ctx.Err()
	}
	for i := margin; i < end; i++ {
		for flips := now[i] ^ before[i]; flips != 0 && c.going(); flips &= flips - 1 {
			c.flip(64*(i-margin) + bits.TrailingZeros64(flips))
		}
	}
}
