package life

import "slices"

// A spot is a flat grid.Point, and an area a flat grid.Box. Unlike those they fit in registers,
// which a step of a few cells needs.
type (
	spot struct{ x, y int64 }
	area struct{ left, top, right, bottom int64 }
)

func (a area) empty() bool { return a.left >= a.right || a.top >= a.bottom }

func (a area) cells() int64 { return (a.right - a.left) * (a.bottom - a.top) }

func (a area) within(b area) bool { return a.intersect(b) == a }

func (a area) grown(by int64) area { return area{a.left - by, a.top - by, a.right + by, a.bottom + by} }

func (a area) moved(by spot) area {
	return area{a.left + by.x, a.top + by.y, a.right + by.x, a.bottom + by.y}
}

func (a area) intersect(b area) area {
	return area{max(a.left, b.left), max(a.top, b.top), min(a.right, b.right), min(a.bottom, b.bottom)}
}

// union returns the least area that holds a and b. Only a may be empty, unless both are.
func (a area) union(b area) area {
	if a.empty() {
		return b
	}
	return area{min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)}
}

// block returns a block of the area's size.
func (a area) block(cells []uint8, stride int) Block {
	return Block{Cells: cells, Width: int(a.right - a.left), Height: int(a.bottom - a.top), Stride: stride}
}

// scratch returns a block of the area's size in a buffer, which grows if need be.
func (a area) scratch(buffer *[]uint8) Block {
	n := int(a.cells())
	*buffer = slices.Grow((*buffer)[:0], n)[:n]
	return a.block(*buffer, int(a.right-a.left))
}
