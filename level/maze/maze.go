// Package maze makes mazes on a grid or on any graph. Every cell of a maze can be
// reached from every other, and a seed gives the same maze for ever.
//
// Most algorithms open passages through thin walls until the cells form a tree.
// The two automata fill whole cells with rock instead.
package maze

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/formic-lab/formic/internal/words"
)

// An Algorithm is a way to make a maze.
type Algorithm string

// The algorithms. Only the first two give every tree with the same chance.
const (
	Wilson       Algorithm = "wilson"        // loop-erased random walks
	AldousBroder Algorithm = "aldous-broder" // one random walk
	Prim         Algorithm = "prim"          // the lightest edge out of the tree, under random weights
	PrimCells    Algorithm = "prim-cells"    // a random cell beside the tree, joined by a random edge
	PrimSimple   Algorithm = "prim-simple"   // a random cell of the tree, and a random new neighbour
	Backtracker  Algorithm = "backtracker"   // depth first
	Kruskal      Algorithm = "kruskal"       // edges in random order, unless they close a loop
	LifeMaze     Algorithm = "maze"          // the automaton B3/S12345, repaired
	Mazectric    Algorithm = "mazectric"     // the automaton B3/S1234, repaired
)

// Algorithms lists them all.
func Algorithms() []Algorithm {
	return []Algorithm{Wilson, AldousBroder, Prim, PrimCells, PrimSimple, Backtracker, Kruskal, LifeMaze, Mazectric}
}

func (a Algorithm) automaton() bool { return a == LifeMaze || a == Mazectric }

// Options say which maze to make.
type Options struct {
	Algorithm Algorithm // Wilson if empty
	Seed      uint64
	// Braid is the share of dead ends, from 0 to 1, to open into loops.
	Braid float64
	// Far puts the start and the exit as far apart as two searches find: in a tree,
	// at the ends of its longest way. Otherwise they are on the rim, if there is one.
	Far bool
	// Watch, if set, sees the unfinished maze after each change, with the number of
	// cells that changed. It has no effect on the result, but its error ends the work.
	Watch func(m *Maze, changed int) error
}

// Check returns the error with which [Generate] would refuse to begin.
func (o Options) Check(b *Board) error {
	switch {
	case o.Algorithm != "" && !slices.Contains(Algorithms(), o.Algorithm):
		return fmt.Errorf("no algorithm is called %q", o.Algorithm)
	case !(o.Braid >= 0 && o.Braid <= 1):
		return errors.New("the share to braid is from 0 to 1")
	case o.Algorithm.automaton() && b.width*b.height > MaxCells/4:
		return fmt.Errorf("%s takes at most %s cells: use a smaller size, or another algorithm", o.Algorithm, words.Number(MaxCells/4))
	}
	return nil
}

// A Maze is a board with passages.
type Maze struct {
	// Board is the one that was given, except for an automaton on a grid. That runs
	// on tiles, of which there is one for each cell, wall and corner inside the border.
	*Board
	// Start and Exit are cells. They differ unless there is only one, and are
	// negative while the maze grows.
	Start, Exit int
	// Busy holds, while the maze grows, the cells at which it does so.
	Busy []int32

	open []uint64 // a bit for each slot
	rock []bool   // nil unless an automaton made the maze
}

// Generate makes a maze.
func Generate(ctx context.Context, b *Board, o Options) (*Maze, error) {
	if err := errors.Join(o.Check(b), ctx.Err()); err != nil {
		return nil, err
	}
	if o.Algorithm.automaton() && b.graph == nil {
		b = b.tiles()
	}
	m := &Maze{Board: b, Start: none, Exit: none, open: make([]uint64, b.slot(len(b.inside), 0)/64+1)}
	w := &builder{Maze: m, ctx: ctx, random: newSource(o.Seed), watch: o.Watch}
	switch o.Algorithm {
	case Wilson, "":
		switch {
		case b.isTree():
			w.wilsonOnTree()
		case o.Watch != nil:
			w.wilson()
		case b.graph == nil:
			w.wilsonOnGrid()
		default:
			w.wilsonOnGraph()
		}
	case AldousBroder:
		if o.Watch == nil && b.isTree() {
			w.wilsonOnTree()
		} else {
			w.aldousBroder()
		}
	case Prim:
		w.prim()
	case PrimCells:
		w.primCells()
	case PrimSimple:
		w.primSimple()
	case Backtracker:
		w.backtracker()
	case Kruskal:
		w.kruskal()
	case LifeMaze:
		w.automaton(5)
	case Mazectric:
		w.automaton(4)
	}
	if m.Busy = nil; o.Braid > 0 && w.err == nil {
		w.braid(o.Braid)
	}
	if w.err != nil {
		return nil, w.err
	}
	m.Busy = nil
	m.placeEnds(o.Far)
	return m, nil
}

// Blocks reports whether whole cells, rather than thin walls, bar the way.
func (m *Maze) Blocks() bool { return m.rock != nil }

// Floor reports whether one can stand in cell v.
func (m *Maze) Floor(v int) bool { return m.inside[v] && (m.rock == nil || !m.rock[v]) }

// Linked reports whether a passage leads from cell v to cell u.
func (m *Maze) Linked(v, u int) bool {
	port := m.portTo(v, u)
	return port != none && m.passes(v, port)
}

// Degree returns the number of passages from cell v.
func (m *Maze) Degree(v int) (n int) {
	for port := range m.ports(v) {
		if m.passes(v, port) {
			n++
		}
	}
	return n
}

func (m *Maze) passes(v, port int) bool {
	slot := m.slot(v, port)
	return m.open[slot/64]>>(slot%64)&1 != 0
}

func (m *Maze) link(v, u int) {
	there, back := m.slot(v, m.portTo(v, u)), m.slot(u, m.portTo(u, v))
	m.open[there/64] |= 1 << (there % 64)
	m.open[back/64] |= 1 << (back % 64)
}

// A builder is a maze that is being made. Once err is set, the algorithms give up.
type builder struct {
	*Maze
	ctx    context.Context
	random source
	watch  func(*Maze, int) error
	err    error
	steps  uint
}

// going counts a step, and reports whether to take it.
func (w *builder) going() bool {
	if w.steps++; w.steps%(1<<14) == 0 && w.err == nil {
		w.err = w.ctx.Err()
	}
	return w.err == nil
}

func (w *builder) show(changed int, busy []int32) {
	if w.watch != nil && w.err == nil {
		w.Busy = busy
		w.err = w.watch(w.Maze, changed)
	}
}

// carve opens the way from v to u.
func (w *builder) carve(v, u int) {
	if w.link(v, u); w.watch != nil {
		w.show(1, []int32{int32(u)})
	}
}

// pick returns a random neighbour of v that is wanted, or none.
func (w *builder) pick(v int, wanted func(u int) bool) int {
	var room [8]int
	found := room[:0]
	for port := range w.ports(v) {
		if u := w.across(v, port); u != none && wanted(u) {
			found = append(found, u)
		}
	}
	if len(found) == 0 {
		return none
	}
	return found[w.random.below(len(found))]
}
