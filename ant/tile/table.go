package tile

import "github.com/formic-lab/formic/grid"

// A port is an ant's mode and its place in a node.
type port uint16

const (
	mostModes = 63
	// noPort marks a visit that no ant made. It stands for a node as it came from the tree.
	noPort = ^port(0)
)

func newPort(mode, x, y int) port { return port(mode<<10 | y<<5 | x) }

func (p port) parts() (mode, x, y int) { return int(p >> 10), int(p & 31), int(p >> 5 & 31) }

// A visit is an ant's way through a node. Four fit a cache line.
type visit struct {
	in, out port  // out is in the next node
	move    int16 // to the next node, in the array
	steps   uint16
	again   uint32 // the visit that last came next to the node that this one left behind
	after   grid.Node
}

// A table numbers the visits of one level in the order in which they were first made, so
// those that follow each other lie together. Visit 0 stands for none.
type table struct {
	visits []visit
	before []grid.Node // for each visit
	slots  []uint32    // open-addressed
}

func newTable() table {
	return table{[]visit{{in: noPort}}, []grid.Node{grid.Blank}, make([]uint32, 1<<10)}
}

// slot returns where the number of a visit is, or belongs.
func (t *table) slot(n grid.Node, in port) *uint32 {
	for i := (uint64(n)<<16 | uint64(in)) * 0x9E3779B97F4A7C15 >> 36; ; i++ {
		slot := &t.slots[i&uint64(len(t.slots)-1)]
		if *slot == 0 || t.before[*slot] == n && t.visits[*slot].in == in {
			return slot
		}
	}
}

// add returns the number of a new visit to n.
func (t *table) add(n grid.Node, v visit) uint32 {
	if 2*len(t.visits) > len(t.slots) {
		t.slots = make([]uint32, 2*len(t.slots))
		for i := 1; i < len(t.visits); i++ {
			*t.slot(t.before[i], t.visits[i].in) = uint32(i)
		}
	}
	number := uint32(len(t.visits))
	*t.slot(n, v.in) = number
	t.visits, t.before = append(t.visits, v), append(t.before, n)
	return number
}

// unvisited returns the number of a visit that stands for n itself.
func (t *table) unvisited(n grid.Node) uint32 {
	if number := *t.slot(n, noPort); number != 0 {
		return number
	}
	return t.add(n, visit{in: noPort, after: n})
}

// guessAgain returns the visit that comes after last and starts at in, or 0. It is the guess from now on.
func (t *table) guessAgain(last uint32, in port) uint32 {
	if last == 0 {
		return 0
	}
	v := &t.visits[last]
	v.again = *t.slot(v.after, in)
	return v.again
}
