package life

import (
	"encoding/binary"

	"github.com/formic-lab/formic/life/memo"
)

// leavesOf returns a rule as the memo takes it, unless it looks more than a cell away.
func leavesOf(r Rule) (leaves memo.Rule, ok bool) {
	if r.Definition != nil && r.Definition.Range() > 1 {
		return leaves, false
	}
	if rule, onBytes := r.Definition.(ByteRule); onBytes {
		return memo.Rule{Kernel: &byteLeaves{kernel: rule.NewKernel()}, Level: byteLeafLevel, Cost: 200}, true
	}
	rules := onBlankGround(r)
	if r.States > 2 {
		return memo.Rule{Kernel: &fadingLeaves{circuit: newCircuit(rules[0]), states: r.States}, Level: 3, Cost: 600}, true
	}
	kernel := &bitLeaves{circuits: [2]*circuit{newCircuit(rules[0]), newCircuit(rules[1])}}
	return memo.Rule{Kernel: kernel, Level: 4, Bits: true, Alternates: rules[0] != rules[1], Cost: 200}, true
}

// noCells stands to the west and east of rows that fit a word.
var noCells [34]uint64

// bitLeaves steps leaves of 16×16 bits. A word has a row of the square from its top half
// beside one from its bottom half. What seeps between them never reaches the middle.
type bitLeaves struct {
	circuits [2]*circuit
	rows     [2][26]uint64
}

func (k *bitLeaves) Advance(out []byte, leaves *[4][]byte, steps, phase int) {
	if k.advanceQuickly(out, leaves, steps) {
		return
	}
	row := func(y int) uint64 {
		west, east := leaves[y>>4*2][y&15*2:], leaves[y>>4*2+1][y&15*2:]
		return uint64(binary.LittleEndian.Uint16(west)) | uint64(binary.LittleEndian.Uint16(east))<<16
	}
	// Rows 8 to 15 end as the result. Each step needs one more on either side than the next.
	now, next := &k.rows[0], &k.rows[1]
	for y := 8 - steps; y < 16+steps; y++ {
		now[y] = row(y) | row(y+8)<<32
	}
	for left := steps - 1; left >= 0; left-- {
		top, rows := 8-left, (8+2*left+3)&^3
		k.circuits[phase].step(next[top:top+rows], noCells[:], now[top-1:], noCells[:], 1)
		now, next, phase = next, now, phase^1
	}
	for y, cells := range now[8:16] {
		binary.LittleEndian.PutUint16(out[2*y:], uint16(cells>>8))
		binary.LittleEndian.PutUint16(out[2*y+16:], uint16(cells>>40))
	}
}

// gather lays four leaves of bytes, of some side, in one square.
func gather(square []uint8, leaves *[4][]byte, side int) {
	for i, leaf := range leaves {
		copyBlock(square[(i>>1*2*side+i&1)*side:], 2*side, Block{leaf, side, side, side})
	}
}

const (
	byteLeafLevel = 2
	byteLeafSide  = 1 << byteLeafLevel
)

// byteLeaves steps the leaves of a [ByteRule].
type byteLeaves struct {
	kernel  Kernel
	squares [2][4 * byteLeafSide * byteLeafSide]uint8
}

func (k *byteLeaves) Advance(out []byte, leaves *[4][]byte, steps, _ int) {
	const side = 2 * byteLeafSide
	// middle returns the result's place, and some cells around it.
	middle := func(phase, around int) Block {
		width := byteLeafSide + 2*around
		return Block{k.squares[phase&1][(side-width)/2*(side+1):], width, width, side}
	}
	// Rows are moved as arrays, since a call to copy would cost more than the cells.
	type row = [byteLeafSide]uint8
	for i, leaf := range leaves {
		for y := range byteLeafSide {
			*(*row)(k.squares[0][(i>>1*byteLeafSide+y)*side+i&1*byteLeafSide:]) = row(leaf[y*byteLeafSide:])
		}
	}
	for i := range steps {
		k.kernel(middle(i+1, steps-i-1), middle(i, steps-i))
	}
	result := middle(steps, 0).Cells
	for y := range byteLeafSide {
		*(*row)(out[y*byteLeafSide:]) = row(result[y*side:])
	}
}

// fadingLeaves steps leaves of 8×8 bytes under a Generations rule.
type fadingLeaves struct {
	circuit     *circuit
	states      int
	alive, next [18]uint64
	square      [16 * 16]uint8
}

func (k *fadingLeaves) Advance(out []byte, leaves *[4][]byte, steps, _ int) {
	gather(k.square[:], leaves, 8)
	k.alive = [18]uint64{}
	for i, state := range &k.square {
		if state == 1 {
			k.alive[1+i>>4] |= 1 << (i & 15)
		}
	}
	for left := steps - 1; left >= 0; left-- {
		k.circuit.step(k.next[1:17], noCells[:], k.alive[:], noCells[:], 1)
		for y := 4 - left; y < 12+left; y++ {
			lives, alive := k.next[1+y], uint64(0)
			for x := 4 - left; x < 12+left; x++ {
				switch state := &k.square[y<<4+x]; {
				case *state <= 1 && lives>>x&1 == 1:
					*state, alive = 1, alive|1<<x
				case int(*state) == k.states-1:
					*state = 0
				case *state > 0:
					*state++
				}
			}
			k.alive[1+y] = alive
		}
	}
	copyBlock(out, 8, Block{k.square[4*16+4:], 8, 8, 16})
}
