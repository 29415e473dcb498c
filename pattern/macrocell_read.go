package pattern

import (
	"math"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// MaxListedCells is the most painted cells of a macrocell file, unless [Options.Trees] is set.
const MaxListedCells = 1 << 22

const (
	macrocellMagic = "[M2]"
	leafLevel      = 3
	maxLevel       = 62 // whose root spans every coordinate
)

// macrocellCorner returns the least cell of a root, whose south-east quarter starts at 0,1.
func macrocellCorner(level uint) grid.Point {
	half := int64(1) << (level - 1)
	return grid.Point{X: -half, Y: 1 - half}
}

// A square is a node of the file. Below the tree's leaves, it is the top left corner of one.
type square struct {
	population int64
	node       grid.Node
	level      uint8
	used       bool // by a later one
}

// A macrocellReader follows a file in which each line is a square: cells, or four earlier squares.
type macrocellReader struct {
	forest  *grid.Forest
	squares []square // by number; 0 is blank at every level
	pattern Pattern
}

func readMacrocell(text string, opts Options) (*Pattern, error) {
	r := macrocellReader{forest: grid.BlankTree(grid.Point{}, leafLevel).Forest, squares: []square{{}}}
	var last span
	for line := range wholeFile(text).lines() {
		var err error
		switch {
		case hasPrefixFold(line.text, macrocellMagic) && last.text == "":
		case line.text[0] == '#':
			err = r.readComment(line)
		case isDigit(line.text[0]):
			err = r.readQuarters(line)
		default:
			err = r.readLeaf(line)
		}
		if err != nil {
			return nil, err
		}
		last = line
	}
	// The format has no mark for its end, but a file that lacks its last lines has squares left over.
	for i := len(r.squares) - 2; i > 0; i-- {
		if !r.squares[i].used {
			return nil, last.fault("node %d is no part of this last one, so the file is cut short; "+
				"fetch or save it again", i)
		}
	}
	p := &r.pattern
	p.Format, p.Placed = Macrocell, true
	p.Tree = r.tree()
	p.Box, p.Population = p.Tree.Bounds(), r.squares[len(r.squares)-1].population
	if most := min(opts.maxCells(), MaxListedCells); p.Population > most && !opts.Trees {
		return nil, fault("the pattern has more than the limit of %s painted cells; "+
			"use a smaller one, or make it the whole start of Life on the grid", words.Number(most))
	}
	return p, nil
}

func (r *macrocellReader) tree() *grid.Tree {
	root := r.squares[len(r.squares)-1]
	level := max(1, uint(root.level))
	t := grid.BlankTree(macrocellCorner(level), max(level, leafLevel))
	t.Forest, t.Root = r.forest, root.node
	return t
}

func (r *macrocellReader) readComment(line span) error {
	switch tag, value := line.tag(); tag {
	case "#R":
		r.pattern.Rule = strings.Clone(value.text)
	case "#G":
		r.pattern.Generation = strings.Clone(strings.ReplaceAll(value.text, ",", ""))
		if !isWhole(r.pattern.Generation) {
			return value.fault("%s is not a generation; write a whole number, as in #G 100", value.quoted())
		}
	case "#FRAMES":
		return line.fault("this is a timeline of many patterns; delete the timeline in Golly, and save one")
	}
	return nil
}

// readLeaf takes 8×8 cells of two states.
func (r *macrocellReader) readLeaf(line span) error {
	var cells grid.Leaf
	var population int64
	x, y := 0, 0
	for i := range len(line.text) {
		switch c := line.text[i]; {
		case c == '$':
			x, y = 0, y+1
		case c != '.' && c != '*':
			return line.from(i).fault(`%s does not belong in a leaf; use ".", "*" and "$"`, line.from(i).first().quoted())
		case x >= 8 || y >= 8:
			return line.from(i).fault("this cell is outside its leaf; keep to 8 rows of 8")
		case c == '*':
			cells[8*y+x] = 1
			population++
			fallthrough
		default:
			x++
		}
	}
	if x > 0 && len(line.before)+len(line.text) == len(line.file) {
		return line.fault(`the leaf has no "$" at its end, so the file is cut short; fetch or save it again`)
	}
	r.pattern.MaxColour = max(r.pattern.MaxColour, uint8(min(population, 1)))
	r.squares = append(r.squares, square{population: population, node: r.forest.Leaf(&cells), level: leafLevel})
	return nil
}

// readQuarters takes a level and four squares, or at level 1 four states.
func (r *macrocellReader) readQuarters(line span) error {
	var numbers [5]uint64
	count := 0
	for word := range line.words() {
		n, err := strconv.ParseUint(word.text, 10, 63)
		if err != nil || count == len(numbers) {
			return word.fault("%s does not belong in a node; write five whole numbers", word.quoted())
		}
		numbers[count] = n
		count++
	}
	switch level := numbers[0]; {
	case count < len(numbers):
		return line.fault("the node has %d of its 5 numbers, so the file may be cut short; fetch or save it again", count)
	case level < 1 || level > maxLevel:
		return line.fault("a node of level %d cannot be held; use 1 to %d, which is 2^%[2]d cells across", level, maxLevel)
	case level == 1:
		return r.addStates(line, numbers[1:])
	}
	return r.addJoined(line, uint8(numbers[0]), numbers[1:])
}

func (r *macrocellReader) addStates(line span, states []uint64) error {
	var cells grid.Leaf
	s := square{level: 1}
	for i, state := range states {
		if state >= maxColours {
			return line.fault("the node has state %d; use 0 to %d", state, maxColours-1)
		}
		cells[i>>1*8+i&1] = uint8(state)
		s.population += int64(min(state, 1))
		r.pattern.MaxColour = max(r.pattern.MaxColour, uint8(state))
	}
	s.node = r.forest.Leaf(&cells)
	r.squares = append(r.squares, s)
	return nil
}

func (r *macrocellReader) addJoined(line span, level uint8, numbers []uint64) error {
	var parts grid.Parts
	s := square{level: level}
	for i, number := range numbers {
		if number >= uint64(len(r.squares)) {
			return line.fault("node %d points forwards, to node %d; a node may hold only those above it",
				len(r.squares), number)
		}
		part := &r.squares[number]
		if number != 0 && part.level != level-1 {
			return line.fault("this node of level %d holds node %d, of level %d; its parts must be of level %d",
				level, number, part.level, level-1)
		}
		s.population += min(part.population, math.MaxInt64-s.population)
		parts[i], part.used = part.node, true
	}
	if level > leafLevel {
		s.node = r.forest.Join(&parts)
	} else {
		s.node = r.joinCorners(parts[:4], 1<<(level-1))
	}
	r.squares = append(r.squares, s)
	return nil
}

// joinCorners returns a leaf made of the top left corners, of that side, of four others.
func (r *macrocellReader) joinCorners(parts []grid.Node, side int) grid.Node {
	var cells grid.Leaf
	for i, part := range parts {
		for y := range side {
			copy(cells[(i>>1*side+y)*8+i&1*side:], r.forest.Cells(part)[8*y:][:side])
		}
	}
	return r.forest.Leaf(&cells)
}
