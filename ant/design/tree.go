package design

import (
	"cmp"
	"slices"

	"github.com/formic-lab/formic/internal/splitmix"
)

// A node is a start: its parent's cells and one more. The root has no cell.
type node struct {
	parent *node
	cell   Cell
	count  int   // of cells
	from   int64 // steps until the ant has left the cell; children branch from here on

	steps  int64 // until the goal's event, or as far as the run was followed
	done   bool  // the event came
	period int64 // of the highway that it seems to build
	met    int64 // blank cells that the ant has stood on in a field
	gap    int64 // cells between the edge and an ant that has not left

	salt  uint64 // orders its branches, and breaks ties
	tried int64  // branches
	rank  int64  // the least is expanded first
}

func (n *node) cells() []Cell {
	cells := make([]Cell, n.count)
	for ; n.parent != nil; n = n.parent {
		cells[n.count-1] = n.cell
	}
	return cells
}

// A branch is a way to make a child: paint a cell that is first met after some steps.
type branch struct {
	Cell
	after int64
}

func (n *node) child(b branch) node {
	return node{parent: n, cell: b.Cell, count: n.count + 1, from: b.after + 1, salt: splitmix.Scramble(n.salt + uint64(b.after)<<8 + uint64(b.Colour))}
}

// branch returns the ith of the ways to paint one of the cells met, in the order in
// which to try them. There are that many inks for each cell.
func (n *node) branch(i int64, met []branch, inks int64, goal Goal) branch {
	ways := int64(len(met)) * inks
	if goal == Stay {
		// The latest branch is the best bet: it keeps most of the run.
		i = ways - 1 - i
	} else {
		// This prime exceeds any number of ways, so the order holds each once.
		i = (i*2_654_435_761 + int64(n.salt>>32)) % ways
	}
	b := met[i/inks]
	b.Colour = uint8(1 + i%inks)
	return b
}

// unfinished ranks a start behind all that have met the goal.
const unfinished = 1 << 50

// setRank places n in its pool. Its latest untried branch is after that many steps.
func (n *node) setRank(goal Goal, latest int64) {
	switch {
	case goal == Stay:
		// Cells not yet met are what keeps an ant from the edge, and the only places
		// for more paint, so steps for each cell met foretell more than steps alone.
		// The seed adds up to 2%, or else it would change little.
		n.rank = -latest * int64(50<<16+n.salt>>48) / (n.met + 1)
	case n.done:
		// Up to an eighth more keeps one family of equals from filling the pool.
		n.rank = n.steps * int64(8<<8+n.salt>>56)
	default:
		n.rank = unfinished + n.gap
	}
}

// A pool holds the best starts of one number of cells that are still to be expanded.
type pool []*node

func byRank(a, b *node) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.salt, b.salt)) }

// add merges nodes into p, and keeps the best of them all.
func (p *pool) add(nodes []*node, room int) {
	slices.SortStableFunc(nodes, byRank)
	old, merged := *p, make(pool, min(room, len(*p)+len(nodes)))
	for i := range merged {
		if len(nodes) == 0 || len(old) > 0 && byRank(old[0], nodes[0]) <= 0 {
			merged[i], old = old[0], old[1:]
		} else {
			merged[i], nodes = nodes[0], nodes[1:]
		}
	}
	*p = merged
}
