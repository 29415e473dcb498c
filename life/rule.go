// Package life runs automata whose cells count their live neighbours, such as
// Conway's Life, on grids.
//
// Cells are bits, 64 to a word, and a step adds whole words of neighbours at once
// with the logic of an adder. A [Board] is a bounded grid of two states. A [World]
// adds dying states and the endless plane, and is a grid.View.
package life

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// MaxStates is the most states that a Generations rule may have.
const MaxStates = 256

// A Neighbourhood says which of the eight cells around a cell are counted.
type Neighbourhood uint8

const (
	// Moore counts all eight.
	Moore Neighbourhood = iota
	// Hexagonal leaves out north-east and south-west, as grid.Hex and Golly do.
	Hexagonal
	// VonNeumann leaves out the four corners.
	VonNeumann
)

// Size returns the number of neighbours.
func (n Neighbourhood) Size() int { return 8 - 2*int(n) }

// A Rule gives a cell's next state from its count of live neighbours. State 0 is
// dead and 1 is alive. A live cell that does not survive passes through the
// states from 2 up, one a step, and can be born again only after the last.
type Rule struct {
	// Bit n is set if a cell with n live neighbours is born, or survives.
	Birth, Survival uint64
	// States is 2, or more for a Generations rule.
	States        int
	Neighbourhood Neighbourhood
	// Definition, unless it is nil, stands in place of Birth and Survival. Those then say at most
	// what the ground does: whether a cell is born among the dead, and survives among the living.
	Definition Definition
}

// Conway is the Game of Life, B3/S23.
var Conway = Rule{Birth: 1 << 3, Survival: 1<<2 | 1<<3, States: 2}

// Next returns the state that follows, under a rule without a Definition.
func (r Rule) Next(state uint8, liveNeighbours int) uint8 {
	counts := r.Survival
	if state == 0 {
		counts = r.Birth
	}
	return follows(state, counts>>liveNeighbours&1 == 1, r.States)
}

// follows returns a cell's next state, given whether its neighbours let it be born, or survive.
func follows(state uint8, lives bool, states int) uint8 {
	switch {
	case lives && state <= 1:
		return 1
	case state == 0 || int(state)+1 >= states:
		return 0
	}
	return state + 1
}

// FitsBoard reports whether a [Board] can run the rule.
func (r Rule) FitsBoard() bool {
	_, onBits := r.Definition.(arranged)
	return onBits || r.Definition == nil
}

// HasGround reports whether the rule is one of two states with B0, under which empty
// space comes alive.
func (r Rule) HasGround() bool { return r.Birth&1 == 1 && r.States == 2 }

// LiveGround reports whether the endless ground counts as alive in that generation. As
// in Golly, it does at the odd ones, or at all if a cell among live ones survives.
func (r Rule) LiveGround(generation int64) bool {
	return r.HasGround() && (generation&1 == 1 || r.Survival>>r.Neighbourhood.Size() == 1)
}

// Check says why a grid cannot run the rule, if it cannot.
func (r Rule) Check() error {
	switch size := r.Neighbourhood.Size(); {
	case r.Neighbourhood > VonNeumann:
		return errors.New("unknown neighbourhood")
	case r.States < 2 || r.States > MaxStates:
		return fmt.Errorf("use from 2 to %d states", MaxStates)
	case (r.Birth|r.Survival)>>(size+1) != 0:
		return fmt.Errorf("a cell has %d neighbours, so use counts from 0 to %[1]d", size)
	}
	return nil
}

// String spells the rule as in B3/S23, B2/S/C3 or B2/S34H.
func (r Rule) String() string {
	if r.Definition != nil {
		return r.Definition.String()
	}
	text := "B" + digits(r.Birth) + "/S" + digits(r.Survival)
	if r.States > 2 {
		text += "/C" + strconv.Itoa(r.States)
	}
	return text + r.suffix()
}

// Golly spells the rule as Golly does, which for Generations is 345/2/4.
func (r Rule) Golly() string {
	if r.States <= 2 || r.Definition != nil {
		return r.String()
	}
	return fmt.Sprintf("%s/%s/%d%s", digits(r.Survival), digits(r.Birth), r.States, r.suffix())
}

func (r Rule) suffix() string {
	return map[Neighbourhood]string{Hexagonal: "H", VonNeumann: "V"}[r.Neighbourhood]
}

func digits(counts uint64) string {
	var text strings.Builder
	for n := range 10 {
		if counts>>n&1 == 1 {
			text.WriteByte('0' + byte(n))
		}
	}
	return text.String()
}
