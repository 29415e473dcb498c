package rulefile

import (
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

func newKernel(d *diagram, order []grid.Point, learn learner) life.Kernel {
	walk := (*diagram).walkEight
	if len(order) == 5 {
		walk = (*diagram).walkFour
	}
	states := make([]uint8, len(order))
	return func(next, now life.Block) {
		for y := range next.Height {
			row, above, mid, below := next.Row(y), now.Row(y), now.Row(y+1), now.Row(y+2)
			for x := walk(d, row, above, mid, below, 0); x < len(row); x = walk(d, row, above, mid, below, x+1) {
				for i, p := range order {
					states[i] = now.Row(y + 1 + int(p.Y))[x+1+int(p.X)]
				}
				row[x] = learn(states)
			}
		}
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
