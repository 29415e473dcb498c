package brains_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

const ringCells = 36

// ringHeld counts the cells beside the black hill that have a red ant.
func ringHeld(game *colony.Game) (n int) {
	for _, ant := range game.Ants {
		if ant.Dead || ant.Colour != colony.Red || game.Board.At(ant.At) == colony.BlackHill {
			continue
		}
		for d := range colony.Direction(6) {
			if game.Board.At(ant.At.Next(d)) == colony.BlackHill {
				n++
				break
			}
		}
	}
	return n
}

func TestFortyTravelAsAChain(t *testing.T) {
	const links, steps = 40, 30
	game := against(t, "siege", "siege.world")
	var red []int
	for id, ant := range game.Ants {
		if ant.Colour == colony.Red {
			red = append(red, id)
		}
	}
	// The head starts at the east end of the top row.
	head, paths := red[5], map[int][]colony.Point{}
	arrived := map[int]int{} // the round in which each ant came to the head's last cell
	eachRound(t, game, 4000, func(before *colony.Game) {
		for _, id := range red {
			if at := game.Ants[id].At; at != before.Ants[id].At {
				paths[id] = append(paths[id], at)
				if len(paths[head]) >= steps && at == paths[head][steps-1] && arrived[id] == 0 {
					arrived[id] = game.Round
				}
			}
		}
	})
	if len(paths[head]) < steps {
		t.Fatalf("the head takes only %d steps", len(paths[head]))
	}
	route := paths[head][:steps]
	var times []int
	for i, id := range red {
		from := slices.Index(paths[id], route[0])
		follows := from >= 0 && len(paths[id]) >= from+steps && slices.Equal(paths[id][from:from+steps], route)
		if follows != (i < links) {
			t.Errorf("red ant %d takes the head's first %d steps: %t", i, steps, follows)
		} else if follows {
			times = append(times, arrived[id])
		}
	}
	slices.Sort(times)
	for i := 1; i < len(times); i++ {
		if gap := times[i] - times[i-1]; gap > 150 { // about five steps
			t.Errorf("link %d passes %d rounds after the one before", i, gap)
		}
	}
	if err := game.Play(t.Context(), 20_000); err != nil {
		t.Fatal(err)
	} else if n := ringHeld(game); n != ringCells {
		t.Errorf("the chain holds %d cells round the hill", n)
	}
}

// sieges returns on how many boards siege ends the match with the whole ring.
func sieges(t *testing.T, boards []*colony.Board, seed uint32) (held int) {
	t.Helper()
	red, black := compiled(t, "siege"), colonytest.Brain(t, colonytest.Official(t, "sample.ant"))
	for i, board := range boards {
		game, err := colony.NewGame(board, red, black, seed)
		if err != nil {
			t.Fatal(err)
		} else if err := game.Play(t.Context(), colony.Rounds); err != nil {
			t.Fatal(err)
		}
		if n := ringHeld(game); n == ringCells {
			held++
		} else {
			t.Logf("board %d, seed %d: %d cells", i, seed, n)
		}
	}
	t.Logf("seed %d: the whole ring on %d of %d", seed, held, len(boards))
	return held
}

func sampleBoards(t *testing.T) (boards []*colony.Board) {
	t.Helper()
	for i := range 10 {
		boards = append(boards, colonytest.Board(t, colonytest.Official(t, fmt.Sprintf("sample%d.world", i))))
	}
	return boards
}

func TestSiegeHoldsTheRing(t *testing.T) {
	if held := sieges(t, sampleBoards(t), colony.Seed); held < 9 {
		t.Errorf("the ring is held on %d of the 10 sample worlds", held)
	}
}

var wide = flag.Bool("wide", false, "try siege on many seeds and worlds, for the manual's figures")

func TestSiegeIsNotLuck(t *testing.T) {
	needs.Slow(t)
	seeds, worlds := uint32(0), uint64(10)
	if *wide {
		seeds, worlds = 10, 100
	}
	var boards []*colony.Board
	for i := range worlds {
		boards = append(boards, worldgen.Generate(1001+i))
	}
	held, played := sieges(t, boards, colony.Seed), len(boards)
	for seed := range seeds {
		held, played = held+sieges(t, sampleBoards(t), seed+1), played+10
	}
	if held < played*8/10 {
		t.Errorf("the ring is held in %d of %d matches", held, played)
	}
}
