// Package tile steps a lone ant on a flat plane a tile at a time.
//
// From when an ant enters a tile until it leaves, nothing outside matters, so such a visit
// is walked once and then looked up. A long highway repeats itself within small tiles, and
// hardly at all in large ones. So, unlike a quadtree's memo, this one stops at one size, and
// the tiles about the ant lie in a flat array.
//
// The visits number millions, and finding one by its hash misses the processor's cache. But
// what a visit leaves behind is nearly always visited next as it was last time. So each tile
// carries that guess, and the guess is right if it starts where the ant comes in.
package tile

import (
	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

const (
	leafLevel = 3
	// Large tiles take twice the steps at a time, but several times as long to learn.
	smallLevel, largeLevel = 4, 5
	largeAfter             = 1 << 33 // steps

	// across is the tiles in a row of the array. It is no power of two, so rows fall in different cache sets.
	across = 272
)

// The work of each part, in steps of the quickest kernel.
const (
	lookUpCost   = 4
	missCost     = 150
	leafStepCost = 2
	blockCost    = 1500
)

// A Memo remembers the visits of one ant. The zero value is ready for use.
type Memo struct {
	walker
	level   uint
	taken   int64 // steps since the tables were empty
	cramped bool  // the tables have nearly filled their memory
	live    int64 // bytes of the cells when last compacted
	tiles   []tile
	least   grid.Point   // of the array's first tile
	blocks  []grid.Point // that have moved from the tree to the array
	warmth  port         // keeps the loads that warm the cache from being optimised away
}

// A tile is the number of the visit that left it as it is, and a guess at the next. Both are 0
// for one that is still in the tree.
type tile struct{ last, next uint32 }

// Suits reports whether a [Memo] can step w.
func Suits(w *ant.World) bool {
	return w.Alone() && w.Lattice() != grid.Cube && w.Ant(0).Rule.States()*ant.Headings(w.Lattice()) <= mostModes
}

// A Run is what [Memo.Run] did.
type Run struct {
	Steps, Work int64
	Touched     grid.Box // the chunks on which the ant has stood
	Fits        bool     // the cells are within their memory
}

// Run takes up to that many steps, for about that much work at most. Between runs the
// world may be stepped by other means.
func (m *Memo) Run(w *ant.World, steps, work int64) (r Run) {
	cells, a := w.Cells(), w.Ant(0)
	tree, room := cells.Freeze(), cells.Limit()/2
	if m.forest != tree.Forest || m.machine != w.Machine() {
		m.reset(w, tree.Forest)
		m.taken = 0
	}
	m.level = smallLevel
	if m.taken > largeAfter && !m.cramped {
		m.level = largeLevel
	}
	m.steps, m.work = steps, work
	for m.steps > 0 && m.work > 0 {
		a = m.cross(tree, a, &r.Touched)
	}
	_, last := tree.Block(a.At)
	r.Steps, r.Work, r.Touched = steps-m.steps, work-m.work, r.Touched.Union(last)
	m.taken += r.Steps
	w.Jump(r.Steps, a)
	// Dropping old nodes empties the memo, so it waits as long as memory allows.
	if cells.Bytes()+m.bytes() > m.live+max(room, min(m.live, cells.Limit()-m.live)) {
		m.cramped = m.cramped || m.bytes() > room*3/4
		cells.Compact()
		m.live = cells.Bytes()
	}
	cells.Postpone(m.live + room)
	r.Fits = m.live <= cells.Limit()
	return r
}

// cross lays the array about the ant, and follows it to the edge, or until the steps or the work run out.
func (m *Memo) cross(tree *grid.Tree, a ant.Ant, touched *grid.Box) ant.Ant {
	if m.tiles == nil {
		m.tiles = make([]tile, across*across)
	}
	_, home := tree.Block(a.At)
	diagonal := grid.Point{X: 1, Y: 1}
	m.least = home.Min.Sub(diagonal.Mul(128 << m.level))
	inner := grid.BoxAt(m.least.Add(diagonal)).Union(grid.BoxAt(m.least.Add(diagonal.Mul(256 << m.level))))
	at := m.index(a.At)
	within := a.At.Sub(m.place(at))
	in := newPort(int(a.State)*m.headings+int(a.Heading), int(within.X), int(within.Y))
	for m.steps > 0 && m.work > 0 {
		at, in = m.recall(at, in)
		if m.tiles[at].last != 0 {
			at, in = m.learn(at, in)
			continue
		}
		node, box := tree.Block(m.place(at))
		if !box.Within(inner) {
			break
		}
		m.spread(node, m.index(box.Min), grid.BlockLevel)
		m.blocks, *touched = append(m.blocks, box.Min), touched.Union(box)
		m.work -= blockCost
	}
	tree.SetBlocks(m.blocks, func(least grid.Point) grid.Node { return m.gather(m.index(least), grid.BlockLevel) })
	m.blocks = m.blocks[:0]
	mode, x, y := in.parts()
	a.At = m.place(at).Add(grid.Point{X: int64(x), Y: int64(y)})
	a.State, a.Heading = uint8(mode/m.headings), ant.Heading(mode%m.headings)
	return a
}

func (m *Memo) top() *table { return &m.tables[m.level-leafLevel] }

func (m *Memo) index(p grid.Point) int {
	d := p.Sub(m.least)
	return int(d.Y>>m.level*across + d.X>>m.level)
}

func (m *Memo) place(index int) grid.Point {
	return m.least.Add(grid.Point{X: int64(index % across), Y: int64(index / across)}.Mul(1 << m.level))
}

// recall makes the visits that are known, until one is not, or would take too many steps.
func (m *Memo) recall(at int, in port) (int, port) {
	t := m.top()
	tiles, visits, steps, warmth := m.tiles, t.visits, m.steps, port(0)
	count := m.work/lookUpCost + 1
	left := count
	for ; left > 0; left-- {
		tile := &tiles[at]
		number := tile.next
		v := &visits[number]
		if v.in != in {
			number = t.guessAgain(tile.last, in)
			if number == 0 {
				break
			}
			v = &visits[number]
		}
		if int64(v.steps) > steps {
			break
		}
		tile.last, tile.next = number, v.again
		warmth += visits[v.again].in
		at, in, steps = at+int(v.move), v.out, steps-int64(v.steps)
	}
	m.steps, m.work, m.warmth = steps, m.work-(count-left)*lookUpCost, warmth
	return at, in
}

// learn makes a visit that recall could not.
func (m *Memo) learn(at int, in port) (int, port) {
	t, last := m.top(), m.tiles[at].last
	after, out, move := m.visit(t.visits[last].after, in, m.level)
	number := t.guessAgain(last, in)
	if move == 0 || number == 0 {
		number = t.unvisited(after)
	}
	m.tiles[at] = tile{last: number}
	return at + move, out
}

// spread lays a node's tiles in the array.
func (m *Memo) spread(n grid.Node, at int, level uint) {
	if level == m.level {
		number := m.top().unvisited(n)
		m.tiles[at] = tile{number, m.top().visits[number].again}
		return
	}
	parts := m.forest.Split(n)
	for i, part := range parts[:4] {
		m.spread(part, m.quarter(at, i, level), level-1)
	}
}

// gather takes a node's tiles out of the array.
func (m *Memo) gather(at int, level uint) grid.Node {
	if level == m.level {
		last := m.tiles[at].last
		m.tiles[at] = tile{}
		return m.top().visits[last].after
	}
	var parts grid.Parts
	for i := range 4 {
		parts[i] = m.gather(m.quarter(at, i, level), level-1)
	}
	return m.forest.Join(&parts)
}

// quarter returns where part i of a node begins in the array.
func (m *Memo) quarter(at, i int, level uint) int { return at + (i&1+i>>1*across)<<(level-1-m.level) }
