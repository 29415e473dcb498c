package cave

import (
	"math"
	"math/bits"

	"github.com/formic-lab/formic/internal/splitmix"
	"github.com/formic-lab/formic/level"
)

// fillBits is the precision of a share of wall: one part in 1024.
const fillBits = 10

// hash gives a number to a place.
func hash(seed uint64, x, y int64) uint64 {
	return splitmix.Next(splitmix.Next(splitmix.Next(seed)+uint64(y)) + uint64(x))
}

// digit returns one binary digit of the random numbers of 64 tiles, as wyrand would.
func digit(key, place uint64) uint64 {
	key += place * 0xa0761d6478bd642f
	high, low := bits.Mul64(key, key^0xe7037ed1a0b428db)
	return high ^ low
}

// compare takes a row of tiles on by one digit, which in the fill is one or not.
// It is a loop of its own so that its values stay in registers.
//
//go:noinline
func compare(below, keys []uint64, place uint64, one bool) {
	below = below[:len(keys)]
	if one {
		for i, key := range keys {
			below[i] |= digit(key, place)
		}
		return
	}
	for i, key := range keys {
		below[i] &= digit(key, place)
	}
}

// noise returns the part of an endless random field whose top left tile is at x, y. A
// tile is wall if its number is below the fill; 64 are compared at once, a digit at a time.
func noise(width, height int, x, y int64, seed uint64, fill float64) *level.Map {
	m, threshold := level.New(width, height), uint64(math.Round(fill*(1<<fillBits)))
	if threshold == 1<<fillBits {
		return m
	}
	shift, lowest := uint(x&63), uint64(min(bits.TrailingZeros64(threshold), fillBits))
	words := make([]uint64, m.Stride+int(min(shift, 1)), m.Stride+1)
	keys := make([]uint64, len(words))
	for j := range height {
		rowKey := splitmix.Next(splitmix.Next(seed)+uint64(y+int64(j))) + uint64(x>>6)
		for i := range words {
			keys[i], words[i] = splitmix.Next(rowKey+uint64(i)), 0
		}
		for place := lowest; place < fillBits; place++ {
			compare(words, keys, place, threshold>>place&1 != 0)
		}
		for i, row, all := 0, m.Row(j), words[:m.Stride+1]; i < len(row); i++ {
			row[i] = all[i]>>shift | all[i+1]<<(64-shift)
		}
	}
	return m
}
