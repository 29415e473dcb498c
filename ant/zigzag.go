package ant

import (
	"unsafe"

	"github.com/formic-lab/formic/grid"
)

// The zigzag kernel runs rules of one state that only turn left and right.
//
// A step's cost is the wait for its cell to load. Such an ant moves across and
// down by turns, so the two cells that it can reach next are known before its
// turn is. The kernel loads both while it waits for the present one, and picks
// without a branch, which lets the loads of two steps overlap. Each cell is
// painted one step late, behind the next loads. That is safe, because the ant
// needs four steps to come back to a cell.

// zigzagBatch is the number of steps between the kernel's looks at its count.
const zigzagBatch = 6

type zigzagRule struct {
	right uint64    // bit c is set if colour c turns right
	next  [64]uint8 // the colour painted over each
}

func newZigzagRule(r *Rule, colours int) *zigzagRule {
	z := &zigzagRule{}
	if r.lattice != grid.Square || r.States() > 1 || colours > len(z.next) {
		return nil
	}
	for c := range colours {
		move := r.Move(0, uint8(c))
		if move.Turn == Right {
			z.right |= 1 << c
		} else if move.Turn != Left {
			return nil
		}
		z.next[c] = move.Colour
	}
	return z
}

// A zigzagWalk is the kernel's state. The kernel follows the links between
// chunks, and returns on a fence without one, on a trap, or when under a batch is left.
type zigzagWalk struct {
	chunk   *grid.Chunk
	index   int
	heading Heading
	steps   int64
}

// The assembly takes its constants and offsets from these.
type (
	chunk grid.Chunk //nolint:unused // assembly only
	link  grid.Link  //nolint:unused // assembly only
)

const flatRow = grid.FlatRow

// zigzagPortable is the kernel in Go. The step across and the step down are written
// out apart, which doubles its speed in WebAssembly.
func zigzagPortable(z *zigzagRule, w *zigzagWalk) {
	cells, at, steps, right := unsafe.Pointer(&w.chunk.Cells[0]), w.index, w.steps, z.right
	// The ant goes east or south on the colours in mask, and else west or north.
	across, mask := w.heading&1 == 0, right
	if w.heading >= South {
		mask = ^mask
	}
	for colour := uint64(*cellFrom(cells, at)); colour < trap && steps > 0; {
		if across {
			before, after := uint64(*cellFrom(cells, at-1)), uint64(*cellFrom(cells, at+1))
			*cellFrom(cells, at) = z.next[colour%64]
			onward := -(mask >> (colour % 64) & 1)
			at += 2&int(onward) - 1
			colour, mask = before^(before^after)&onward, ^(onward ^ right)
			if steps--; colour >= trap || steps == 0 {
				across = false
				break
			}
		}
		before, after := uint64(*cellFrom(cells, at-flatRow)), uint64(*cellFrom(cells, at+flatRow))
		*cellFrom(cells, at) = z.next[colour%64]
		onward := -(mask >> (colour % 64) & 1)
		at += 2*flatRow&int(onward) - flatRow
		colour, mask = before^(before^after)&onward, onward^right
		steps, across = steps-1, true
	}
	w.index, w.steps, w.heading = at, steps, North
	if !across {
		w.heading = East
	}
	if mask != right {
		w.heading += South
	}
}

// cellFrom has no bounds check, which is a large part of a step in WebAssembly. As in the
// assembly, the fence keeps every index in range.
func cellFrom(cells unsafe.Pointer, index int) *uint8 { return (*uint8)(unsafe.Add(cells, index)) }
