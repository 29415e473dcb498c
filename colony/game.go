package colony

import (
	"fmt"
	"slices"
)

// NoAnt is the [Cell.Ant] of an empty cell.
const NoAnt = -1

// A Cell is the part of a cell that changes.
type Cell struct {
	Food  int32
	Ant   int32    // its id, or NoAnt
	Marks [2]uint8 // for each colour, a bit for each marker
}

// An Ant is one ant. Of a dead one, only the colour and the place mean anything.
type Ant struct {
	At        Point
	Colour    Colour
	Direction Direction
	State     uint16
	Resting   uint8
	HasFood   bool
	Dead      bool
}

// A Game is a position. Its fields may be read, and changed between rounds if they
// are kept consistent; the board and the brains must not change.
type Game struct {
	Board  *Board
	Brains [2]Brain
	Round  int    // the rounds played
	Cells  []Cell // by [Board.Index]
	Ants   []Ant  // by id
	Random uint32 // the generator, from which the next draw is one step on

	program *program // made when first needed, and shared with clones
}

const randomFactor = 22695477

// NewGame returns the position before the first round.
func NewGame(board *Board, red, black Brain, seed uint32) (*Game, error) {
	g := &Game{Board: board, Brains: [2]Brain{red, black}, Random: seed}
	if err := board.Check(); err != nil {
		return nil, err
	}
	for colour, brain := range g.Brains {
		if err := brain.Check(); err != nil {
			return nil, fmt.Errorf("%s: %w", Colour(colour), err)
		}
	}
	g.Cells = make([]Cell, len(board.Terrain))
	for i, t := range board.Terrain {
		g.Cells[i] = Cell{Food: int32(t.Food()), Ant: NoAnt}
		if colour := slices.Index([]Terrain{RedHill, BlackHill}, t); colour >= 0 {
			g.Cells[i].Ant = int32(len(g.Ants))
			g.Ants = append(g.Ants, Ant{At: board.Point(i), Colour: Colour(colour)})
		}
	}
	for range 3 {
		g.draw()
	}
	return g, nil
}

func (g *Game) draw() uint32 {
	g.Random = g.Random*randomFactor + 1
	return g.Random >> 16 & 16383
}

// Clone returns a copy of g that is played apart from it.
func (g *Game) Clone() *Game {
	clone := *g
	clone.Cells, clone.Ants = slices.Clone(g.Cells), slices.Clone(g.Ants)
	return &clone
}

// Cell returns the cell at p, which is on the board.
func (g *Game) Cell(p Point) *Cell { return &g.Cells[g.Board.Index(p)] }

// AntAt returns the ant at p, or nil.
func (g *Game) AntAt(p Point) *Ant {
	if !g.Board.Has(p) || g.Cell(p).Ant == NoAnt {
		return nil
	}
	return &g.Ants[g.Cell(p).Ant]
}

// A Tally is how one colony stands.
type Tally struct {
	Food     int `json:"food"` // on its hill: the score
	Alive    int `json:"alive"`
	Kills    int `json:"kills"`    // of the other colony's ants
	Carrying int `json:"carrying"` // food, which counts for nobody
}

// A Score is how both colonies stand, by colour.
type Score [2]Tally

// Score returns how the colonies stand now.
func (g *Game) Score() (s Score) {
	for i, t := range g.Board.Terrain {
		switch t {
		case RedHill:
			s[Red].Food += int(g.Cells[i].Food)
		case BlackHill:
			s[Black].Food += int(g.Cells[i].Food)
		}
	}
	for _, a := range g.Ants {
		if a.Dead {
			s[a.Colour.Other()].Kills++
			continue
		}
		if s[a.Colour].Alive++; a.HasFood {
			s[a.Colour].Carrying++
		}
	}
	return s
}

// Points returns what a colour gets in a tournament: 2 for a win and 1 for a draw.
func (s Score) Points(c Colour) int {
	switch lead := s[c].Food - s[c.Other()].Food; {
	case lead > 0:
		return 2
	case lead < 0:
		return 0
	}
	return 1
}

// Winner returns "red", "black" or "draw".
func (s Score) Winner() string { return [...]string{"black", "draw", "red"}[s.Points(Red)] }
