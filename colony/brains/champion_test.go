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

// thefts plays to the end, and counts the food that each colony takes from the other's hill.
func thefts(g *colony.Game) (stolen [2]int) {
	for g.Round < colony.Rounds {
		g.Step(func(e colony.Event) {
			a := &g.Ants[e.Ant]
			took := e.Succeeded && g.Brains[a.Colour][e.State].Op == colony.PickUp
			if took && g.Board.At(a.At) == a.Colour.Other().Hill() {
				stolen[a.Colour]++
			}
		})
	}
	return stolen
}

func TestChampionBeatsTheForagerAndIsHardlyRobbed(t *testing.T) {
	for board := range needs.Cases[uint64](1, 3) {
		g := championGame(t, 1+board, "forager")
		robbed := thefts(g)[colony.Black]
		if s := g.Score(); s.Winner() != "red" || robbed > s[colony.Red].Food/10 {
			t.Errorf("world %d: %+v, and %d taken from its hill", 1+board, s, robbed)
		}
	}
}

func TestChampionKillsThievesInItsStore(t *testing.T) {
	needs.Slow(t)
	g, killed := championGame(t, 1, "forager"), 0
	if err := g.Play(t.Context(), colony.Rounds); err != nil {
		t.Fatal(err)
	}
	home := g.Score()[colony.Red].Food
	for _, a := range g.Ants {
		if a.Dead && a.Colour == colony.Black && int(g.Cell(a.At).Food) > home/2 {
			killed++
		}
	}
	if killed < 3 {
		t.Errorf("%d foes died in its store", killed)
	}
}

func TestChampionRobsGuards(t *testing.T) {
	needs.Slow(t)
	if stolen := thefts(championGame(t, 1, "bananas4"))[colony.Red]; stolen < 20 {
		t.Errorf("it took %d from the guarded hill", stolen)
	}
}
