package maze

import (
	"cmp"
	"slices"
)

// sets holds each member's parent, or for a root minus the size of its set.
type sets []int32

func newSets(n int) sets { return slices.Repeat(sets{-1}, n) }

func (s sets) root(v int32) int32 {
	for s[v] >= 0 {
		if above := s[s[v]]; above >= 0 {
			s[v] = above
		}
		v = s[v]
	}
	return v
}

// unite reports whether a and b were apart.
func (s sets) unite(a, b int32) bool {
	if a, b = s.root(a), s.root(b); a == b {
		return false
	} else if s[a] > s[b] {
		a, b = b, a
	}
	s[a], s[b] = s[a]+s[b], a
	return true
}

// pieces numbers the connected pieces of the chosen cells. Other cells get none.
func (b *Board) pieces(chosen []bool) (piece []int32, sizes []int) {
	piece = slices.Repeat([]int32{none}, len(chosen))
	var stack []int32
	for from := range chosen {
		if !chosen[from] || piece[from] != none {
			continue
		}
		size := 0
		piece[from], stack = int32(len(sizes)), append(stack, int32(from))
		for ; len(stack) > 0; size++ {
			v := int(stack[len(stack)-1])
			stack = stack[:len(stack)-1]
			for port := range b.ports(v) {
				if u := b.across(v, port); u != none && chosen[u] && piece[u] == none {
					piece[u], stack = piece[from], append(stack, int32(u))
				}
			}
		}
		sizes = append(sizes, size)
	}
	return piece, sizes
}

// tunnels returns short runs of cells that join all the pieces of the floor. The
// pieces spread until they meet, and the meetings are taken shortest first. It gives up
// once going reports false.
func (b *Board) tunnels(floor []bool, going func() bool) (runs [][]int32) {
	piece, sizes := b.pieces(floor)
	if len(sizes) < 2 {
		return nil
	}
	back, depth := make([]int32, len(floor)), make([]int32, len(floor))
	queue := make([]int32, 0, b.cells)
	for v := range floor {
		if floor[v] {
			queue = append(queue, int32(v))
		}
	}
	// Meetings are heaped by the top of their weight. Most are then between pieces that
	// lighter heaps have united, and need no sorting.
	const longest, tieBits = 63, 4
	heaps, met := make([][]weighted, longest<<tieBits+1), uint32(0)
	for i := 0; i < len(queue) && going(); i++ {
		v := queue[i]
		for port := range b.ports(int(v)) {
			switch u := int32(b.across(int(v), port)); {
			case u == none:
			case piece[u] == none:
				piece[u], back[u], depth[u], queue = piece[v], v, depth[v]+1, append(queue, u)
			case piece[u] < piece[v]:
				// Ties are scattered, or every tunnel would be at its piece's top left.
				weight := uint64(depth[v]+depth[u])<<32 | uint64(met*0x9e3779b1)
				heap := &heaps[min(weight>>(32-tieBits), longest<<tieBits)]
				*heap, met = append(*heap, weighted{edge{v, u}, weight}), met+1
			}
		}
	}
	united := newSets(len(sizes))
	for _, heap := range heaps {
		heap = slices.DeleteFunc(heap, func(m weighted) bool { return !going() || united.root(piece[m.from]) == united.root(piece[m.to]) })
		slices.SortFunc(heap, func(a, b weighted) int { return cmp.Compare(a.weight, b.weight) })
		for _, meeting := range heap {
			if !united.unite(piece[meeting.from], piece[meeting.to]) {
				continue
			}
			var run []int32
			for _, v := range []int32{meeting.from, meeting.to} {
				for ; !floor[v]; v = back[v] {
					run = append(run, v)
				}
			}
			runs = append(runs, run)
		}
	}
	return runs
}
