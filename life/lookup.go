package life

// A lookup is the kernel of an [arranged] rule. A circuit for such a rule can need hundreds
// of gates, so it reads tables instead, and every rule costs the same.
type lookup struct {
	// For the assembly, which looks up 32 cells at once in tables of 16 bytes. South and
	// south-east pick the table, the row above and south-west the byte, and the cell's own
	// row the bit.
	shuffles [4][16]uint8
	// Masks of each nibble's low three bits and its fourth, and of each byte's low nibble.
	threes, fourths, lows [4]uint64
	bits                  uint64 // a table from a number to that bit
	// The next two cells, by the four above them, the four of their row, and the four below.
	pairs [1 << 12]uint8
}

// nibbles has the low bit of each nibble.
const nibbles = 0x1111111111111111

func newLookup(a *arranged) *lookup {
	l := &lookup{bits: 0x8040201008040201}
	for lane := range 4 {
		l.threes[lane], l.fourths[lane], l.lows[lane] = 7*nibbles, 8*nibbles, 0x0f0f0f0f0f0f0f0f
	}
	for b := range allAlive + 1 {
		l.shuffles[b>>7][b&7|b>>6&1<<3] |= uint8(a.next(b)) << (b >> 3 & 7)
	}
	first := func(i int) uint8 { return uint8(a.next(arrangement(i&7 | i>>4&7<<3 | i>>8&7<<6))) }
	for i := range l.pairs {
		l.pairs[i] = first(i) | first(i>>1)<<1
	}
	return l
}

// stepPortable is as [circuit.stepPortable].
func (l *lookup) stepPortable(next, west, mid, east []uint64, stride int) {
	for i := range next {
		// Rows are moved a cell east for the pairs at 0, 4, 8… and a cell west for the others.
		var early, late [3]uint64
		for y := range 3 {
			at := i + y*stride
			early[y], late[y] = mid[at]<<1|west[at]>>63, mid[at]>>1|east[at]<<63
		}
		next[i] = l.everyOtherPair(early[0], early[1], early[2]) | l.everyOtherPair(late[0], late[1], late[2])<<2
	}
}

// everyOtherPair returns, in the low half of each nibble, what follows its middle two cells.
func (l *lookup) everyOtherPair(up, row, down uint64) (cells uint64) {
	if up|row|down == 0 {
		return uint64(l.pairs[0]) * nibbles
	}
	for range 16 {
		cells = cells>>4 | uint64(l.pairs[up&15|row&15<<4|down&15<<8])<<60
		up, row, down = up>>4, row>>4, down>>4
	}
	return cells
}
