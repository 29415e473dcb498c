package maze

import (
	"cmp"
	"math"
	"slices"
)

// tunnels visits short runs of cells that join all the pieces of the floor, shortest first
// if they must be in order. The pieces spread until they meet, and the runs are those of the
// lightest tree of meetings. It gives up once going reports false.
func (b *Board) tunnels(floor []bool, inOrder bool, going func() bool, visit func(run []int32)) {
	piece, sizes := b.pieces(floor)
	if len(sizes) < 2 {
		return
	}
	meetings, back := b.spread(piece, len(sizes), going)
	tree := lightestTree(meetings, len(sizes), going)
	if inOrder {
		slices.SortFunc(tree, func(a, b weighted) int { return cmp.Compare(a.weight, b.weight) })
	}
	var run []int32
	for i := 0; i < len(tree) && going(); i++ {
		run = run[:0]
		length := int(tree[i].weight >> 32) // saves looking back from a run's last cell
		for _, v := range []int32{tree[i].from, tree[i].to} {
			for ; !floor[v]; v = back[v].cell() {
				run = append(run, v)
				if len(run) == length {
					break
				}
			}
		}
		visit(run)
	}
}

// A meeting is an edge at which two spreading pieces touch. Its weight grows with its
// tunnel's length, and no two are equal.
type meeting struct {
	weighted
	a, b int32 // the pieces
}

// A retreat is the next cell towards the floor, above the last two bits of the steps to there.
// Those are enough, since neighbours differ by a step at most.
type retreat int32

func (r retreat) cell() int32 { return int32(r >> 2) }

// depth returns the steps to the floor, given a neighbour's.
func (r retreat) depth(near int32) int32 { return near - 1 + (int32(r)-near+1)&3 }

// spread gives each cell to the nearest piece.
func (b *Board) spread(piece []int32, pieces int, going func() bool) (meetings []meeting, back []retreat) {
	meetings, back = make([]meeting, 1, 6*pieces), make([]retreat, len(piece)) // the first is no one's
	queue, n := make([]int32, len(piece)+1), uint64(0)
	for v, p := range piece {
		queue[n] = int32(v)
		n += bit(p != apart)
		piece[v] = p | -int32(bit(p == apart)&bit(b.inside[v])) // the rock's becomes none
	}
	queue = queue[:n]
	// Only the lightest meeting of two pieces can matter, so a recent one is improved in place.
	var recent [1 << 12]int32
	var met uint32
	var depth int32
	room := make([]int32, b.mostPorts())
	for i := 0; i < len(queue) && (i%64 != 0 || going()); i++ {
		v := queue[i]
		own := piece[v]
		depth = back[v].depth(depth)
		for _, u := range b.lower(v, piece, room) {
			other := piece[u]
			if other == none {
				piece[u], back[u], queue = own, retreat(v<<2|(depth+1)&3), append(queue, u)
				continue
			}
			// Ties are scattered, or every tunnel would be at its piece's top left.
			e := weighted{edge{v, u}, uint64(depth+back[u].depth(depth))<<32 | uint64(met*0x9e3779b1)}
			met++
			at := &recent[uint32(31*own+other)%uint32(len(recent))]
			if rival := &meetings[*at]; rival.a != own || rival.b != other {
				*at, meetings = int32(len(meetings)), append(meetings, meeting{e, own, other})
			} else if e.weight < rival.weight {
				rival.weighted = e
			}
		}
	}
	return meetings[1:], back
}

// lightestTree is Borůvka's: in each round every group of pieces takes its lightest meeting,
// so the groups at least halve, and nothing is sorted. It uses up the meetings.
func lightestTree(meetings []meeting, pieces int, going func() bool) []weighted {
	tree, groups, lightest := make([]weighted, 0, pieces-1), newSets(pieces), make([]uint64, pieces)
	for len(meetings) > 0 && going() {
		for i := range lightest {
			lightest[i] = math.MaxUint64
		}
		for _, m := range meetings {
			lightest[m.a], lightest[m.b] = min(lightest[m.a], m.weight), min(lightest[m.b], m.weight)
		}
		for _, m := range meetings {
			if m.weight == lightest[m.a] || m.weight == lightest[m.b] {
				groups.unite(m.a, m.b)
				tree = append(tree, m.weighted)
			}
		}
		left := uint64(0)
		for _, m := range meetings {
			m.a, m.b = groups.root(m.a), groups.root(m.b)
			meetings[left] = m
			left += bit(m.a != m.b)
		}
		meetings = meetings[:left]
	}
	return tree
}
