package memo

import (
	"encoding/binary"
	"iter"
	"math/bits"

	"github.com/formic-lab/formic/grid"
)

// A placed is a node in a strip of them.
type placed struct {
	x int64
	node
}

// Rows yields, in reading order, the rows of leaves that meet a box and are not blank: the first
// cell, and the cells as a leaf has them. The plane must not change meanwhile.
func (p *Plane) Rows(box grid.Box) iter.Seq2[grid.Point, []byte] {
	return func(yield func(grid.Point, []byte) bool) {
		var spare [maxLevel + 1][]placed
		var visit func(strip []placed, top int64, level uint) bool
		visit = func(strip []placed, top int64, level uint) bool {
			if len(strip) == 0 || top >= box.Max.Y || top+1<<level <= box.Min.Y {
				return true
			}
			if level == p.rule.Level {
				return p.leafRows(strip, top, box, yield)
			}
			side := int64(1) << (level - 1)
			for half := range int64(2) {
				next := spare[level][:0]
				for _, at := range strip {
					for i := range int64(2) {
						x, part := at.x+i*side, p.parts(at.node)[2*half+i]
						if part != blank && x < box.Max.X && x+side > box.Min.X {
							next = append(next, placed{x, part})
						}
					}
				}
				spare[level] = next
				if !visit(next, top+half*side, level-1) {
					return false
				}
			}
			return true
		}
		visit([]placed{{p.corner().X, p.root}}, p.corner().Y, p.level)
	}
}

func (p *Plane) leafRows(strip []placed, top int64, box grid.Box, yield func(grid.Point, []byte) bool) bool {
	width := p.leafSize >> p.rule.Level
	leaves, size := p.leaves.items, p.leafSize
	for y := max(top, box.Min.Y); y < min(top+1<<p.rule.Level, box.Max.Y); y++ {
		rows := leaves[int(y-top)*width:]
		for _, at := range strip {
			row := rows[int(at.node&^leafBit)*size:][:width]
			if !isBlank(row) && !yield(grid.Point{X: at.x, Y: y}, row) {
				return false
			}
		}
	}
	return true
}

func isBlank(cells []byte) bool {
	var all byte
	for _, b := range cells {
		all |= b
	}
	return all == 0
}

// eachPainted yields the place and state of each painted cell, and reports whether it got to the end.
func (r *Rule) eachPainted(cells []byte, yield func(i int, state uint8) bool) bool {
	for at := 0; at < len(cells); at += 2 {
		pair := binary.LittleEndian.Uint16(cells[at:])
		for ; r.Bits && pair != 0; pair &= pair - 1 {
			if !yield(8*at+bits.TrailingZeros16(pair), 1) {
				return false
			}
		}
		for i := at; pair != 0; i, pair = i+1, pair>>8 {
			if uint8(pair) != 0 && !yield(i, uint8(pair)) {
				return false
			}
		}
	}
	return true
}

// Painted implements [grid.View]. The plane must not change meanwhile.
func (p *Plane) Painted() iter.Seq2[grid.Point, uint8] {
	return func(yield func(grid.Point, uint8) bool) {
		for at, row := range p.Rows(square(p.corner(), p.level)) {
			if !p.rule.eachPainted(row, func(i int, state uint8) bool {
				return yield(at.Add(grid.Point{X: int64(i)}), state)
			}) {
				return
			}
		}
	}
}
