package level

import (
	"context"
	"math/bits"
	"sort"
)

// A run is floor from one column up to, but not including, another.
type run struct{ y, from, to uint16 }

// A forest is a union-find structure in which no member has a parent after it.
type forest []int32

func (f forest) find(i int32) int32 {
	for f[i] != i {
		f[i] = f[f[i]]
		i = f[i]
	}
	return i
}

func (f forest) join(a, b int32) {
	a, b = f.find(a), f.find(b)
	f[max(a, b)] = min(a, b)
}

// Regions are the connected parts of a map's floor, numbered from 0 in reading order
// of their first tiles. They are found by joining runs of floor, not single tiles.
type Regions struct {
	Sizes []int // in tiles

	runs   []run   // in reading order
	region []int32 // of each run
	rows   []int32 // each row's first run, and then the number of runs
}

// Regions finds the regions that m has now.
func (m *Map) Regions() *Regions {
	r, _ := m.regions(context.Background()) // only a context makes it fail
	return r
}

func (m *Map) regions(ctx context.Context) (*Regions, error) {
	r := &Regions{rows: make([]int32, m.Height+1)}
	for y := range m.Height {
		n, carry := 0, uint64(0)
		for i := range m.Stride {
			word := m.floor(i, y)
			n, carry = n+bits.OnesCount64(word&^(word<<1|carry)), word>>63
		}
		r.rows[y+1] = r.rows[y] + int32(n)
	}
	r.runs = make([]run, r.rows[m.Height])
	sets, edges := make(forest, len(r.runs)), make([]uint16, 0, m.Width+2)
	for y := range m.Height {
		if y%256 == 255 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		edges = m.edges(edges[:0], y)
		first := r.rows[y]
		above := r.rows[max(y-1, 0)]
		for k := range int32(len(edges) / 2) {
			from, to, i := edges[2*k], edges[2*k+1], first+k
			r.runs[i], sets[i] = run{uint16(y), from, to}, i
			for above < first && r.runs[above].to <= from {
				above++
			}
			for j := above; j < first && r.runs[j].from < to; j++ {
				sets.join(i, j)
			}
		}
	}
	// A parent comes before its children, so it already holds its region's number.
	for i, parent := range sets {
		if int(parent) == i {
			sets[i], r.Sizes = int32(len(r.Sizes)), append(r.Sizes, 0)
		} else {
			sets[i] = sets[parent]
		}
		r.Sizes[sets[i]] += int(r.runs[i].to - r.runs[i].from)
	}
	r.region = sets
	return r, nil
}

// edges appends the columns at which a row changes between wall and floor.
func (m *Map) edges(to []uint16, y int) []uint16 {
	carry := uint64(0)
	for i := range m.Stride + 1 {
		word := m.floor(i, y)
		for changes := word ^ (word<<1 | carry); changes != 0; changes &= changes - 1 {
			to = append(to, uint16(64*i+bits.TrailingZeros64(changes)))
		}
		carry = word >> 63
	}
	return to
}

// Count returns the number of regions.
func (r *Regions) Count() int { return len(r.Sizes) }

// At returns the region of a tile, or -1 for wall.
func (r *Regions) At(x, y int) int {
	if y < 0 || y >= len(r.rows)-1 {
		return -1
	}
	row := r.runs[r.rows[y]:r.rows[y+1]]
	i := sort.Search(len(row), func(i int) bool { return int(row[i].to) > x })
	if i == len(row) || int(row[i].from) > x {
		return -1
	}
	return int(r.region[int(r.rows[y])+i])
}

// Largest returns the first region of the greatest size, or -1 if there is no floor.
func (r *Regions) Largest() int {
	best := -1
	for i, size := range r.Sizes {
		if best < 0 || size > r.Sizes[best] {
			best = i
		}
	}
	return best
}

// KeepLargest fills every region but the largest, and returns how many it filled.
// Place the start and the exit afterwards.
func (m *Map) KeepLargest() int {
	filled, _ := m.KeepLargestContext(context.Background()) // only a context makes it fail
	return filled
}

// KeepLargestContext is [Map.KeepLargest], but may leave m as it was if ctx ends.
func (m *Map) KeepLargestContext(ctx context.Context) (int, error) {
	r, err := m.regions(ctx)
	if err != nil {
		return 0, err
	}
	largest := int32(r.Largest())
	for i, run := range r.runs {
		if r.region[i] != largest {
			m.fillRun(int(run.y), int(run.from), int(run.to), true)
		}
	}
	return max(r.Count()-1, 0), nil
}
