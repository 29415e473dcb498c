package life

// An Outside says what lies beyond the edges of a [Board].
type Outside uint8

// What may lie outside.
const (
	Dead Outside = iota
	Alive
	Wrapped // the opposite edge, as on a torus
)

// bandWords is about how much of a board is stepped and tidied at once, while it
// is in the nearest cache.
const bandWords = 1024

// A Board is a bounded grid of cells that are dead or alive.
//
// Its rows lie end to end with spare words between them, and a spare row above and
// below. A step first paints the outside onto the ring of spare cells, so the
// kernel runs straight through and knows of no edges.
type Board struct {
	width, height int
	words, stride int // in a row, and from one row to the next
	outside       Outside
	cells, spare  []uint64
	rule          Rule // what circuit was made for
	circuit       *circuit
}

// NewBoard returns a board of dead cells. Both sides must be at least 1.
func NewBoard(width, height int, outside Outside) *Board {
	words := (width + 63) / 64
	b := &Board{width: width, height: height, words: words, stride: words + 2, outside: outside}
	b.cells = make([]uint64, (height+2)*b.stride+2)
	return b
}

// Row returns row y, to read or change until the next step. Cell x is bit x%64 of
// word x/64. Bits past the width are ignored, and are 0 after a step.
func (b *Board) Row(y int) []uint64 {
	at := b.index(y)
	return b.cells[at : at+b.words : at+b.words]
}

func (b *Board) index(y int) int { return (y+1)*b.stride + 1 }

// Step advances every cell by the rule's births and survivals. It ignores States.
// It panics unless the rule [Rule.FitsBoard].
func (b *Board) Step(r Rule) {
	if b.circuit == nil || r != b.rule {
		if !r.FitsBoard() {
			panic("life: a Board cannot run " + r.String())
		}
		b.rule, b.circuit = r, newCircuit(r)
	}
	if b.spare == nil {
		b.spare = make([]uint64, len(b.cells))
	}
	b.paintOutside()
	band, mask := max(1, bandWords/b.stride), b.lastMask()
	for y := 0; y < b.height; y += band {
		from, to := b.index(y), b.index(min(y+band, b.height))
		above := from - b.stride
		b.circuit.step(b.spare[from:to], b.cells[above-1:], b.cells[above:], b.cells[above+1:], b.stride)
		for last := from + b.words - 1; last < to; last += b.stride {
			b.spare[last] &= mask
		}
	}
	b.cells, b.spare = b.spare, b.cells
}

// lastMask returns the bits of a row's last word that are cells.
func (b *Board) lastMask() uint64 { return ^uint64(0) >> (-b.width & 63) }

func (b *Board) paintOutside() {
	beyond, mask := uint64(b.outside&Alive), b.lastMask()
	whole := func(y int) []uint64 { return b.cells[b.index(y)-1:][:b.stride] }
	for y := range b.height {
		row, west, east := whole(y), beyond, beyond
		if b.outside == Wrapped {
			west, east = row[b.words]>>((b.width-1)&63), row[1]&1
		}
		row[0], row[b.words+1] = west<<63, 0
		row[b.words] &= mask
		row[1+b.width>>6] |= east << (b.width & 63)
	}
	above, below := whole(-1), whole(b.height)
	if b.outside == Wrapped {
		copy(above, whole(b.height-1))
		copy(below, whole(0))
		return
	}
	for i := range above {
		above[i], below[i] = -beyond, -beyond
	}
}
