package trace

import (
	"bytes"
	"context"
	"strconv"

	"github.com/formic-lab/formic/colony"
)

// A Comparison is how far a dump agrees with a game.
type Comparison struct {
	Rounds     int         `json:"rounds"` // that agree
	First      int         `json:"first"`  // of those
	Last       int         `json:"last"`
	Skipped    int         `json:"skipped_lines"` // that were no part of a dump
	Difference *Difference `json:"difference"`
}

// A Difference is the first cell on which a dump and a game disagree.
type Difference struct {
	Round  int    `json:"round"`
	X      int    `json:"x"`
	Y      int    `json:"y"`
	Line   int    `json:"line"` // of the dump
	Theirs string `json:"theirs"`
	Ours   string `json:"ours"`
	Cells  int    `json:"cells"` // that differ in this round
	// Touch is the game's last turn on the cell, and Stray that of an ant which
	// the dump has there and the game does not. Either may be nil.
	Touch *Turn `json:"touch"`
	Stray *Turn `json:"stray,omitzero"`
}

// A Turn is one instruction that an ant ran.
type Turn struct {
	Round       int           `json:"round"`
	Ant         int           `json:"ant"`
	Colour      colony.Colour `json:"-"`
	State       int           `json:"state"`
	Instruction string        `json:"instruction"`
	Killed      []int         `json:"killed,omitzero"`
}

// Bounds say which rounds are compared.
type Bounds struct {
	Last int
	// Whole wants the dump to reach Last, and reads no further. Otherwise the dump
	// may end after any round, but not pass Last.
	Whole bool
}

// Compare holds each round of the dump against g, up to the first that differs.
// It calls advance to bring g to a later round. A dump that is malformed or cut
// short is an error.
func (d *Dump) Compare(ctx context.Context, g *colony.Game, bounds Bounds, advance func(round int) error) (c Comparison, err error) {
	defer func() { c.Skipped = d.skipped }()
	start := g.Clone()
	var ours Dumper
	for ; d.line != nil; d.skip() {
		round, err := d.heading(c)
		switch {
		case err != nil:
			return c, err
		case round > bounds.Last && bounds.Whole && c.Rounds > 0:
			return c, nil
		case round > bounds.Last:
			return c, d.fault("round %d is past the last to be played, which is %d", round, bounds.Last)
		}
		if err := ctx.Err(); err != nil {
			return c, err
		}
		if err := advance(round); err != nil {
			return c, err
		}
		if c.Difference, err = d.compareRound(g, &ours); err != nil {
			return c, err
		} else if c.Difference != nil {
			return c, c.Difference.blame(ctx, start)
		}
		if c.Rounds++; c.Rounds == 1 {
			c.First = round
		}
		if c.Last = round; bounds.Whole && round == bounds.Last {
			return c, nil
		}
	}
	if bounds.Whole {
		return c, d.cutShort("it agrees as far as it goes, but ends after round %d of %d", c.Last, bounds.Last)
	}
	return c, d.readError()
}

func (d *Dump) heading(c Comparison) (round int, err error) {
	match := roundLine().FindSubmatch(squeezed(d.line))
	if match != nil {
		round, err = strconv.Atoi(string(match[1]))
	}
	switch {
	case d.atCell() && c.Rounds > 0:
		return 0, d.fault("round %d has more cells than the board: is this the dump's world?", c.Last)
	case match == nil || err != nil:
		return 0, d.fault("a heading such as \"After round 0...\" is due, not %.40q", d.line)
	case c.Rounds > 0 && round <= c.Last:
		return 0, d.fault("round %d follows round %d: rounds must go up", round, c.Last)
	}
	return round, nil
}

func (d *Dump) compareRound(g *colony.Game, dumper *Dumper) (first *Difference, err error) {
	dumper.Round(g)
	d.next()
	for i := range g.Cells {
		d.skip()
		if ours := bytes.TrimSpace(dumper.line(i)); !bytes.Equal(d.line, ours) && !bytes.Equal(squeezed(d.line), squeezed(ours)) {
			p := g.Board.Point(i)
			place, _, _ := bytes.Cut(squeezed(ours), []byte(":"))
			inPlace := bytes.HasPrefix(squeezed(d.line), place)
			switch {
			case first != nil && !inPlace:
				return first, nil
			case first != nil:
				first.Cells++
			case d.line == nil:
				return nil, d.cutShort("it is cut short in round %d, before cell (%d, %d)", g.Round, p.X, p.Y)
			case !inPlace:
				return nil, d.fault("cell (%d, %d) of round %d is due, not %.40q: a round has every cell of the %dx%d board, row by row",
					p.X, p.Y, g.Round, d.line, g.Board.Width, g.Board.Height)
			case d.readError() != nil:
				return nil, d.readError()
			default:
				first = &Difference{Round: g.Round, X: p.X, Y: p.Y, Line: d.number, Theirs: string(d.line), Ours: string(ours), Cells: 1}
			}
		}
		d.next()
	}
	return first, nil
}

// blame plays g again from the start, so that rounds which agree need not be observed.
func (diff *Difference) blame(ctx context.Context, g *colony.Game) error {
	at, stray := colony.Point{X: diff.X, Y: diff.Y}, colony.NoAnt
	if match := antID().FindSubmatch(squeezed([]byte(diff.Theirs))); match != nil {
		stray, _ = strconv.Atoi(string(match[1]))
	}
	held := int(g.Cell(at).Ant)
	for g.Round < diff.Round && ctx.Err() == nil {
		g.Step(func(e colony.Event) {
			touched := e.Ant == held || g.Ants[e.Ant].At == at
			for _, victim := range e.Killed {
				touched = touched || victim == held
			}
			if touched {
				diff.Touch, held = newTurn(g, e), int(g.Cell(at).Ant)
			}
			if e.Ant == stray {
				diff.Stray = newTurn(g, e)
			}
		})
	}
	if stray == held || diff.Touch != nil && stray == diff.Touch.Ant && diff.Stray.Round == diff.Touch.Round {
		diff.Stray = nil
	}
	return ctx.Err()
}

func newTurn(g *colony.Game, e colony.Event) *Turn {
	colour := g.Ants[e.Ant].Colour
	return &Turn{g.Round, e.Ant, colour, int(e.State), g.Brains[colour][e.State].String(), append([]int(nil), e.Killed...)}
}
