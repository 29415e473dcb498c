package level

import (
	"context"
	"image"
	"math/bits"
	"slices"
)

// A digger finds ways through the rock of a map as it was before any tunnel.
type digger struct {
	floor  []uint64 // the words of the map by columns, which keeps near rows together, with bits set for floor
	barred *Map     // wall where no way may go
	free   bool     // only the border is barred, and no way strays there
	shores []shore  // by region
	starts []int32  // each region's first of those
	way    []image.Point

	seen  *Map    // what is barred, and where this search has been
	came  []uint8 // for each tile of this search, in two bits, the step that led there
	queue []tile
}

// A shore is a run that tunnels may start from.
type shore struct {
	run
	apart uint16 // no floor of another group is nearer than this; groups only grow, so that stays true
}

type tile struct{ x, y uint16 }

var sides = [...]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

const firstReach = 12 // most tunnels are shorter

// newDigger takes a sealed map, and [Digging.Within].
func newDigger(m, within *Map) *digger {
	d := &digger{floor: make([]uint64, len(m.Walls)), barred: New(m.Width, m.Height), free: within == nil}
	for top := 0; top < m.Height; top += 8 { // a cache line at a time
		for i := range m.Stride {
			for y := top; y < min(top+8, m.Height); y++ {
				d.floor[i*m.Height+y] = m.floor(i, y)
			}
		}
	}
	d.barred.Fill(m.Bounds().Inset(1), false)
	if within != nil {
		for i, word := range within.Walls {
			d.barred.Walls[i] |= word
		}
	}
	return d
}

// sortShores takes the runs of every region but one.
func (d *digger) sortShores(r *Regions, except int32) {
	starts := make([]int32, r.Count()+2)
	for _, region := range r.region {
		if region != except {
			starts[region+2]++
		}
	}
	for i := range starts[1:] {
		starts[i+1] += starts[i]
	}
	d.shores, d.starts = make([]shore, starts[len(starts)-1]), starts
	for i, region := range r.region {
		if region != except {
			d.shores[starts[region+1]].run = r.runs[i]
			starts[region+1]++
		}
	}
}

func (d *digger) shoresOf(region int32) []shore { return d.shores[d.starts[region]:d.starts[region+1]] }

func (d *digger) isFloor(p image.Point) bool {
	return p.In(d.barred.Bounds()) && d.floor[p.X>>6*d.barred.Height+p.Y]>>(p.X&63)&1 != 0
}

func (d *digger) allows(way []image.Point) bool {
	return d.free || !slices.ContainsFunc(way, func(p image.Point) bool { return d.barred.Wall(p.X, p.Y) })
}

