package memo

import (
	"encoding/binary"
	"math/big"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A count sums up a node. The population has 128 bits, as the largest root has 2¹²⁴ cells.
type count struct {
	high, low uint64
	squares   float32 // of 64×64 cells that are not blank
	state     uint8   // of one painted cell
}

func (c count) float() float64 { return float64(float64(c.high)*(1<<64)) + float64(c.low) }

func (f *forest) count(n node, level uint) (c count) {
	if n == blank {
		return c
	}
	if n.isLeaf() {
		return f.countLeaf(n)
	}
	// The smallest branches are the most, and are counted as quickly as looked up.
	kept := level > f.rule.Level+1
	if kept {
		if c, known := f.counts[n]; known {
			return c
		}
	}
	most := 0.0
	for _, part := range f.parts(n) {
		d, carry := f.count(part, level-1), uint64(0)
		c.low, carry = bits.Add64(c.low, d.low, 0)
		c.high += d.high + carry
		c.squares += d.squares
		if d.float() > most {
			most, c.state = d.float(), d.state
		}
	}
	if level == 6 {
		c.squares = 1
	}
	if kept {
		f.counts[n] = c
	}
	return c
}

func (f *forest) countLeaf(n node) (c count) {
	cells := f.cells(n)
	for ; f.rule.Bits && len(cells) > 0; cells = cells[8:] {
		c.low, c.state = c.low+uint64(bits.OnesCount64(binary.LittleEndian.Uint64(cells))), 1
	}
	for _, b := range cells {
		if b != 0 {
			c.low, c.state = c.low+1, b
		}
	}
	return c
}

// Population returns the number of painted cells.
func (p *Plane) Population() *big.Int {
	c := p.count(p.root, p.level)
	n := new(big.Int).SetUint64(c.high)
	return n.Lsh(n, 64).Or(n, new(big.Int).SetUint64(c.low))
}

// Squares returns about how many squares of 64×64 cells are not blank.
func (p *Plane) Squares() float64 { return max(1, float64(p.count(p.root, p.level).squares)) }

// Bounds implements [grid.View].
func (p *Plane) Bounds() grid.Box {
	if p.root == blank {
		return grid.Box{}
	}
	box := square(p.corner(), p.level)
	box.Min = box.Min.Add(grid.Point{X: p.margin(0, 0), Y: p.margin(1, 0)})
	box.Max = box.Max.Sub(grid.Point{X: p.margin(0, 1), Y: p.margin(1, 1)})
	return box
}

// margin returns the blank columns (axis 0) or rows (1) at the near (0) or far (1) end of the
// root. Level by level, it keeps the distinct nodes of the outermost strip that has any.
func (p *Plane) margin(axis, end int) (blanks int64) {
	strip := map[node]bool{p.root: true}
	for level := p.level; level > p.rule.Level; level-- {
		halves := [2]map[node]bool{{}, {}}
		for n := range strip {
			for i, part := range p.parts(n) {
				if part != blank {
					halves[i>>axis&1^end][part] = true
				}
			}
		}
		strip = halves[0]
		if len(strip) == 0 {
			strip, blanks = halves[1], blanks+1<<(level-1)
		}
	}
	side := 1 << p.rule.Level
	least := side
	for n := range strip {
		for i := range side * side {
			if p.rule.cell(p.cells(n), i) != 0 {
				least = min(least, (i>>(axis*int(p.rule.Level))^-end)&(side-1))
			}
		}
	}
	return blanks + int64(least)
}
