package cave

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/level"
	"github.com/formic-lab/formic/life"
)

// A Rule is an automaton over wall and floor. It must treat all places alike, though it
// may tell odd coordinates from even.
type Rule interface {
	// Run makes so many passes over a sealed map, and seals it after each. What lies
	// outside the map is wall.
	Run(ctx context.Context, m *level.Map, passes int) error
	// Reach is how many tiles away one pass looks.
	Reach() int
}

// MaxOpen is the highest [Counting.Open].
const MaxOpen = 8

// Counting is a Life-like rule of two states, in which wall is alive.
type Counting struct {
	Life life.Rule
	// With Pillars a tile also becomes wall if its 5×5 block holds at most Open walls,
	// which breaks up empty halls.
	Pillars bool
	Open    int
}

// FourFive makes a tile wall if its 3×3 block holds five walls or more.
var FourFive = Counting{Life: life.Rule{Birth: 0b1111 << 5, Survival: 0b11111 << 4, States: 2}}

// ParseRule reads 4-5, or any rule of two states that fits a [life.Board]. After it,
// +N asks for pillars where a 5×5 block holds at most N walls.
func ParseRule(text string) (Counting, error) {
	open, pillars := "", false
	if _, err := life.ParseRule(text); err != nil { // a MAP rule may have a + of its own
		if i := strings.LastIndex(text, "+"); i >= 0 {
			text, open, pillars = text[:i], text[i+1:], true
		}
	}
	c := Counting{Life: FourFive.Life, Pillars: pillars}
	var err error
	if text = strings.TrimSpace(text); text != "4-5" {
		if c.Life, err = life.ParseRule(text); err != nil {
			return Counting{}, err
		}
	}
	if pillars {
		if c.Open, err = strconv.Atoi(strings.TrimSpace(open)); err != nil {
			c.Open = -1
		}
	}
	if err := c.check(); err != nil {
		return c, fmt.Errorf("rule %.60q: %w", text, err)
	}
	return c, nil
}

func (c Counting) check() error {
	switch {
	case c.Life.States > 2:
		return errors.New("a cave has only wall and floor: use a rule of two states, such as B5678/S45678")
	case !c.Life.FitsBoard():
		return errors.New("a cave's rule looks at the eight tiles around: use one such as B5678/S45678")
	case c.Open < 0 || c.Open > MaxOpen:
		return fmt.Errorf("after + write a number of walls from 0 to %d, as in 4-5+2", MaxOpen)
	}
	return c.Life.Check()
}

// String spells the rule for [ParseRule].
func (c Counting) String() string {
	text := c.Life.String()
	if c.Life == FourFive.Life {
		text = "4-5"
	}
	if c.Pillars {
		text += "+" + strconv.Itoa(c.Open)
	}
	return text
}

// Reach implements [Rule].
func (c Counting) Reach() int {
	if c.Pillars {
		return 2
	}
	return 1
}

// Run implements [Rule].
func (c Counting) Run(ctx context.Context, m *level.Map, passes int) error {
	if err := c.check(); err != nil {
		return err
	}
	board := life.NewBoard(m.Width, m.Height, life.Alive)
	for ; passes > 0 && ctx.Err() == nil; passes-- {
		for y := range m.Height {
			copy(board.Row(y), m.Row(y))
		}
		board.Step(c.Life)
		if c.Pillars {
			addPillars(board, m, c.Open)
		}
		for y := range m.Height {
			copy(m.Row(y), board.Row(y))
		}
		m.Seal()
	}
	return ctx.Err()
}

// addPillars brings to life the cells whose 5×5 block in m holds at most so many walls.
// Counts are unary: bit x of more[k] says that tile x has more than k.
func addPillars(board *life.Board, m *level.Map, most int) {
	word := func(i, y int) uint64 {
		if uint(i) >= uint(m.Stride) || uint(y) >= uint(m.Height) {
			return ^uint64(0)
		} else if i == m.Stride-1 {
			return m.Row(y)[i] | ^(^uint64(0) >> (-m.Width & 63))
		}
		return m.Row(y)[i]
	}
	for y := range m.Height {
		for i, row := 0, board.Row(y); i < len(row); i++ {
			var more [MaxOpen + 1]uint64
			for j := y - 2; j <= y+2; j++ {
				before, here, after := word(i-1, j), word(i, j), word(i+1, j)
				for _, walls := range [...]uint64{here<<2 | before>>62, here<<1 | before>>63, here, here>>1 | after<<63, here>>2 | after<<62} {
					for k := most; k > 0; k-- {
						more[k] |= more[k-1] & walls
					}
					more[0] |= walls
				}
			}
			row[i] |= ^more[most]
		}
	}
}
