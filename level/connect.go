package level

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"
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
// one with the largest, searches outwards through the rock and digs to the first floor
// that is not its own. The groups halve, and most of the floor is never looked at.
func (m *Map) Connect(ctx context.Context, how Digging) (tunnels int, err error) {
	m.Seal()
	r, err := m.regions(ctx)
	if err != nil || r.Count() < 2 {
		return 0, err
	}
	d := digger{before: m.Clone(), seen: New(m.Width, m.Height), came: make([]uint8, m.Width*m.Height/4+1)}
	d.seen.Fill(m.Bounds().Inset(1), false)
	if how.Within != nil {
		for i, word := range how.Within.Walls {
			d.seen.Walls[i] |= word
		}
	}
	d.barred = d.seen.Clone()
	groups := make(forest, r.Count())
	for i := range groups {
		groups[i] = int32(i)
	}
	random, largest := rand.NewPCG(how.Seed, 0), int32(r.Largest())
	first, next := make([]int32, len(groups)), make([]int32, len(r.runs))
	joined := make([]bool, len(groups)) // a group that has grown waits for the next round
	var winding []image.Point
	for dug := -1; dug < tunnels; {
		dug = tunnels
		r.chain(groups, groups.find(largest), first, next)
		clear(joined)
		for group, i := range first {
			if i < 0 || joined[group] {
				continue
			}
			for d.queue = d.queue[:0]; i >= 0; i = next[i] {
				d.startFrom(r.runs[i])
			}
			way, err := d.search(ctx)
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
				if !slices.ContainsFunc(winding, func(p image.Point) bool { return d.barred.Wall(p.X, p.Y) }) {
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

// chain links the runs of every group but one, in reading order: first has a group's
// first run, and next the one after each. Both have -1 for none.
func (r *Regions) chain(groups forest, except int32, first, next []int32) {
	for group := range first {
		first[group] = -1
	}
	for i, region := range slices.Backward(r.region) {
		if group := groups.find(region); group != except {
			first[group], next[i] = int32(i), first[group]
		}
	}
}

// A digger searches the map as it was before any tunnel.
type digger struct {
	before *Map
	barred *Map    // wall where no search may go
	seen   *Map    // that, and where this search has been
	came   []uint8 // for each tile of this search, in two bits, the step that led there
	queue  []tile
}

type tile struct{ x, y uint16 }

var sides = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (d *digger) startFrom(r run) {
	for x := r.from; x < r.to; x++ {
		if !d.seen.Wall(int(x), int(r.y)) {
			d.seen.Set(int(x), int(r.y), true)
			d.queue = append(d.queue, tile{x, r.y})
		}
	}
}

// search returns a shortest way to the queue's tiles from other floor, with both its
// ends, or nil.
func (d *digger) search(ctx context.Context) (way []image.Point, _ error) {
	// Through solid rock a search can cover the map, so a long one keeps only its front.
	long, forgot := 64+len(d.seen.Walls), false
	for head := 0; head < len(d.queue) && way == nil; head++ {
		if head%(1<<16) == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		v := d.queue[head]
		for k, step := range &sides {
			x, y := int(v.x)+step.X, int(v.y)+step.Y
			if d.seen.Wall(x, y) {
				continue
			}
			d.seen.Set(x, y, true)
			i := y*d.seen.Width + x
			d.came[i>>2] = d.came[i>>2]&^(3<<(i&3*2)) | uint8(k)<<(i&3*2)
			d.queue = append(d.queue, tile{uint16(x), uint16(y)})
			if !d.before.Wall(x, y) {
				way = d.retrace(image.Pt(x, y))
				break
			}
		}
		if head >= long && 2*head >= len(d.queue) {
			d.queue, head, forgot = slices.Delete(d.queue, 0, head+1), -1, true
		}
	}
	if forgot {
		copy(d.seen.Walls, d.barred.Walls)
		return way, nil
	}
	for _, v := range d.queue {
		d.seen.Set(int(v.x), int(v.y), false)
	}
	return way, nil
}

// retrace goes back from a tile through the rock, to the floor where the search began.
func (d *digger) retrace(p image.Point) []image.Point {
	way := []image.Point{p}
	for len(way) == 1 || d.before.Wall(p.X, p.Y) {
		i := p.Y*d.seen.Width + p.X
		p = p.Sub(sides[d.came[i>>2]>>(i&3*2)&3])
		way = append(way, p)
	}
	return way
}

// wind appends a way between two tiles, found by moving their midpoint aside, and so on for each half.
func (m *Map) wind(way []image.Point, a, b image.Point, random *rand.PCG) []image.Point {
	d := b.Sub(a)
	length := max(d.X, -d.X) + max(d.Y, -d.Y)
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
