package maze

import (
	"math"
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

// apart is the piece of a cell that is not to be reached, as none is that of one still to be.
const apart = math.MaxInt32

// pieces numbers the connected pieces of the chosen cells, which must be in use. The others are apart.
func (b *Board) pieces(chosen []bool) (piece []int32, sizes []int) {
	piece = make([]int32, len(chosen))
	for v, is := range chosen {
		piece[v] = [2]int32{apart, none}[bit(is)]
	}
	var stack []int32
	room := make([]int32, b.mostPorts())
	for from := range piece {
		if piece[from] != none {
			continue
		}
		size := 0
		piece[from], stack = int32(len(sizes)), append(stack, int32(from))
		for ; len(stack) > 0; size++ {
			v := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, u := range b.lower(v, piece, room) {
				piece[u], stack = piece[from], append(stack, u)
			}
		}
		sizes = append(sizes, size)
	}
	return piece, sizes
}

// lower returns, in room, the neighbours of v whose piece is lower than its own. Gathering
// them first saves a branch for each that could not be foreseen.
func (b *Board) lower(v int32, piece, room []int32) []int32 {
	own, n := piece[v], uint64(0)
	gather := func(u int32) {
		room[n] = u
		n += bit(piece[u] < own)
	}
	if b.graph == nil {
		row := int32(b.offsets[1])
		gather(v + 1)
		gather(v + row)
		gather(v - 1)
		gather(v - row)
		return room[:n]
	}
	for _, u := range b.faces[b.first[v]:b.first[v+1]] {
		if u != none {
			gather(u)
		}
	}
	return room[:n]
}
