package ant

import "github.com/formic-lab/formic/grid"

// The stride kernels run any rule of up to 64 colours, on a table with nothing left to work out.
//
// A step waits for two loads in turn: the cell, and then its offset. For few colours, all the offsets
// fit in two registers, which are loaded a step earlier, so that a step waits only for the cell.
// The twin of both is [walkPortable], which also serves where there are no such kernels.

const (
	strideColours = 64
	fewColours    = 8
	strideBias    = 1 << 15 // makes an offset positive
	// stepsToAStride is the number of steps that save the time taken to lay out one mode.
	stepsToAStride = 1024
)

// A stride is the row of one mode. Its arrays have an item for each colour.
type stride struct {
	low, high [fewColours]uint64 // the packed offsets of next
	next      [strideColours]*stride
	offset    [strideColours]uint32 // biased
	colour    [strideColours]uint8  // to paint

	packed [2]uint64 // the first few offsets, in 16 bits each from the top down
	row    uint32
	link   uint32 // in a chunk's Links, by which a fence is crossed on coming to this mode
}

// A strideWalk is the kernel's state. The kernel takes at least one step, follows the links
// between chunks, and returns on a fence without one, on a trap, or when no step is left.
type strideWalk struct {
	chunk *grid.Chunk
	index int
	mode  *stride
	steps int64
}

// stridesFor returns the row of each mode, or nil if the kernel cannot serve or so few steps would not repay it.
func (m *Machine) stridesFor(steps int64) []stride {
	if !canStride || m.zigzag != nil || 1<<m.rowBits > strideColours || steps < stepsToAStride*int64(len(m.modes)) {
		return nil
	}
	m.layStrides.Do(func() { m.strides = newStrides(m) })
	return m.strides
}

func newStrides(m *Machine) []stride {
	strides := make([]stride, len(m.modes))
	for i := range strides {
		s := &strides[i]
		s.row, s.link = uint32(i)<<m.rowBits, uint32(grid.LinkAlong(m.modes[i].heading.Ahead(m.rule.lattice)))
		for c, e := range m.Table[s.row:][:1<<m.rowBits] {
			s.next[c], s.offset[c], s.colour[c] = &strides[e.Row>>m.rowBits], uint32(int(e.Offset)+strideBias), e.Colour
		}
		for c, offset := range s.offset[:fewColours] {
			s.packed[c/4] |= uint64(offset) << (48 - c%4*16)
		}
	}
	for i := range strides {
		s := &strides[i]
		for c, next := range s.next[:min(fewColours, 1<<m.rowBits)] {
			s.low[c], s.high[c] = next.packed[0], next.packed[1]
		}
	}
	return strides
}
