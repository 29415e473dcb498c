package level

import (
	"image"
	"iter"
	"math/bits"
)

// A wave finds shortest ways from one tile by Hadlock's method. A way is as long as the straight one, and two
// moves more for each detour: a move back towards the source.
//
// The map is cut at the source into blocks of 64×64 tiles. These are mirrored and ordered so that outwards is
// always to a higher bit, a later row or a later block, and one addition carries tiles along their runs of floor.
// A sweep takes the rows in that order. So it follows outward moves to their end, and leaves each detour to the
// next: sweep n, from 0, reaches just the tiles that need n detours.
type wave struct {
	source      image.Point
	span        image.Rectangle // of the blocks; the source is the first tile of block 0,0
	blocks      []block         // and last one of rock, for all that lies outside
	due, anyDue []uint64        // a bit for each block with rows due, and one for each word of those
	detours     int

	farthest image.Point // of the tiles so far, and the first in reading order of several
	moves    int         // to that
}

type block struct {
	due                         uint64 // rows at which open tiles are arriving
	place                       image.Point
	inner, outer, before, after int32 // the blocks next to its first and last column, and its first and last row
	// The first and last of these are a margin, which holds what leaves for other blocks.
	rows [66]row
}

type row struct{ open, arriving uint64 }

// mirror turns a place within a block into its offset from the left or top, and back.
func mirror(block, offset int) int { return offset ^ block>>31&63 }

// newWave makes the first sweep from a tile of floor.
func newWave(m *Map, source image.Point) *wave {
	w := &wave{source: source, farthest: source, detours: -1}
	w.span = image.Rect(-source.X>>6, -source.Y>>6, (m.Width-source.X+63)>>6, (m.Height-source.Y+63)>>6)
	w.blocks = make([]block, w.span.Dx()*w.span.Dy()+1)
	w.due = make([]uint64, len(w.blocks)/64+1)
	w.anyDue = make([]uint64, len(w.due)/64+1)
	for y := w.span.Min.Y; y < w.span.Max.Y; y++ {
		for x := w.span.Min.X; x < w.span.Max.X; x++ {
			b, dx, dy := &w.blocks[w.index(x, y)], x>>31|1, y>>31|1
			b.place = image.Pt(x, y)
			b.inner, b.outer = w.index(x-dx, y), w.index(x+dx, y)
			b.before, b.after = w.index(x, y-dy), w.index(x, y+dy)
			for i := range 64 {
				floor := m.FloorFrom(source.X+64*x, source.Y+64*y+mirror(y, i))
				if x < 0 {
					floor = bits.Reverse64(floor)
				}
				b.rows[i+1].open = floor
			}
		}
	}
	w.enter(0, 1, 1)
	w.sweep()
	return w
}

// index orders the blocks along each axis from 0 up, and then from -1 down.
func (w *wave) index(x, y int) int32 {
	if !image.Pt(x, y).In(w.span) {
		return int32(len(w.blocks) - 1)
	}
	rank := func(n, end int) int { return max(n, ^n) + n>>31&end }
	return int32(rank(y, w.span.Max.Y)*w.span.Dx() + rank(x, w.span.Max.X))
}

// passed reports whether the wave has come to a tile of floor.
func (w *wave) passed(p image.Point) bool {
	p = p.Sub(w.source)
	x, y := p.X>>6, p.Y>>6
	return w.blocks[w.index(x, y)].rows[mirror(y, p.Y&63)+1].open>>mirror(x, p.X&63)&1 == 0
}

// enter brings the same tiles to some rows of a block.
func (w *wave) enter(i int32, rows, tiles uint64) {
	b, due := &w.blocks[i], uint64(0)
	for ; rows != 0; rows &= rows - 1 {
		r := &b.rows[bits.TrailingZeros64(rows)&63+1]
		r.arriving |= tiles
		due |= rows & -rows & some(tiles&r.open)
	}
	w.mark(i, due)
}

func (w *wave) mark(i int32, rows uint64) {
	w.blocks[i].due |= rows
	w.due[i>>6] |= some(rows) & (1 << (i & 63))
	w.anyDue[i>>12] |= some(rows) & (1 << (i >> 6 & 63))
}

// some returns all ones, unless there are no tiles. A branch here would be too random to predict.
func some(tiles uint64) uint64 { return uint64(int64(tiles|-tiles) >> 63) }

// sweep allows one more detour, and reports whether there was any to take.
func (w *wave) sweep() (moved bool) {
	w.detours++
	for high := range w.anyDue {
		for middle := range rising(&w.anyDue[high]) {
			word := 64*high + middle
			for low := range rising(&w.due[word]) {
				w.visit(int32(64*word + low))
				moved = true
			}
		}
	}
	return moved
}

