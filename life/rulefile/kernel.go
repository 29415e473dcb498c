package rulefile

import (
	"encoding/binary"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// A diagram asks for one cell's state after another, and so comes to the next state. A node is a
// place in links, from which there is a link for each state. The last links hold the answer plus 1.
//
// A link of 0 is not known yet. It leads to a node whose links are all 0, so a walk needs no test
// before its end.
type diagram struct {
	links []uint32
	root  uint32
}

// A learner returns the state that follows these, which are in the order of asking, and adds their
// path to the diagram.
type learner func(states []uint8) uint8

type kernel struct {
	*diagram
	order      []grid.Point
	learn      learner
	states     []uint8
	keepsBlank bool
}

func newKernel(d *diagram, order []grid.Point, learn learner) life.Kernel {
	k := &kernel{diagram: d, order: order, learn: learn, states: make([]uint8, len(order))}
	var next, blank [3]uint8
	k.fill(next[:1], blank[:], blank[:], blank[:], 0)
	k.keepsBlank = next[0] == 0
	return k.step
}

// step passes over blank ground eight cells at a time.
func (k *kernel) step(next, now life.Block) {
	for y := range next.Height {
		row, above, mid, below := next.Row(y), now.Row(y), now.Row(y+1), now.Row(y+2)
		done := 0
		for x := 0; k.keepsBlank && x+8 <= len(row); x += 8 {
			if ten(mid[x:])|ten(above[x:])|ten(below[x:]) != 0 {
				continue
			}
			if done < x {
				k.fill(row[:x], above, mid, below, done)
			}
			binary.LittleEndian.PutUint64(row[x:], 0)
			done = x + 8
		}
		k.fill(row, above, mid, below, done)
	}
}

// ten is 0 if the first ten cells are.
func ten(cells []uint8) uint64 {
	return binary.LittleEndian.Uint64(cells[2:10]) | binary.LittleEndian.Uint64(cells)
}

// fill works out a row from column x on.
func (k *kernel) fill(next, above, mid, below []uint8, x int) {
	for ; ; x++ {
		if len(k.order) == 5 {
			x = k.walkFour(next, above, mid, below, x)
		} else {
			x = k.walkEight(next, above, mid, below, x)
		}
		if x == len(next) {
			return
		}
		for i, p := range k.order {
			k.states[i] = [...][]uint8{above, mid, below}[1+p.Y][x+1+int(p.X)]
		}
		next[x] = k.learn(k.states)
	}
}

// walkFour fills next from column x on. It returns the first column that is not known, or the width.
func (d *diagram) walkFour(next, above, mid, below []uint8, x int) int {
	links, root, n := d.links, d.root, len(next)
	above, below = above[1:][:n], below[1:][:n]
	west, centre, east := mid[:n], mid[1:][:n], mid[2:][:n]
	for ; uint(x) < uint(n); x++ {
		node := links[root+uint32(above[x])]
		node = links[node+uint32(west[x])]
		node = links[node+uint32(east[x])]
		node = links[node+uint32(below[x])]
		node = links[node+uint32(centre[x])]
		if node == 0 {
			break
		}
		next[x] = uint8(node - 1)
	}
	return x
}

// walkEight is walkFour with the corners.
func (d *diagram) walkEight(next, above, mid, below []uint8, x int) int {
	links, root, n := d.links, d.root, len(next)
	above, mid, below = above[:n+2], mid[:n+2], below[:n+2]
	for ; x >= 0 && x < len(above)-2; x++ {
		node := links[root+uint32(above[x])]
		node = links[node+uint32(above[x+2])]
		node = links[node+uint32(below[x])]
		node = links[node+uint32(below[x+2])]
		node = links[node+uint32(above[x+1])]
		node = links[node+uint32(mid[x])]
		node = links[node+uint32(mid[x+2])]
		node = links[node+uint32(below[x+1])]
		node = links[node+uint32(mid[x+1])]
		if node == 0 {
			break
		}
		next[x] = uint8(node - 1)
	}
	return x
}
