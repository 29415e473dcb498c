package rulefile

import (
	"slices"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/life"
)

// A table is a rule that lists clauses, of which the first that matches gives the next state.
type table struct {
	name    string
	states  int
	order   []grid.Point // as a diagram asks
	inputs  []grid.Point // those of them that matter
	permute bool         // whether the neighbours may match in any order
	sets    []stateSet
	clauses []clause // the last matches everything
}

// A stateSet has a bit for each state.
type stateSet [life.MaxStates / 64]uint64

func (s *stateSet) add(state uint8)      { s[state/64] |= 1 << (state % 64) }
func (s *stateSet) has(state uint8) bool { return s[state/64]>>(state%64)&1 == 1 }

// A clause is a transition with its symmetry and its bound variables spelt out.
type clause struct {
	wants wants
	next  uint16 // a state, or unchanged
}

// wants has a set for each input that is still to be asked about, and then anyState.
type wants [9]uint16

const (
	anyState  = 0 // the set of them all
	unchanged = life.MaxStates
)

func (c clause) after(centre uint8) uint8 {
	if c.next == unchanged {
		return centre
	}
	return uint8(c.next)
}

func (t *table) String() string { return t.name }
func (t *table) Range() int     { return 1 }

func (t *table) Next(at func(dx, dy int) uint8) uint8 {
	states := make([]uint8, len(t.inputs))
	for i, p := range t.inputs {
		states[i] = at(int(p.X), int(p.Y))
	}
	last := len(states) - 1
	first := slices.IndexFunc(t.clauses, func(c clause) bool {
		return t.sets[c.wants[last]].has(states[last]) && t.matches(c.wants, states[:last])
	})
	return t.clauses[first].after(states[last])
}

func (t *table) matches(w wants, neighbours []uint8) bool {
	if len(neighbours) == 0 {
		return true
	}
	for i := range t.choices(len(neighbours)) {
		if t.takes(&w, i, neighbours[0]) && t.matches(w.without(i), neighbours[1:]) {
			return true
		}
	}
	return false
}

// choices returns how many of its first sets a clause may match a cell with, when so many neighbours
// are left to ask about.
func (t *table) choices(neighbours int) int {
	if t.permute {
		return max(1, neighbours)
	}
	return 1
}

// takes reports whether a set holds a state, unless it is the same as the set before.
func (t *table) takes(w *wants, i int, state uint8) bool {
	return t.sets[w[i]].has(state) && (i == 0 || w[i] != w[i-1])
}

func (w wants) without(i int) wants {
	copy(w[i:], w[i+1:])
	w[len(w)-1] = anyState
	return w
}

func (t *table) NewKernel() life.Kernel {
	g := newGrowing(t, growingBytes)
	return newKernel(&g.diagram, t.order, g.learn)
}
