package grid

import (
	"encoding/binary"
	"math/bits"
)

// A Node names a square or cube of cells in a [Forest]. Its side is a power of
// two, 1<<level. Two nodes of one level are equal exactly if their cells are.
type Node uint32

// Blank is the node without a painted cell, at every level.
const Blank Node = 0

const leafBit Node = 1 << 31

// A Leaf is the cells of a smallest node in reading order: 8×8, or 4×4×4.
type Leaf [64]uint8

// Parts are the quarters or eighths of a larger node. Bit 0 of the index picks
// the far half in X, bit 1 in Y and bit 2 in Z.
type Parts [8]Node

// A tally sums up a node above the leaves.
type tally struct {
	population int64 // 0 until it is known
	colour     uint8 // of one painted cell
}

// A Forest holds each distinct node once. Nodes never change.
type Forest struct {
	solid    bool
	leaves   set[Leaf]
	branches set[Parts]
	tallies  []tally     // by branch; most are never asked for
	sums     [2][]uint64 // by branch and by leaf; 0 until known
}

func newForest(solid bool) *Forest {
	return &Forest{solid: solid, leaves: newSet(onlyBlankLeaf), branches: newSet(onlyBlankParts)}
}

func (f *Forest) clone() *Forest {
	return &Forest{solid: f.solid, leaves: f.leaves.clone(), branches: f.branches.clone()}
}

// LeafLevel returns the level of the smallest nodes.
func (f *Forest) LeafLevel() uint {
	if f.solid {
		return 2
	}
	return 3
}

// fan returns the number of parts in a node: 4, or 8 in three dimensions.
func (f *Forest) fan() int {
	if f.solid {
		return 8
	}
	return 4
}

// Bytes returns the memory that the nodes take, whether in use or not.
func (f *Forest) Bytes() int64 {
	return 64*int64(f.leaves.n) + 48*int64(f.branches.n) + f.leaves.slotBytes() + f.branches.slotBytes()
}

// Cells returns the cells of a node at the leaf level. They must not be changed.
func (f *Forest) Cells(n Node) *Leaf { return f.leaves.at(uint32(n &^ leafBit)) }

// Split returns the parts of a node above the leaf level.
func (f *Forest) Split(n Node) Parts { return *f.branches.at(uint32(n)) }

// Leaf returns the node that has these cells.
func (f *Forest) Leaf(cells *Leaf) Node {
	if *cells == (Leaf{}) {
		return Blank
	}
	return Node(f.leaves.number(cells, uint32(hashLeaf(cells)))) | leafBit
}

// Join returns the node that has these parts, which share one level.
func (f *Forest) Join(parts *Parts) Node {
	if parts[0]|parts[1]|parts[2]|parts[3]|parts[4]|parts[5]|parts[6]|parts[7] == Blank {
		return Blank
	}
	return Node(f.branches.number(parts, uint32(hashParts(parts))))
}

func (f *Forest) tally(n Node) tally {
	if n == Blank {
		return tally{}
	}
	if missing := int(n) + 1 - len(f.tallies); missing > 0 {
		f.tallies = append(f.tallies, make([]tally, missing)...)
	}
	if f.tallies[n].population > 0 {
		return f.tallies[n]
	}
	var t tally
	most, fullest := int64(0), Blank
	for _, part := range f.Split(n) {
		count := f.population(part)
		if t.population += count; count > most {
			most, fullest = count, part
		}
	}
	t.colour = f.colour(fullest)
	f.tallies[n] = t
	return t
}

func (f *Forest) population(n Node) int64 {
	if n&leafBit != 0 {
		return countPainted(f.Cells(n)[:])
	}
	return f.tally(n).population
}

// colour returns the colour of one painted cell of n.
func (f *Forest) colour(n Node) uint8 {
	if n&leafBit != 0 {
		cells := f.Cells(n)
		return cells[lastPainted(cells[:])]
	}
	return f.tally(n).colour
}

// same reports whether a has the cells of b, a node of its level in another
// forest. Pairs that have been found equal are kept in known.
func (f *Forest) same(a Node, other *Forest, b Node, known map[Node]Node) bool {
	if a == Blank || b == Blank {
		return a == b
	}
	if a&leafBit != 0 {
		return *f.Cells(a) == *other.Cells(b)
	}
	if twin, ok := known[a]; ok {
		return twin == b
	}
	theirs := other.Split(b)
	for i, part := range f.Split(a) {
		if !f.same(part, other, theirs[i], known) {
			return false
		}
	}
	known[a] = b
	return true
}

// gather returns a forest of root and the nodes below it alone.
func (f *Forest) gather(root Node) (*Forest, Node) {
	to := newForest(f.solid)
	leaves, branches := make([]Node, f.leaves.n), make([]Node, f.branches.n)
	var move func(Node) Node
	move = func(n Node) Node {
		if n&leafBit != 0 {
			if leaves[n&^leafBit] == Blank {
				leaves[n&^leafBit] = to.Leaf(f.Cells(n))
			}
			return leaves[n&^leafBit]
		}
		if n != Blank && branches[n] == Blank {
			parts := f.Split(n)
			for i, part := range parts {
				parts[i] = move(part)
			}
			branches[n] = to.Join(&parts)
		}
		return branches[n]
	}
	return to, move(root)
}

func fold(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9E3779B97F4A7C15, b^0xD6E8FEB86659FD93)
	return hi ^ lo
}

func hashLeaf(l *Leaf) uint64 {
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(l[8*i:]) }
	return fold(fold(fold(word(0), word(1)), fold(word(2), word(3))), fold(fold(word(4), word(5)), fold(word(6), word(7))))
}

func hashParts(p *Parts) uint64 {
	word := func(i int) uint64 { return uint64(p[2*i])<<32 | uint64(p[2*i+1]) }
	return fold(fold(word(0), word(1)), fold(word(2), word(3)))
}
