// Package memo takes any number of steps of a rule on the endless plane at once, by
// Gosper's HashLife.
//
// Cells are a quadtree that holds equal squares once. Nothing travels more than a cell a
// step, so a square of side 4n settles its middle 2n for n steps. That result is made from
// the results of smaller squares, and is kept with the square: whatever recurs, anywhere
// and at any time, is worked out once. Only the smallest squares meet the rule, in a [Kernel].
package memo

import (
	"errors"

	"github.com/formic-lab/formic/grid"
)

// A Kernel runs a rule on leaves. A leaf is a square of cells in reading order, each of
// which is a byte, or a bit (the lowest first).
type Kernel interface {
	// Advance fills out with the middle of a square of four leaves, which are in reading
	// order, after some steps: from none to half a leaf's side. Phase is the parity of
	// the first step, or 0 unless the rule alternates.
	Advance(out []byte, leaves *[4][]byte, steps, phase int)
}

// A Rule looks at most one cell away, and leaves blank ground blank.
type Rule struct {
	Kernel
	Level      uint  // a leaf's side is 1<<Level: 16 bits, or from 4 to 16 bytes
	Bits       bool  // whether cells are bits
	Alternates bool  // whether odd steps differ from even ones
	Cost       int64 // of a call of Advance, in the unit of [Plane.Work]
}

// bytes returns the room that some cells take.
func (r *Rule) bytes(cells int) int {
	if r.Bits {
		return cells >> 3
	}
	return cells
}

func (r *Rule) cell(cells []byte, i int) uint8 {
	if r.Bits {
		return cells[i>>3] >> (i & 7) & 1
	}
	return cells[i]
}

func (r *Rule) setCell(cells []byte, i int, state uint8) {
	if r.Bits {
		cells[i>>3] = cells[i>>3]&^(1<<(i&7)) | state<<(i&7)
		return
	}
	cells[i] = state
}

// maxLevel is that of the largest root, whose cells reach [grid.MaxCoordinate].
const maxLevel = 62

var (
	// ErrEdge means that cells would pass [grid.MaxCoordinate].
	ErrEdge = errors.New("the cells have reached the end of the plane")
	// ErrBudget means that steps need more work than was allowed.
	ErrBudget = errors.New("the steps cost more than was allowed")
)

// A Plane is cells, and what has been learnt of their future. It is a [grid.View].
// It is not safe for concurrent use, even by readers.
type Plane struct {
	forest
	root   node
	level  uint       // of the root
	centre grid.Point // the first cell of the root's last quarter
	memory int64
	leap   leap
}

// New returns a blank plane, which keeps within some bytes of memory.
func New(r Rule, memory int64) *Plane {
	p := &Plane{level: r.Level + 2, memory: memory}
	p.init(r)
	return p
}

// Clone returns a copy that changes apart from p. It has the cells, and has learnt nothing.
// Its rule, which has leaves of the same kind, may bring a kernel of its own.
func (p *Plane) Clone(r Rule) *Plane {
	c := New(r, p.memory)
	copies := map[node]node{}
	var copyOf func(node) node
	copyOf = func(n node) node {
		twin, known := copies[n]
		switch {
		case known || n == blank:
			return twin
		case n.isLeaf():
			twin = c.leaf(p.cells(n))
		default:
			q := p.parts(n)
			twin = c.join(copyOf(q[0]), copyOf(q[1]), copyOf(q[2]), copyOf(q[3]))
		}
		copies[n] = twin
		return twin
	}
	c.root, c.level, c.centre = copyOf(p.root), p.level, p.centre
	return c
}

// Discard gives the memory back now, as Go's collector does not see all of it. The plane is then of no use.
func (p *Plane) Discard() {
	p.leaves.shorten(0)
	p.branches.shorten(0)
	p.leafAt.shorten(0)
	p.branchAt.shorten(0)
}

// Bits reports whether cells are bits.
func (p *Plane) Bits() bool { return p.rule.Bits }

// corner returns the root's first cell.
func (p *Plane) corner() grid.Point {
	half := int64(1) << (p.level - 1)
	return p.centre.Sub(grid.Point{X: half, Y: half})
}

func square(corner grid.Point, level uint) grid.Box {
	return grid.Box{Min: corner, Max: corner.Add(grid.Point{X: 1 << level, Y: 1 << level, Z: 1})}
}

// partCorner returns the first cell of a quarter of a node.
func partCorner(corner grid.Point, level uint, part int) grid.Point {
	return corner.Add(grid.Point{X: int64(part&1) << (level - 1), Y: int64(part>>1) << (level - 1)})
}

// pad returns the node of the next level that has a branch in its middle.
func (f *forest) pad(n node) node {
	q := f.parts(n)
	return f.join(f.join(0, 0, 0, q[0]), f.join(0, 0, q[1], 0), f.join(0, q[2], 0, 0), f.join(q[3], 0, 0, 0))
}

// crop returns the least node, of four leaves a side or more, that has the cells and centre of n.
func (f *forest) crop(n node, level uint) (node, uint) {
	for ; level > f.rule.Level+2; level-- {
		var inner [4]node
		for i, part := range f.parts(n) {
			q := f.parts(part)
			inner[i], q[3-i] = q[3-i], blank
			if q != [4]node{} {
				return n, level
			}
		}
		n = f.join(inner[0], inner[1], inner[2], inner[3])
	}
	return n, level
}
