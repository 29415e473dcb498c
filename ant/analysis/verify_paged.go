package analysis

import (
	"iter"
	"maps"
	"math"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A page is a square or cube of cells.
type page []pageCell

// A pageCell has its colour in the high byte. The low one has wasRead, and the rotation of a [wheel].
type pageCell uint16

const wasRead pageCell = 1 << 7

func (c pageCell) colour() uint8 { return uint8(c >> 8) }

// A mode is a state and a heading, with what the ant does on each colour.
type mode struct {
	offset  [256]int   // the move, among a page's cells
	move    [256]int32 // the same, packed
	next    [256]*mode
	paint   [256]pageCell
	heading ant.Heading
	state   uint8
}

// pack gives each coordinate ten bits. Packed points add as points do.
func pack(p grid.Point) int32 { return int32(p.X + p.Y<<10 + p.Z<<20) }

func unpack(packed int32) grid.Point {
	one := grid.Point{X: 1, Y: 1, Z: 1}
	packed += pack(one) // so that no coordinate has borrowed from the next
	return grid.Point{X: int64(packed & 1023), Y: int64(packed >> 10 & 1023), Z: int64(packed >> 20)}.Sub(one)
}

// room says what a paged walker keeps.
type room struct {
	side      int64 // of a flat page: a power of two, up to 128
	few, most int   // cells: it forgets none of a few
	margin    int64 // cells: it keeps those so near to the ant, or to where the stretch began
}

// roomFor gives a long walk large pages, which it seldom leaves.
func roomFor(steps int64) room {
	r := room{side: 32, few: 1 << 25, most: 1 << 28, margin: 1 << 14}
	if steps > 1e7 {
		r.side = wheelSide
	}
	return r
}

// A pagedWalker is one ant on pages of cells. A long trail would not fit, so it forgets pages that are
// far behind. It knows where those were, and gives up if the ant or the proof needs one.
type pagedWalker struct {
	rule  *ant.Rule
	at    grid.Point
	mode  *mode
	side  int64
	blank page
	pages map[grid.Point]page // by their least cells
	seen  []sight
	wheel *wheel // nil unless the rule suits one

	room     room
	ahead    func(grid.Point) int64
	forgetAt int // cells
	// Pages that are no further ahead than horizon are forgotten, unless they lie between the two spared.
	horizon int64
	spared  [2]int64
}

func newPaged(start *ant.Plain, drift grid.Point, r room) *pagedWalker {
	a := start.Ants[0]
	w := &pagedWalker{
		rule: a.Rule, at: a.At, side: r.side, pages: map[grid.Point]page{},
		room: r, ahead: along(drift), forgetAt: r.few, horizon: math.MinInt64,
	}
	l := a.Rule.Lattice()
	size := w.side * w.side
	if l == grid.Cube {
		w.side, size = 16, 16*16*16
	}
	w.blank = slices.Repeat(page{w.cell(0)}, int(size))
	modes := make([]mode, a.Rule.States()*ant.Headings(l))
	find := func(state uint8, h ant.Heading) *mode { return &modes[int(state)*ant.Headings(l)+int(h)] }
	for i := range modes {
		m := &modes[i]
		m.state, m.heading = uint8(i/ant.Headings(l)), ant.Heading(i%ant.Headings(l))
		for colour := range a.Rule.Colours() {
			move := a.Rule.Move(m.state, uint8(colour))
			h := m.heading.Turned(l, move.Turn)
			m.offset[colour], m.move[colour] = w.index(h.Ahead(l)), pack(h.Ahead(l))
			m.next[colour], m.paint[colour] = find(move.State, h), w.cell(move.Colour)|wasRead
		}
	}
	w.mode, w.wheel = find(a.State, a.Heading), w.newWheel(modes)
	for p, colour := range start.Cells {
		corner := w.corner(p)
		if w.held() > r.most {
			break // and walk gives up
		}
		if w.pages[corner] == nil {
			w.pages[corner] = slices.Clone(w.blank)
		}
		w.pages[corner][w.index(p.Sub(corner))] = w.cell(colour)
	}
	return w
}

func (w *pagedWalker) cell(colour uint8) pageCell {
	return pageCell(colour)<<8 | rotation(w.rule, colour)
}

func (w *pagedWalker) held() int { return len(w.pages) * len(w.blank) }

// outside has the bits that no packed point of a page has.
func (w *pagedWalker) outside() int32 {
	return ^pack(grid.Point{X: w.side - 1, Y: w.side - 1, Z: w.side - 1})
}

func (w *pagedWalker) corner(p grid.Point) grid.Point {
	return grid.Point{X: p.X & -w.side, Y: p.Y & -w.side, Z: p.Z & -w.side}
}

func (w *pagedWalker) index(p grid.Point) int { return int(p.X + w.side*(p.Y+w.side*p.Z)) }

func (w *pagedWalker) point(index int64) grid.Point {
	shift, mask := bits.TrailingZeros64(uint64(w.side)), w.side-1
	return grid.Point{X: index & mask, Y: index >> shift & mask, Z: index >> shift >> shift}
}

func (w *pagedWalker) walk(n int64) ([]sight, error) {
	w.seen = slices.Grow(w.seen[:0], int(n))[:n]
	for left := w.seen; len(left) > 0; {
		corner := w.corner(w.at)
		cells := w.pages[corner]
		if w.held() > w.room.most || cells == nil && w.forgot(corner) {
			return nil, ErrTooLarge
		}
		if cells == nil {
			w.forget()
			cells = slices.Clone(w.blank)
			w.pages[corner] = cells
		}
		if w.wheel != nil {
			left = left[w.rollPage(cells, corner, left):]
		} else {
			left = left[w.walkPage(cells, corner, left):]
		}
	}
	return w.seen, nil
}

// walkPage takes steps until it has filled seen, or the ant leaves the page. It returns how many.
func (w *pagedWalker) walkPage(cells page, corner grid.Point, seen []sight) (n int) {
	m, i, place := w.mode, w.index(w.at.Sub(corner)), pack(w.at.Sub(corner))
	for outside := w.outside(); n < len(seen) && place&outside == 0; n++ {
		colour := cells[i].colour()
		seen[n] = newSight(colour, m.heading)
		cells[i] = m.paint[colour]
		i += m.offset[colour]
		place += m.move[colour]
		m = m.next[colour]
	}
	w.mode, w.at = m, corner.Add(unpack(place))
	return n
}

func (w *pagedWalker) forgot(corner grid.Point) bool {
	ahead := w.ahead(corner)
	return ahead <= w.horizon && (ahead <= w.spared[0] || ahead > w.spared[1])
}

func (w *pagedWalker) forget() {
	if w.held() >= w.forgetAt {
		w.horizon = max(w.horizon, w.ahead(w.corner(w.at))-w.room.margin)
		maps.DeleteFunc(w.pages, func(corner grid.Point, _ page) bool { return w.forgot(corner) })
		w.forgetAt = max(w.room.few, w.held()*3/2)
	}
}

func (w *pagedWalker) beginStretch() {
	w.spared = [2]int64{w.horizon, w.ahead(w.at) + w.room.margin}
	for _, cells := range w.pages {
		for i := range cells {
			cells[i] &^= wasRead
		}
	}
}

func (w *pagedWalker) recalls(coloursFrom, readsTo grid.Point) bool {
	return w.horizon <= w.spared[1] ||
		w.ahead(w.corner(coloursFrom)) > w.horizon && w.ahead(w.corner(readsTo)) <= w.spared[1]
}

func (w *pagedWalker) clone() walker {
	twin := *w
	twin.seen, twin.pages = nil, map[grid.Point]page{}
	for corner, cells := range w.pages {
		twin.pages[corner] = slices.Clone(cells)
	}
	return &twin
}

func (w *pagedWalker) ants() []ant.Ant {
	return []ant.Ant{{Rule: w.rule, At: w.at, Heading: w.mode.heading, State: w.mode.state}}
}

func (w *pagedWalker) colour(p grid.Point) uint8 {
	corner := w.corner(p)
	if cells := w.pages[corner]; cells != nil {
		return cells[w.index(p.Sub(corner))].colour()
	}
	return 0
}

func (w *pagedWalker) painted() iter.Seq[grid.Point] {
	return w.where(func(c pageCell) bool { return c.colour() != 0 })
}

func (w *pagedWalker) reads() iter.Seq[grid.Point] {
	return w.where(func(c pageCell) bool { return c&wasRead != 0 })
}

func (w *pagedWalker) where(holds func(pageCell) bool) iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		for corner, cells := range w.pages {
			for i, c := range cells {
				if holds(c) && !yield(corner.Add(w.point(int64(i)))) {
					return
				}
			}
		}
	}
}
