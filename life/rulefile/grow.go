package rulefile

import (
	"hash/maphash"
	"slices"
)

// growingBytes is the memory at which a diagram starts again.
const growingBytes = 32 << 20

// A growing is the diagram of a table, as far as cells have needed it. The whole may be too large
// for any memory, but a pattern meets little of it.
//
// A node stands for the clauses that can still match, each without the sets that it has used up.
// Paths that leave the same clauses share a node.
type growing struct {
	diagram
	table       *table
	nodes       []question
	byHash      map[uint64]uint32
	seed        maphash.Seed
	bytes, most int
	scratch     []clause
}

type question struct {
	depth   int
	clauses []clause
}

func newGrowing(t *table, most int) *growing {
	g := &growing{table: t, most: most, seed: maphash.MakeSeed()}
	g.forget()
	return g
}

// forget leaves the node of unknown links, and the root.
func (g *growing) forget() {
	g.links, g.root = make([]uint32, 2*g.table.states), uint32(g.table.states)
	g.nodes = []question{{}, {0, g.table.clauses}}
	g.byHash, g.bytes = map[uint64]uint32{}, 0
}

func (g *growing) learn(states []uint8) uint8 {
	if g.bytes > g.most {
		g.forget()
	}
	node := g.root
	for _, state := range states {
		link := node + uint32(state)
		if g.links[link] == 0 {
			answer := g.answer(g.nodes[int(node)/g.table.states], state)
			g.links[link] = answer
		}
		node = g.links[link]
	}
	return uint8(node - 1)
}

// answer returns the link that a state takes from a question.
func (g *growing) answer(q question, state uint8) uint32 {
	t := g.table
	input := slices.Index(t.inputs, t.order[q.depth])
	if input < 0 {
		return g.node(q.depth+1, q.clauses)
	}
	left, choices := g.scratch[:0], t.choices(len(t.inputs)-1-input)
	for _, c := range q.clauses {
		for i := range choices {
			if t.takes(&c.wants, i, state) {
				left = append(left, clause{c.wants.without(i), c.next})
			}
		}
	}
	g.scratch = left
	if q.depth == len(t.order)-1 {
		return uint32(left[0].after(state)) + 1
	}
	return g.node(q.depth+1, tidy(left))
}

// tidy gives lists that mean the same a good chance of being the same. It sorts neighbouring
// clauses with one result, and drops repeats and all that follow a clause that must match.
func tidy(clauses []clause) []clause {
	for from, to := 0, 0; from < len(clauses); from = to {
		for to < len(clauses) && clauses[to].next == clauses[from].next {
			to++
		}
		slices.SortFunc(clauses[from:to], func(a, b clause) int { return slices.Compare(a.wants[:], b.wants[:]) })
		if clauses[from].wants == (wants{}) {
			clauses = clauses[:from+1]
		}
	}
	return slices.Compact(clauses)
}

// node returns the node that stands for some clauses, and adds it if it is new.
func (g *growing) node(depth int, clauses []clause) uint32 {
	const clauseBytes, nodeBytes = 20, 80
	hash, states := uint64(depth), g.table.states
	for _, c := range clauses {
		hash = 31*hash + maphash.Comparable(g.seed, c)
	}
	node := g.byHash[hash]
	if q := g.nodes[int(node)/states]; q.depth == depth && slices.Equal(q.clauses, clauses) {
		return node
	}
	node = uint32(len(g.links))
	g.links = append(g.links, make([]uint32, states)...)
	g.nodes = append(g.nodes, question{depth, slices.Clone(clauses)})
	g.byHash[hash] = node
	g.bytes += nodeBytes + 4*states + clauseBytes*len(clauses)
	return node
}
