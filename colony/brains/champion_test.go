package brains_test

import (
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func championGame(t *testing.T, board uint64, rival string) *colony.Game {
	t.Helper()
	g, err := colony.NewGame(worldgen.Generate(board), compiled(t, "champion"), compiled(t, rival), colony.Seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func TestChampionSitsOnTheFoodEarly(t *testing.T) {
	g, held := championGame(t, 1, "idle"), 0
	if err := g.Play(t.Context(), 8000); err != nil {
		t.Fatal(err)
	}
	for _, a := range g.Ants {
		if a.Colour == colony.Red && g.Board.At(a.At) != colony.RedHill {
			held += int(g.Cell(a.At).Food)
		}
	}
	if home := g.Score()[colony.Red].Food; held < 300 || home > held/4 {
		t.Errorf("it sits on %d food, and has %d at home", held, home)
	}
}

func TestChampionBeatsTheForagerAndIsHardlyRobbed(t *testing.T) {
	for board := range needs.Cases[uint64](1, 3) {
		g, robbed := championGame(t, 1+board, "forager"), 0
		for g.Round < colony.Rounds {
			g.Step(func(e colony.Event) {
				if a := &g.Ants[e.Ant]; a.Colour == colony.Black && e.Succeeded && g.Brains[a.Colour][e.State].Op == colony.PickUp && g.Board.At(a.At) == colony.RedHill {
					robbed++
				}
			})
		}
		if s := g.Score(); s.Winner() != "red" || robbed > s[colony.Red].Food/10 {
			t.Errorf("world %d: %+v, and %d taken from its hill", 1+board, s, robbed)
		}
	}
}
