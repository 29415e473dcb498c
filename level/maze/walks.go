package maze

import "math/bits"

// Both walks stay where they are when they pick a port that faces no cell. That
// adds loops to the graph, which changes none of its trees.

// aldousBroder walks at random, and keeps the edge by which it first enters each cell.
func (w *builder) aldousBroder() {
	seen := make([]bool, len(w.inside))
	v := w.middle()
	seen[v] = true
	for left := w.cells - 1; left > 0 && w.going(); {
		if u := w.across(v, w.random.below(w.ports(v))); u != none {
			if !seen[u] {
				seen[u] = true
				w.carve(v, u)
				left--
			}
			v = u
		}
	}
}

// wilson walks at random from each cell until it meets the tree, and adds the walk
// without its loops. Remembering only the last way out of each cell erases them.
func (w *builder) wilson() {
	inTree, onward := make([]bool, len(w.inside)), make([]int32, len(w.inside))
	inTree[w.middle()] = true
	var walk []int32
	for from, inside := range w.inside {
		if !inside {
			continue
		}
		for v := from; !inTree[v]; {
			if !w.going() {
				return
			} else if u := w.across(v, w.random.below(w.ports(v))); u != none {
				onward[v], v = int32(u), u
			}
		}
		walk = w.addWalk(from, inTree, onward, walk)
	}
}

// addWalk follows the ways out from a cell to the tree, and joins those cells to it.
// It returns them in walk's memory.
func (w *builder) addWalk(from int, inTree []bool, onward, walk []int32) []int32 {
	walk = walk[:0]
	for v := int32(from); !inTree[v]; v = onward[v] {
		inTree[v], walk = true, append(walk, v)
	}
	for i, v := range walk {
		w.link(int(v), int(onward[v]))
		w.show(1, walk[:i+1])
	}
	return walk
}

// isTree reports whether the board has no loops, and so only one maze.
func (b *Board) isTree() bool {
	cells, edges := 0, 0
	for v, inside := range b.inside {
		if !inside {
			continue
		}
		cells++
		for port := range b.ports(v) {
			if u := b.across(v, port); u != none && u < v {
				edges++
			}
		}
		if edges >= cells {
			return false
		}
	}
	return true
}

// wilsonOnTree grows what wilson would on a board without loops, in the same order.
// There a walk's last way out of a cell always leads to the middle, so none is taken.
// Nor is there anything left to braid, which would draw on the random bits.
func (w *builder) wilsonOnTree() {
	inTree, onward := make([]bool, len(w.inside)), make([]int32, len(w.inside))
	root := int32(w.middle())
	inTree[root], onward[root] = true, none
	for queue := []int32{root}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		for port := range w.ports(int(v)) {
			if u := int32(w.across(int(v), port)); u != none && u != onward[v] {
				onward[u], queue = v, append(queue, u)
			}
		}
	}
	var walk []int32
	for from, inside := range w.inside {
		if inside && w.going() {
			walk = w.addWalk(from, inTree, onward, walk)
		}
	}
}

// wilsonOnGraph gives the same maze as wilson. Each node has an entry for every value of
// the bits that pick its port, and those that lead nowhere lead back to it. So a step
// has no branch that is hard to foresee.
func (w *builder) wilsonOnGraph() {
	type stop struct {
		first int32 // of a node's entries
		width int32 // the bits that pick one
	}
	stops, total := make([]stop, len(w.inside)), 0
	for v := range stops {
		stops[v] = stop{int32(total), int32(bits.Len(uint(max(w.ports(v), 1) - 1)))}
		total += 1 << stops[v].width
	}
	leads := make([]int32, total)
	for v, s := range stops {
		for port := range 1 << s.width {
			leads[int(s.first)+port] = int32(v)
			if port < w.ports(v) && w.across(v, port) != none {
				leads[int(s.first)+port] = int32(w.across(v, port))
			}
		}
	}
	inTree, onward := make([]bool, len(w.inside)), make([]int32, len(w.inside))
	inTree[w.middle()] = true
	var walk []int32
	word, left := w.random.word, int32(w.random.left)
	for from, inside := range w.inside {
		if !inside {
			continue
		}
		for v := int32(from); !inTree[v]; {
			s := stops[v]
			if left < s.width {
				if !w.going() {
					return
				}
				word, left = w.random.pcg.Uint64(), 64
			}
			u := leads[uint64(s.first)+word&(1<<(s.width&63)-1)]
			word, left = word>>(s.width&63), left-s.width
			onward[v], v = u, u
		}
		walk = w.addWalk(from, inTree, onward, walk)
	}
	w.random.word, w.random.left = word, int(left)
}

// The byte that wilsonOnGrid keeps for a cell is its last way out, or one of these.
const (
	joined = 4 + iota
	fence
)

// wilsonOnGrid gives the same maze as wilson, in a byte a cell. The next place
// follows from the random bits alone, so a step does not wait for memory.
func (w *builder) wilsonOnGrid() {
	cells := make([]uint8, len(w.inside))
	for v, inside := range w.inside {
		if !inside {
			cells[v] = fence
		}
	}
	cells[w.middle()] = joined
	offsets, word, left := [4]int(w.offsets[:4]), w.random.word, w.random.left
	for from := range cells {
		if cells[from] >= joined {
			continue
		}
		for v := from; ; {
			if left == 0 {
				if !w.going() {
					return
				}
				word, left = w.random.pcg.Uint64(), 64
			}
			port := word & 3
			word, left = word>>2, left-2
			cells[v] = uint8(port)
			if u := v + offsets[port]; cells[u] < joined {
				v = u
			} else if cells[u] == joined {
				break
			}
		}
		for v := from; cells[v] != joined; {
			port := uint(cells[v] & 3)
			u := v + offsets[port]
			there, back := 4*uint(v)+port, 4*uint(u)+(port^2)
			w.open[there/64] |= 1 << (there % 64)
			w.open[back/64] |= 1 << (back % 64)
			cells[v], v = joined, u
		}
	}
	w.random.word, w.random.left = word, left
}
