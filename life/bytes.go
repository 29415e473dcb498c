package life

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/formic-lab/formic/grid"
)

// A byteStore holds the cells of a [ByteRule], in a world of any shape.
//
// Each tile keeps its last two states, and a step writes over the older one. Where nothing in range
// differs from two steps ago, the answer is there already. So a tile steps only the box that is due,
// and one with none sleeps. A tile that is not there is blank.
type byteStore struct {
	rule   ByteRule
	kernel Kernel
	edges  byteEdges
	origin grid.Point // a corner of some tile
	side   int64      // of a tile: a power of two, and whole words
	reach  int64      // the rule's range
	phase  int

	tiles   map[spot]*byteTile
	most    int         // tiles that fit the memory
	sweepAt int         // tiles at which to drop the blank ones
	last    *byteTile   // the last that was found
	sorted  []*byteTile // nil if it is out of date
	awake   []*byteTile
	spare   []*byteTile
	edited  []*byteTile

	now, next []uint8 // scratch for the kernel
}

type byteTile struct {
	at      spot       // of its first cell
	cells   [2][]uint8 // at even and at odd steps
	due     area       // what the next step must work out
	changed area       // what the last step made unlike the step two before
	// An edit is not what the rule gave, so its cells are due for two steps.
	edits    area
	restless int
}

func newByteWorld(s Setup, rule ByteRule) (*World, error) {
	b := &byteStore{rule: rule, kernel: rule.NewKernel(), reach: int64(rule.Range()), tiles: map[spot]*byteTile{}}
	b.edges = newByteEdges(s)
	// Tiles grow with the range, so that their margins cost no more than their cells.
	b.side = min(max(64, int64(1)<<bits.Len64(uint64(4*b.reach))), 1024)
	if b.reach > 1 {
		// Margins are dear, so a small start should lie in the middle of one tile.
		b.side = max(b.side, 128)
		b.origin = grid.Point{X: -b.side / 2, Y: -b.side / 2}
	}
	b.most = int(min(s.Memory/b.tileBytes(), 1<<30))
	if s.Topology == Plane {
		if !keepsBlank(rule) {
			return nil, fmt.Errorf("under %v empty space comes alive: use a field or a torus", rule)
		}
		return &World{setup: s, extent: grid.Shape{}.Extent(), cells: b}, nil
	}
	b.origin = grid.Centred(s.Size).Min
	if float64((s.Size.X-1)/b.side+1)*float64((s.Size.Y-1)/b.side+1) > float64(b.most) {
		return nil, fmt.Errorf("a %d×%d %v: %w", s.Size.X, s.Size.Y, s.Topology, grid.ErrTooLarge)
	}
	if !keepsBlank(rule) {
		b.eachTile(b.edges.world, func(at spot, part area) { b.edit(b.need(at), part) })
	}
	return &World{setup: s, extent: grid.Centred(s.Size), cells: b}, nil
}

func (b *byteStore) tileBytes() int64 { return 2*b.side*b.side + 256 }

func (b *byteStore) clone() store {
	c := &byteStore{
		rule: b.rule, kernel: b.rule.NewKernel(), edges: b.edges, origin: b.origin, side: b.side, reach: b.reach,
		phase: b.phase, tiles: map[spot]*byteTile{}, most: b.most,
	}
	for at, t := range b.tiles {
		twin := c.need(at)
		copy(twin.cells[0], t.cells[0])
		copy(twin.cells[1], t.cells[1])
		c.wake(twin, t.due)
		if t.restless > 0 {
			c.edit(twin, t.edits)
		}
	}
	return c
}

// tileAt returns the place of the tile that holds a cell.
func (b *byteStore) tileAt(x, y int64) spot {
	return spot{x - (x-b.origin.X)&(b.side-1), y - (y-b.origin.Y)&(b.side-1)}
}