// rising clears and yields the bits of a word from the lowest up, with any that are set ahead of it meanwhile.
func rising(word *uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for ahead := ^uint64(0); *word&ahead != 0; {
			i := bits.TrailingZeros64(*word&ahead) & 63
			*word &^= 1 << i
			ahead = ^uint64(1) << i
			if !yield(i) {
				return
			}
		}
	}
}

// visit sweeps one block, and hands on what leaves it.
func (w *wave) visit(i int32) {
	b := &w.blocks[i]
	x, y := b.place.X, b.place.Y
	first, last := w.flow(b, 2*w.detours+max(64*x, 64*^x+1)+max(64*y, 64*^y+1))
	w.mark(i, b.due)
	// The blocks on each side of the source lie back to back.
	edge := func(n int) uint64 { return 1 << (63 * min(max(n, ^n), 1) & 63) }
	if first != 0 {
		w.enter(b.inner, first, edge(x))
	}
	if last != 0 {
		w.enter(b.outer, last, 1)
	}
	if top := &b.rows[0].arriving; *top != 0 {
		w.enter(b.before, edge(y), *top)
		*top = 0
	}
	if bottom := &b.rows[65].arriving; *bottom != 0 {
		w.enter(b.after, 1, *bottom)
		*bottom = 0
	}
}

// flow moves the rows that are due, and returns those whose first and last tile it reached.
// Moves are those to the block's first tile, with this sweep's detours.
func (w *wave) flow(b *block, moves int) (first, last uint64) {
	due, near := b.due, w.moves-moves-63 // no row before near can hold the farthest tile
	for b.due = 0; due != 0; {
		y, bit := bits.TrailingZeros64(due), due&-due
		for tiles := uint64(0); ; y, bit = y+1, bit<<1 {
			rows := (*[3]row)(b.rows[y&63:])
			up, here, down := &rows[0], &rows[1], &rows[2]
			tiles = (tiles | here.arriving) & here.open
			tiles = ((here.open + tiles) ^ here.open | tiles) & here.open
			here.open &^= tiles
			here.arriving = tiles >> 1
			up.arriving |= tiles
			b.due |= bit >> 1 & some(up.arriving&up.open)
			first |= bit & -(tiles & 1)
			last |= bit & -(tiles >> 63)
			if y >= near && tiles>>max(near+63-y, 0) != 0 {
				w.note(b, y, tiles, moves)
			}
			if tiles&down.open == 0 {
				down.arriving |= tiles
				b.due |= bit & some(here.arriving&here.open)
				break
			}
		}
		due &= -bit << 1
	}
	return first, last
}

// note keeps the outermost of a row's tiles, if it is the farthest.
func (w *wave) note(b *block, y int, tiles uint64, moves int) {
	x := bits.Len64(tiles) - 1
	p := w.source.Add(b.place.Mul(64)).Add(image.Pt(mirror(b.place.X, x), mirror(b.place.Y, y)))
	moves += x + y
	if moves > w.moves || moves == w.moves && readsBefore(p, w.farthest) {
		w.farthest, w.moves = p, moves
	}
}

func readsBefore(a, b image.Point) bool { return a.Y < b.Y || a.Y == b.Y && a.X < b.X }

// straight returns the moves between two tiles, were there no walls.
func straight(a, b image.Point) int { return max(a.X-b.X, b.X-a.X) + max(a.Y-b.Y, b.Y-a.Y) }

// Farthest returns the tile that takes the most moves to reach from another (the first
// in reading order, of several) and those moves. From a wall it returns Nowhere and -1.
func (m *Map) Farthest(from image.Point) (to image.Point, moves int) {
	if m.Wall(from.X, from.Y) {
		return Nowhere, -1
	}
	w := newWave(m, from)
	for w.sweep() {
	}
	return w.farthest, w.moves
}

// Distance returns the fewest moves between two tiles, or -1 if there is no way.
func (m *Map) Distance(from, to image.Point) int {
	if m.Wall(from.X, from.Y) || m.Wall(to.X, to.Y) {
		return -1
	}
	w := newWave(m, from)
	for !w.passed(to) {
		if !w.sweep() {
			return -1
		}
	}
	return straight(from, to) + 2*w.detours
}

// PlaceEnds puts the start and the exit in the region of the first tile of floor. The
// exit is the tile farthest from that one, and the start is the farthest from the exit,
// so no two tiles are more than twice as far apart. With no floor both are Nowhere.
// It returns the moves between them.
func (m *Map) PlaceEnds() (moves int) {
	m.Start, m.Exit = Nowhere, Nowhere
	for y := range m.Height {
		for i := range m.Stride {
			if word := m.floor(i, y); word != 0 {
				m.Exit, _ = m.Farthest(image.Pt(64*i+bits.TrailingZeros64(word), y))
				m.Start, moves = m.Farthest(m.Exit)
				return moves
			}
		}
	}
	return 0
}
