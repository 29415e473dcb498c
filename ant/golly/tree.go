package golly

import (
	"slices"
	"strconv"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// The order in which Golly's trees ask about neighbours. It has no tree for
// hexagons, so they take all eight and ignore two.
var (
	fourNeighbours  = []grid.Point{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}}
	eightNeighbours = append([]grid.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: 1, Y: 1}}, fourNeighbours...)
)

// TreeOrder returns the 4 or 8 neighbours in the order that Golly's trees ask about them.
func TreeOrder(neighbours int) []grid.Point { return slices.Clone(eightNeighbours[8-neighbours:]) }

// A tree is Golly's fastest form of a rule: it asks for the state of each
// neighbour in turn, and last for the cell's own.
//
// All that matters about the neighbours seen so far is which ant they send in.
// So a node is a depth and an arrival, and the tree is built in time that
// follows its size, not the number of neighbourhoods.
type tree struct {
	automaton
	neighbours []grid.Point
	lines      []string // one a node, each after its children
	byLine     map[string]int
	byQuestion map[question]int
}

type question struct {
	seen int // neighbours
	arrival
}

// An arrival is the ants that step onto a cell. As in Golly's own rules, two or
// more destroy each other.
type arrival struct {
	ants    int // 0, 1, or 2 for more
	state   uint8
	heading ant.Heading
}

func newTree(a automaton) *tree {
	t := &tree{automaton: a, neighbours: fourNeighbours, byLine: map[string]int{}, byQuestion: map[question]int{}}
	if a.lattice == grid.Hex {
		t.neighbours = eightNeighbours
	}
	t.node(question{})
	return t
}

// node returns the number of the node that asks q, and adds it if it is new.
func (t *tree) node(q question) int {
	if n, ok := t.byQuestion[q]; ok {
		return n
	}
	line := strconv.AppendInt(nil, int64(len(t.neighbours)+1-q.seen), 10)
	for cell := range t.states() {
		line = strconv.AppendInt(append(line, ' '), int64(t.answer(q, uint8(cell))), 10)
	}
	n, ok := t.byLine[string(line)]
	if !ok {
		n = len(t.lines)
		t.lines, t.byLine[string(line)] = append(t.lines, string(line)), n
	}
	t.byQuestion[q] = n
	return n
}

// answer returns the next node or, once every neighbour is seen, the new state.
func (t *tree) answer(q question, cell uint8) int {
	colour, on, occupied := t.split(cell)
	if occupied {
		move := t.rule.Move(on.State, colour)
		colour, on.State, on.Heading = move.Colour, move.State, on.Heading.Turned(t.lattice, move.Turn)
	}
	if q.seen == len(t.neighbours) {
		if q.ants == 1 {
			return int(t.join(colour, q.state, q.heading))
		}
		return int(colour)
	}
	if occupied && on.Heading.Ahead(t.lattice) == t.neighbours[q.seen].Mul(-1) {
		if q.ants == 0 {
			q.arrival = arrival{1, on.State, on.Heading}
		} else {
			q.arrival = arrival{ants: 2}
		}
	}
	q.seen++
	return t.node(q)
}