// eachTile cuts an area along the tiles' borders.
func (b *byteStore) eachTile(a area, visit func(at spot, part area)) {
	first := b.tileAt(a.left, a.top)
	for y := first.y; y < a.bottom; y += b.side {
		for x := first.x; x < a.right; x += b.side {
			visit(spot{x, y}, a.intersect(area{x, y, x + b.side, y + b.side}))
		}
	}
}

func (b *byteStore) find(at spot) *byteTile {
	if b.last == nil || b.last.at != at {
		b.last = b.tiles[at]
	}
	return b.last
}

func (b *byteStore) need(at spot) *byteTile {
	t := b.find(at)
	if t == nil {
		n := b.side * b.side
		cells := make([]uint8, 2*n)
		t = &byteTile{at: at, cells: [2][]uint8{cells[:n], cells[n:]}}
		b.tiles[at], b.sorted = t, nil
	}
	return t
}

// block returns a part of a tile.
func (b *byteStore) block(t *byteTile, phase int, part area) Block {
	return part.block(t.cells[phase][(part.top-t.at.y)*b.side+part.left-t.at.x:], int(b.side))
}

func (b *byteStore) wake(t *byteTile, part area) {
	if t.due.empty() && !part.empty() {
		b.awake = append(b.awake, t)
	}
	t.due = t.due.union(part)
}

// stir makes due every cell that has some of an area in range.
func (b *byteStore) stir(a area) {
	b.edges.cut(a.grown(b.reach), func(piece area, _ spot) {
		b.eachTile(piece, func(at spot, part area) { b.wake(b.need(at), part) })
	})
}

func (b *byteStore) edit(t *byteTile, part area) {
	if t.restless == 0 {
		t.edits, b.edited = area{}, append(b.edited, t)
	}
	t.edits, t.restless = t.edits.union(part), 2
}

// sweep drops the tiles that are blank and asleep.
func (b *byteStore) sweep() {
	blank := func(cells []uint8) bool { return bytes.Count(cells, []byte{0}) == len(cells) }
	maps.DeleteFunc(b.tiles, func(_ spot, t *byteTile) bool {
		return t.due.empty() && t.restless == 0 && blank(t.cells[0]) && blank(t.cells[1])
	})
	b.sweepAt, b.sorted, b.last = 2*len(b.tiles)+16, nil, nil
}

func (b *byteStore) advance(most int64) (steps, work int64, err error) {
	for _, t := range b.edited {
		b.stir(t.edits)
		if len(b.awake) > b.most {
			return 0, 0, grid.ErrTooLarge
		}
	}
	if len(b.awake) == 0 {
		b.phase ^= int(most & 1)
		return most, 1, nil
	}
	if len(b.tiles) > min(b.sweepAt, b.most) {
		b.sweep()
		if len(b.tiles) > b.most {
			return 0, 0, grid.ErrTooLarge
		}
	}
	b.edited = slices.DeleteFunc(b.edited, func(t *byteTile) bool {
		t.restless--
		return t.restless == 0
	})
	due := b.awake
	b.awake, b.spare = b.spare[:0], due
	for _, t := range due {
		// A byte costs a little more than a word of bits does.
		work += 100 + t.due.grown(b.reach).cells()*3/2
		b.step(t)
	}
	for _, t := range due {
		b.last = t
		if !t.changed.empty() {
			b.stir(t.changed)
		}
	}
	b.phase ^= 1
	return 1, work, nil
}

// step works out what is due of a tile's other phase.
func (b *byteStore) step(t *byteTile) {
	next := t.due.scratch(&b.next)
	b.kernel(next, b.gather(t, t.due.grown(b.reach)))
	t.changed = update(b.block(t, b.phase^1, t.due), next).moved(spot{t.due.left, t.due.top})
	t.due = area{}
}