// shortestWay returns a way to a group of regions from other floor, with both its ends, or nil. Of the shortest
// it takes those that meet the group first in reading order, and of these the one whose steps from there come
// first in the order of sides. It holds until the next call.
func (d *digger) shortestWay(ctx context.Context, group []int32) ([]image.Point, error) {
	if way := d.straightWay(ctx, group); way != nil && d.allows(way) {
		return way, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return d.search(ctx, group)
}

// straightWay is shortestWay as if nothing were barred. Between the two nearest tiles there is then only rock,
// so it needs no search. It gives up where looking round every run would cost more than searching the map.
func (d *digger) straightWay(ctx context.Context, group []int32) []image.Point {
	runs := d.flip(group)
	defer d.flip(group)
	for reach := firstReach; ctx.Err() == nil; reach *= 2 {
		if reach > firstReach && runs*(reach/32+1) > len(d.floor)*64/reach {
			break
		}
		from, least := Nowhere, reach
		for _, region := range group {
			shores := d.shoresOf(region)
			for i := range shores {
				s := &shores[i]
				if int(s.apart) > least {
					continue
				}
				p, moves := d.nearest(s.run, reach)
				s.apart = uint16(min(moves, MaxSide))
				if moves < least || moves == least && (from == Nowhere || readsBefore(p, from)) {
					from, least = p, moves
				}
			}
		}
		if from != Nowhere {
			return d.wayFrom(from, least)
		}
	}
	return nil
}

// flip hides a group's floor, or puts it back, and counts its runs.
func (d *digger) flip(group []int32) (runs int) {
	floor, height := d.floor, d.barred.Height
	for _, region := range group {
		shores := d.shoresOf(region)
		for _, s := range shores {
			i, last := int(s.from>>6)*height+int(s.y), int(s.to>>6)*height+int(s.y)
			tiles := ^uint64(0) << (s.from & 63)
			for ; i < last; i, tiles = i+height, ^uint64(0) {
				floor[i] ^= tiles
			}
			floor[i] ^= tiles &^ (^uint64(0) << (s.to & 63))
		}
		runs += len(shores)
	}
	return runs
}

// nearest returns the first tile of a run that is nearest to floor, and the moves between them:
// reach+1 if they are more than reach.
func (d *digger) nearest(r run, reach int) (_ image.Point, moves int) {
	first, last, y, height := int(r.from), int(r.to)-1, int(r.y), d.barred.Height
	x, moves := first, reach+1
	for i := max(first-reach, 0) >> 6; i <= min((last+reach)>>6, d.barred.Stride-1); i++ {
		// A run that lies outside this word counts from the word's nearer end.
		low, high := min(max(first-64*i, 0), 63), min(max(last-64*i, 0), 63)
		aside := max(64*i-last, first-64*i-63, 0)
		if near, n := nearestInColumn(d.floor[i*height:][:height], y, 2<<high-1<<low, moves-aside); near != 0 {
			x, moves = min(max(64*i+bits.TrailingZeros64(near), first), last), aside+n
		}
	}
	return image.Pt(x, y), moves
}

// nearestInColumn returns those of some tiles in row y that are nearest to floor, if that takes fewer moves than limit.
func nearestInColumn(column []uint64, y int, tiles uint64, limit int) (near uint64, moves int) {
	for ; moves < limit; moves++ {
		near |= near<<1 | near>>1
		if up := uint(y - moves); up < uint(len(column)) {
			near |= column[up]
		}
		if down := uint(y + moves); down < uint(len(column)) {
			near |= column[down]
		}
		if near&tiles != 0 {
			break
		}
	}
	return near & tiles, moves
}

// wayFrom returns the way back from floor that lies so many moves from a tile. There must be some.
func (d *digger) wayFrom(p image.Point, moves int) []image.Point {
	// The first way to any tile has two legs, in the order of sides.
	for side, first := range &sides {
		for length := moves; length > 0; length-- {
			corner := p.Add(first.Mul(length))
			for turn := side + 1; turn < 4 || turn == 4 && side == 3; turn += 2 {
				second := sides[turn&3]
				if end := corner.Add(second.Mul(moves - length)); d.isFloor(end) {
					d.way = d.way[:0]
					for n := moves; n >= 0; n-- {
						d.way = append(d.way, p.Add(first.Mul(min(n, length))).Add(second.Mul(max(n-length, 0))))
					}
					return d.way
				}
			}
		}
	}
	return nil
}

func (d *digger) startFrom(r run) {
	for x := r.from; x < r.to; x++ {
		if !d.seen.Wall(int(x), int(r.y)) {
			d.seen.Set(int(x), int(r.y), true)
			d.queue = append(d.queue, tile{x, r.y})
		}
	}
}

// search finds the way of [digger.shortestWay] breadth first, a tile at a time.
func (d *digger) search(ctx context.Context, group []int32) (way []image.Point, _ error) {
	if d.seen == nil {
		d.seen, d.came = d.barred.Clone(), make([]uint8, d.barred.Width*d.barred.Height/4+1)
	}
	var shores []shore
	for _, region := range group {
		shores = append(shores, d.shoresOf(region)...)
	}
	slices.SortFunc(shores, func(a, b shore) int { return int(a.y)<<15 + int(a.from) - int(b.y)<<15 - int(b.from) })
	d.queue = d.queue[:0]
	for _, s := range shores {
		d.startFrom(s.run)
	}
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
			if d.isFloor(image.Pt(x, y)) {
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
	for len(way) == 1 || !d.isFloor(p) {
		i := p.Y*d.seen.Width + p.X
		p = p.Sub(sides[d.came[i>>2]>>(i&3*2)&3])
		way = append(way, p)
	}
	return way
}
