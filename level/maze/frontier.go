package maze

import "math/bits"

type weighted struct {
	edge
	weight uint64
}

// A frontier gives out edges, lightest first. Weights are spread evenly, so their top bits
// share them among many heaps, each small enough to stay in the cache.
type frontier struct {
	heaps [][]weighted
	shift int
	// Each bit of used tells of a heap that has edges, and each of groups of a word of used.
	used   [64]uint64
	groups uint64
}

func newFrontier(cells int) *frontier {
	top := min(bits.Len(uint(cells/64)), 12)
	return &frontier{heaps: make([][]weighted, 1<<top), shift: 64 - top}
}

func (f *frontier) empty() bool { return f.groups == 0 }

func (f *frontier) push(e weighted) {
	k := e.weight >> f.shift
	f.heaps[k] = append(f.heaps[k], e)
	heap := f.heaps[k]
	i := len(heap) - 1
	for ; i > 0 && e.weight < heap[(i-1)/2].weight; i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
	f.used[k/64] |= 1 << (k % 64)
	f.groups |= 1 << (k / 64)
}

func (f *frontier) pop() edge {
	group := bits.TrailingZeros64(f.groups)
	k := 64*group + bits.TrailingZeros64(f.used[group])
	heap := f.heaps[k]
	n := len(heap) - 1
	lightest, last := heap[0], heap[n]
	i := 0
	for child := 1; child < n; i, child = child, 2*child+1 {
		if heap[child+1].weight < heap[child].weight {
			child++
		}
		if last.weight <= heap[child].weight {
			break
		}
		heap[i] = heap[child]
	}
	heap[i], f.heaps[k] = last, heap[:n]
	if n == 0 {
		f.used[group] &^= 1 << (k % 64)
		f.groups &^= bit(f.used[group] == 0) << group
	}
	return lightest.edge
}