// gather returns the present cells of an area, which is in or around t.
func (b *byteStore) gather(t *byteTile, a area) Block {
	if a.within(area{t.at.x, t.at.y, t.at.x + b.side, t.at.y + b.side}) && a.within(b.edges.world) {
		return b.block(t, b.phase, a)
	}
	all := a.scratch(&b.now)
	clear(all.Cells)
	b.edges.cut(a, func(piece area, shift spot) {
		b.eachTile(piece, func(at spot, part area) {
			if from := b.find(at); from != nil {
				first := int(part.top+shift.y-a.top)*all.Stride + int(part.left+shift.x-a.left)
				copyBlock(all.Cells[first:], all.Stride, b.block(from, b.phase, part))
			}
		})
	})
	return all
}

func copyBlock(to []uint8, stride int, from Block) {
	if from.Width == 1 {
		for y := range from.Height {
			to[y*stride] = from.Cells[y*from.Stride]
		}
		return
	}
	for y := range from.Height {
		copy(to[y*stride:], from.Row(y))
	}
}

// update copies next over old, and returns the area in which they differed.
func update(old, next Block) area {
	left, right, top, bottom := next.Width, 0, next.Height, 0
	for y := range next.Height {
		was, is := old.Row(y), next.Row(y)
		if bytes.Equal(was, is) {
			continue
		}
		left = alikeFromLeft(was[:left], is)
		right = len(is) - alikeFromRight(was[right:], is[right:])
		top, bottom = min(top, y), y+1
		copy(was, is)
	}
	return area{int64(left), int64(top), int64(right), int64(bottom)}
}

// alikeFromLeft counts the cells at the start of a that b has too.
func alikeFromLeft(a, b []uint8) (n int) {
	for n+8 <= len(a) && [8]uint8(a[n:]) == [8]uint8(b[n:]) {
		n += 8
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

// alikeFromRight counts the cells at the end of two rows of one length that are the same in both.
func alikeFromRight(a, b []uint8) int {
	end := len(a)
	for end >= 8 && [8]uint8(a[end-8:]) == [8]uint8(b[end-8:]) {
		end -= 8
	}
	for end > 0 && a[end-1] == b[end-1] {
		end--
	}
	return len(a) - end
}

func (b *byteStore) word(t *byteTile, x, y int64) word {
	cells := t.cells[b.phase][(y-t.at.y)*b.side+x-t.at.x:]
	return word{at: grid.Point{X: x, Y: y}, bytes: (*[64]uint8)(cells)}
}

func (b *byteStore) open(p grid.Point) (word, error) {
	at := b.tileAt(p.X, p.Y)
	if b.find(at) == nil && len(b.tiles) >= b.most {
		return word{}, grid.ErrTooLarge
	}
	t, x := b.need(at), p.X-(p.X-at.x)&63
	b.edit(t, area{x, p.Y, x + 64, p.Y + 1}.intersect(b.edges.world))
	return b.word(t, x, p.Y), nil
}

func (b *byteStore) population() int64 { return countWords(b) }

func (b *byteStore) words(box grid.Box) iter.Seq[word] {
	if b.sorted == nil {
		b.sorted = slices.SortedFunc(maps.Values(b.tiles), func(s, t *byteTile) int {
			return cmp.Or(cmp.Compare(s.at.y, t.at.y), cmp.Compare(s.at.x, t.at.x))
		})
	}
	return func(yield func(word) bool) {
		var band []*byteTile
		for rest := b.sorted; len(rest) > 0; band = band[:0] {
			top := rest[0].at.y
			for ; len(rest) > 0 && rest[0].at.y == top; rest = rest[1:] {
				if x := rest[0].at.x; x < box.Max.X && x+b.side > box.Min.X {
					band = append(band, rest[0])
				}
			}
			for y := max(top, box.Min.Y); y < min(top+b.side, box.Max.Y); y++ {
				for _, t := range band {
					for x := t.at.x; x < t.at.x+b.side; x += 64 {
						if !yield(b.word(t, x, y)) {
							return
						}
					}
				}
			}
		}
	}
}
