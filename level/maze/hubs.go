package maze

import "slices"

// hubPorts is the most neighbours that are worth looking through at each visit to a cell.
const hubPorts = 64

// hubs holds, for each cell with more, those that have yet to join the tree, in the order of its ports.
type hubs map[int][]int32

func (b *Board) hubs(mostPorts int) hubs {
	h := hubs{}
	for v := 0; b.graph != nil && v < len(b.inside); v++ {
		for port := 0; b.ports(v) > mostPorts && port < b.ports(v); port++ {
			if u := b.across(v, port); u != none {
				h[v] = append(h[v], int32(u))
			}
		}
	}
	return h
}

// join notes that a cell has joined the tree.
func (h hubs) join(b *Board, v int) {
	for port := 0; len(h) > 0 && port < b.ports(v); port++ {
		hub := b.across(v, port)
		if at, found := slices.BinarySearch(h[hub], int32(v)); found {
			h[hub] = slices.Delete(h[hub], at, at+1)
		}
	}
}
