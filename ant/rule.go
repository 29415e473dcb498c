package ant

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/formic-lab/formic/grid"
)

// The limits of a rule.
const (
	MaxColours = 256
	MaxStates  = 256
)

// A Move is what an ant does in one state on one colour.
type Move struct {
	Colour uint8 // to paint
	Turn   Turn
	State  uint8 // to take
}

// A Rule gives a move for each state and colour. It never changes.
type Rule struct {
	lattice grid.Lattice
	table   [][]Move
	text    string
}

// A spelling is how one turn is written: as a letter, and in a table.
type spelling struct {
	turn         Turn
	letter, code string
}

// spellings lists the turns of each lattice. Where one letter starts another,
// the longer comes first.
var spellings = [...][]spelling{
	grid.Square: {
		{None, "N", "1"}, {Right, "R", "2"}, {About, "U", "4"}, {Left, "L", "8"},
		{FaceNorth, "", "'N'"}, {FaceEast, "", "'E'"}, {FaceSouth, "", "'S'"}, {FaceWest, "", "'W'"},
	},
	grid.Hex: {
		{None, "N", "1"}, {Left, "L1", "2"}, {Right, "R1", "4"}, {Left2, "L2", "8"}, {Right2, "R2", "16"}, {About, "U", "32"},
		{Left, "L", "2"}, {Right, "R", "4"},
	},
	grid.Cube: {{None, "N", "1"}, {Right, "R", "2"}, {About, "", "4"}, {Left, "L", "8"}, {Up, "U", "16"}, {Down, "D", "32"}},
}

func spell(l grid.Lattice, t Turn) (*spelling, bool) {
	for i := range spellings[l] {
		if s := &spellings[l][i]; s.turn == t {
			return s, true
		}
	}
	return &spellings[l][0], false
}

// NewRule returns the rule whose moves are table[state][colour].
func NewRule(l grid.Lattice, table [][]Move) (*Rule, error) {
	switch {
	case l > grid.Cube:
		return nil, fmt.Errorf("there is no %s", l)
	case len(table) == 0 || len(table[0]) == 0:
		return nil, errors.New("a rule needs a state and a colour")
	case len(table) > MaxStates || len(table[0]) > MaxColours:
		return nil, fmt.Errorf("a rule has at most %d states and %d colours", MaxStates, MaxColours)
	}
	r := &Rule{lattice: l}
	for state, moves := range table {
		if len(moves) != len(table[0]) {
			return nil, fmt.Errorf("state %d has %d colours but state 0 has %d: give each state a move for every colour", state, len(moves), len(table[0]))
		}
		for colour, m := range moves {
			place := func() string { return fmt.Sprintf("state %d on colour %d", state, colour) }
			if _, ok := spell(l, m.Turn); !ok {
				return nil, fmt.Errorf("%s makes a turn that the %s lattice lacks", place(), l)
			} else if int(m.Colour) >= len(moves) {
				return nil, fmt.Errorf("%s paints colour %d: use 0 to %d", place(), m.Colour, len(moves)-1)
			} else if int(m.State) >= len(table) {
				return nil, fmt.Errorf("%s goes to state %d: use 0 to %d", place(), m.State, len(table)-1)
			}
		}
		r.table = append(r.table, slices.Clone(moves))
	}
	if r.text = r.letters(); r.text == "" {
		r.text = r.Table()
	}
	return r, nil
}

// CyclicRule returns the rule of one state that makes turns[c] on colour c,
// and paints the next colour.
func CyclicRule(l grid.Lattice, turns []Turn) (*Rule, error) {
	moves := make([]Move, len(turns))
	for c, turn := range turns {
		moves[c] = Move{Colour: nextColour(c, len(turns)), Turn: turn}
	}
	return NewRule(l, [][]Move{moves})
}

// Lattice returns the lattice that r is for.
func (r *Rule) Lattice() grid.Lattice { return r.lattice }

// States returns the number of states.
func (r *Rule) States() int { return len(r.table) }

// Colours returns the number of colours.
func (r *Rule) Colours() int { return len(r.table[0]) }

// Move returns what an ant does. A colour beyond the rule's, left by another
// ant, is read modulo their number.
func (r *Rule) Move(state, colour uint8) Move {
	moves := r.table[state]
	if int(colour) < len(moves) {
		return moves[colour]
	}
	return moves[int(colour)%len(moves)]
}

// String returns r as letters if it can be, or else as a table. Equal rules
// give equal text, which [ParseRule] reads.
func (r *Rule) String() string { return r.text }

func (r *Rule) letters() string {
	text := make([]byte, 0, 64)
	for c, m := range r.table[0] {
		s, _ := spell(r.lattice, m.Turn)
		if r.States() > 1 || s.letter == "" || m.Colour != nextColour(c, r.Colours()) {
			return ""
		}
		text = append(text, s.letter...)
	}
	return string(text)
}

func nextColour(c, colours int) uint8 {
	if c+1 == colours {
		return 0
	}
	return uint8(c + 1)
}

// Table returns r as a turmite table.
func (r *Rule) Table() string {
	text := make([]byte, 0, 128)
	for _, row := range r.table {
		for c, m := range row {
			s, _ := spell(r.lattice, m.Turn)
			text = append(text, ",{"...)
			if c == 0 {
				text = append(text, '{')
			}
			text = append(strconv.AppendInt(text, int64(m.Colour), 10), ',')
			text = append(append(text, s.code...), ',')
			text = append(strconv.AppendInt(text, int64(m.State), 10), '}')
		}
		text = append(text, '}')
	}
	text[0] = '{' // in place of the first comma
	return string(append(text, '}'))
}

// undoing is the turn that undoes each turn, for an ant that has turned round.
// That swaps left and right, and leaves up and down as they are.
var undoing = [FaceNorth]Turn{None: None, Right: Left, About: About, Left: Right, Right2: Left2, Left2: Right2, Up: Up, Down: Down}

// Inverse returns the rule by which an ant that has turned round retraces its
// steps, or the reason why there is none.
func (r *Rule) Inverse() (*Rule, error) {
	table := make([][]Move, r.States())
	taken := make([]bool, r.States()*r.Colours())
	for state := range table {
		table[state] = make([]Move, r.Colours())
	}
	for state, row := range r.table {
		for colour, m := range row {
			if m.Turn >= FaceNorth {
				return nil, errors.New("the rule cannot be undone: it faces compass points, and so forgets the heading that it had")
			}
			back, seen := &table[m.State][m.Colour], &taken[int(m.State)*r.Colours()+int(m.Colour)]
			if *seen {
				return nil, fmt.Errorf("the rule cannot be undone: state %d on colour %d and state %d on colour %d both paint colour %d and go to state %d",
					back.State, back.Colour, state, colour, m.Colour, m.State)
			}
			*back, *seen = Move{uint8(colour), undoing[m.Turn], uint8(state)}, true
		}
	}
	return NewRule(r.lattice, table)
}
