package leap

import (
	"math/bits"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// The quadtree memo rests on two ideas. Equal blocks of cells are one node, so a block's
// whole contents are named by a number. And from when an ant enters a block until
// it leaves, nothing outside matters: the node, the place and the mode decide the
// node, the place and the mode afterwards. A visit to a large block is a series of
// visits to its quarters, so whatever repeats, at any size, is walked only once.

// The work of each part of a visit, in steps of the quickest kernel.
const (
	lookUpCost   = 12
	missCost     = 170
	leafStepCost = 3
	refreezeCost = 1 << 14 // a full chunk, with its later thawing
)

const (
	fewVisits  = 1 << 12
	visitBytes = 64
)

// A visit is an ant in a node, which it has just entered or left.
type visit struct {
	node grid.Node
	row  uint32
	x, y int64 // from the node's least cell
}

// An entry is one cache line.
type entry struct {
	in, out visit
	steps   int64
	level   uint // 0 while empty
}

// A quadtree is the memo for regular growth.
type quadtree struct {
	nextCostlyTrial int64 // in work

	forest  *grid.Forest // that the entries speak of
	entries []entry      // each has one slot, and takes it from any other
	stores  int
	most    int   // entries
	live    int64 // bytes of the forest when last compacted

	table []ant.Entry
	ahead [6]grid.Point
	steps int64 // that may still be taken
	work  int64 // that may still be done
}

// A trial needs all cells frozen, which for a pattern that fills its area costs more
// than the trial itself, so such a one is seldom tried.
func (m *quadtree) suits(w *ant.World, work int64) bool {
	costly := int64(w.Cells().Thawed())*refreezeCost > work/trialShare
	if costly && work < m.nextCostlyTrial || w.Lattice() == grid.Cube {
		return false
	}
	if costly {
		m.nextCostlyTrial = 256 * work
	}
	return true
}

func (m *quadtree) run(w *ant.World, steps, work int64) (taken, worked int64, fits bool) {
	cells, a, machine := w.Cells(), w.Ant(0), w.Machine()
	tree := cells.Freeze()
	m.prepare(w, tree)
	m.steps, m.work = steps, work
	for row := machine.Row(a.State, a.Heading); m.steps > 0 && m.work > 0; {
		tree.Cover(a.At)
		out := m.walk(visit{tree.Root, row, a.At.X - tree.Min.X, a.At.Y - tree.Min.Y}, tree.Level)
		tree.Root, row, a.At = out.node, out.row, tree.Min.Add(grid.Point{X: out.x, Y: out.y})
		a.State, a.Heading = machine.Mode(row)
	}
	w.Jump(steps-m.steps, a)
	// Dropping old nodes empties the memo, so it waits as long as memory allows.
	if limit := cells.Limit(); cells.Bytes() > max(limit/4, m.live+min(m.live, max(limit-m.live, m.live/4))) {
		cells.Compact()
		m.live = cells.Bytes()
		if m.live > limit {
			return steps - m.steps, work - m.work, false
		}
	}
	return steps - m.steps, work - m.work, true
}

func (m *quadtree) prepare(w *ant.World, tree *grid.Tree) {
	m.table, m.most = w.Machine().Table, int(min(w.Cells().Limit()/4, 256<<20)/visitBytes)
	for h := range ant.Headings(w.Lattice()) {
		m.ahead[h] = ant.Heading(h).Ahead(w.Lattice())
	}
	if m.entries == nil {
		m.entries = make([]entry, fewVisits)
	} else if m.forest != tree.Forest {
		clear(m.entries)
		m.stores = 0
	}
	m.forest = tree.Forest
}

func (m *quadtree) slot(v visit, level uint) *entry {
	what := uint64(v.node)<<32 ^ uint64(v.row)<<6 ^ uint64(level) ^ 0x9E3779B97F4A7C15
	where := uint64(v.x)*0xA0761D6478BD642F + uint64(v.y)*0xE7037ED1A0B428DB ^ 0xD6E8FEB86659FD93
	hi, lo := bits.Mul64(what, where)
	return &m.entries[(hi^lo)&uint64(len(m.entries)-1)]
}

// walk follows an ant until it leaves the node, or the steps or the work run out.
func (m *quadtree) walk(in visit, level uint) visit {
	m.work -= lookUpCost
	if e := m.slot(in, level); e.in == in && e.level == level && e.steps <= m.steps {
		m.steps -= e.steps
		return e.out
	}
	m.work -= missCost
	before, out := m.steps, visit{}
	if level == m.forest.LeafLevel() {
		out = m.walkLeaf(in)
	} else {
		out = m.walkParts(in, level)
	}
	if uint64(out.x|out.y)>>level != 0 {
		m.store(entry{in, out, before - m.steps, level})
	}
	return out
}

func (m *quadtree) walkParts(v visit, level uint) visit {
	parts, half := m.forest.Split(v.node), int64(1)<<(level-1)
	for uint64(v.x|v.y)>>level == 0 && m.steps > 0 && m.work > 0 {
		left, top := v.x&half, v.y&half
		part := &parts[(left>>(level-1)|top>>(level-2))&3]
		out := m.walk(visit{*part, v.row, v.x - left, v.y - top}, level-1)
		*part, v.row, v.x, v.y = out.node, out.row, out.x+left, out.y+top
	}
	v.node = m.forest.Join(&parts)
	return v
}

func (m *quadtree) walkLeaf(v visit) visit {
	cells, most, n := *m.forest.Cells(v.node), min(m.steps, max(m.work, 64)), int64(0)
	for ; uint64(v.x|v.y) < 8 && n < most; n++ {
		cell := &cells[(v.y<<3|v.x)&63]
		e := m.table[v.row+uint32(*cell)]
		d := &m.ahead[e.Heading]
		*cell, v.row, v.x, v.y = e.Colour, e.Row, v.x+d.X, v.y+d.Y
	}
	m.steps, m.work, v.node = m.steps-n, m.work-n*leafStepCost, m.forest.Leaf(&cells)
	return v
}

func (m *quadtree) store(e entry) {
	if m.stores++; m.stores > len(m.entries)/2 && 2*len(m.entries) <= m.most {
		old := m.entries
		m.entries = make([]entry, 2*len(old))
		preferHugePages(m.entries)
		for _, e := range old {
			if e.level != 0 {
				*m.slot(e.in, e.level) = e
			}
		}
	}
	*m.slot(e.in, e.level) = e
}
