package level

import (
	"context"
	"image"
	"math/rand/v2"
)

// Digging says how [Map.Connect] makes its tunnels. The zero value digs shortest ways.
type Digging struct {
	// Winding lets tunnels wander as the Seed decides. One that would stray out of Within goes straight.
	Winding bool
	Seed    uint64
	// Within, if set, is a map of the same size whose walls cannot be dug or crossed.
	// Regions that those part stay apart.
	Within *Map
}

// Connect seals m, joins its regions by tunnels one tile wide, and returns how many it
// dug. It digs the same ones in every version. If ctx ends, some are left undug.
//
// This is Borůvka's algorithm. In each round every group of joined regions, except the
// one with the largest, digs to the nearest floor that is not its own. The groups halve,
// and most of the floor is never looked at.
func (m *Map) Connect(ctx context.Context, how Digging) (tunnels int, err error) {
	m.Seal()
	r, err := m.regions(ctx)
	if err != nil || r.Count() < 2 {
		return 0, err
	}
	d := newDigger(m, how.Within)
	groups := make(forest, r.Count())
	for i := range groups {
		groups[i] = int32(i)
	}
	random, largest := rand.NewPCG(how.Seed, 0), int32(r.Largest())
	d.sortShores(r, largest)
	first, next := make([]int32, len(groups)), make([]int32, len(groups))
	joined := make([]bool, len(groups)) // a group that has grown waits for the next round
	var members []int32
	var winding []image.Point
	for dug := -1; dug < tunnels; {
		dug = tunnels
		groups.chain(groups.find(largest), first, next)
		clear(joined)
		for group, i := range first {
			if i < 0 || joined[group] {
				continue
			}
			for members = members[:0]; i >= 0; i = next[i] {
				members = append(members, i)
			}
			way, err := d.shortestWay(ctx, members)
			if err != nil {
				return tunnels, err
			} else if way == nil {
				continue
			}
			other := groups.find(int32(r.At(way[0].X, way[0].Y)))
			groups.join(int32(group), other)
			joined[group], joined[other] = true, true
			tunnels++
			if how.Winding {
				winding = m.wind(winding[:0], way[0], way[len(way)-1], random)
				if d.allows(winding) {
					way = winding
				}
			}
			for _, p := range way {
				m.Set(p.X, p.Y, false)
			}
		}
	}
	return tunnels, nil
}

// chain links the members of every set but one: first has a set's first member, and next
// the one after each. Both have -1 for none.
func (f forest) chain(except int32, first, next []int32) {
	for set := range first {
		first[set] = -1
	}
	for i := int32(len(f)) - 1; i >= 0; i-- {
		if set := f.find(i); set != except {
			first[set], next[i] = i, first[set]
		}
	}
}

// wind appends a way between two tiles, found by moving their midpoint aside, and so on for each half.
func (m *Map) wind(way []image.Point, a, b image.Point, random *rand.PCG) []image.Point {
	d := b.Sub(a)
	length := straight(a, b)
	if length <= 2 {
		corner := [2]image.Point{{a.X + d.X/2, b.Y - d.Y/2}, {b.X - d.X/2, a.Y + d.Y/2}}[random.Uint64()&1]
		return append(way, a, corner, b)
	}
	// The halves are always shorter than the whole, so this ends.
	reach := length / 5
	aside := func() int { return int(random.Uint64()%uint64(2*reach+1)) - reach }
	middle := a.Add(d.Div(2))
	if max(d.X, -d.X) > max(d.Y, -d.Y) {
		middle.Y = min(max(middle.Y+aside(), 1), m.Height-2)
	} else {
		middle.X = min(max(middle.X+aside(), 1), m.Width-2)
	}
	return m.wind(m.wind(way, a, middle, random), middle, b, random)
}
