package ant

import (
	"math/bits"
	"unsafe"

	"github.com/formic-lab/formic/grid"
)

// holders finds the walker that stands on a cell. It is a hash table, whose chains run through the walkers.
// A walker's number is one more than its index, and 0 is none.
type holders struct {
	first []int32 // of each slot; nil if ants share cells
	shift uint8
}

// newHolders leaves most slots empty, so that a step seldom has a chain to follow.
func newHolders(walkers int) holders {
	size := bits.Len(uint(min(64*walkers, max(4*walkers, 1<<15))))
	return holders{make([]int32, 1<<size), uint8(64 - size)}
}

// slot hashes a cell's address, which lasts as long as its cursor.
func (h holders) slot(cell *uint8) uint32 {
	return uint32(uint64(uintptr(unsafe.Pointer(cell))) * 0x9E3779B97F4A7C15 >> (h.shift % 64))
}

// stepFreely steps walkers in turn, and returns how many. It stops before one that is out, faces a
// fence, or is not alone in its slot and the next.
//
// A walker is entered in its slot one turn late, or the next one's loads would wait to learn which that is.
func (h holders) stepFreely(walkers []walker) (i int) {
	var spare int32
	owed, number := &spare, int32(0)
	for ; i < len(walkers); i++ {
		k := &walkers[i]
		cell := cellAt(k.at)
		e := k.m.Table[k.row+uint32(*cell)]
		ahead := cellFrom(unsafe.Pointer(cell), int(e.Offset))
		slot := h.slot(ahead)
		from, to := &h.first[k.slot], &h.first[slot]
		if *ahead == grid.Fence || *from != k.number || *to|k.next != 0 || to == owed {
			break
		}
		index, last := k.at.Index, number
		number = k.number
		k.at.Index, k.row, k.slot = index+int(e.Offset), e.Row, slot
		*from, *cell, *owed = 0, e.Colour, last
		owed = to
	}
	*owed = number
	return i
}

// holdAll numbers the walkers, and enters those that are in the world.
func (c *crowd) holdAll() {
	clear(c.holders.first)
	for i := range c.walkers {
		k := &c.walkers[i]
		k.number = int32(i + 1)
		if !k.entering {
			c.hold(k)
		}
	}
}

func (c *crowd) hold(k *walker) {
	k.slot = c.holders.slot(cellAt(k.at))
	k.next, c.holders.first[k.slot] = c.holders.first[k.slot], k.number
}

func (c *crowd) release(k *walker) {
	link := &c.holders.first[k.slot]
	for *link != k.number {
		link = &c.walkers[*link-1].next
	}
	*link = k.next
}

// holder returns the walker on a cell, or nil.
func (c *crowd) holder(at grid.Cursor) *walker {
	for n := c.holders.first[c.holders.slot(cellAt(at))]; n != 0; n = c.walkers[n-1].next {
		if k := &c.walkers[n-1]; k.at == at {
			return k
		}
	}
	return nil
}
