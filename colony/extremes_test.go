package colony_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

// requireStepped fails unless twin, played by the plain engine, comes to the position of g.
func requireStepped(t *testing.T, g, twin *colony.Game, seed uint64) {
	t.Helper()
	for twin.Round < g.Round {
		twin.Step(nil)
	}
	if g.Random != twin.Random || !slices.Equal(g.Ants, twin.Ants) || !slices.Equal(g.Cells, twin.Cells) {
		t.Fatalf("seed %d: the games differ after round %d", seed, g.Round)
	}
}

func mixedBoard(r *rand.Rand, width, height int, mix string) *colony.Board {
	b := &colony.Board{Width: width, Height: height}
	for range width * height {
		b.Terrain = append(b.Terrain, colony.Terrain(mix[r.IntN(len(mix))]))
	}
	return b
}

func TestPlayEqualsStepOnExtremeBoards(t *testing.T) {
	for seed := range uint64(8) {
		r := rand.New(rand.NewPCG(seed, 1))
		boards := []*colony.Board{
			mixedBoard(r, colony.MaxSide, 2, "+-......5#"),
			mixedBoard(r, 1, colony.MaxSide, "+-......5#"),
			mixedBoard(r, 2, colony.MaxSide, "+-......5#"),
			mixedBoard(r, 90, 90, "+-.#"), // more kinds of scenery than have numbers
		}
		for _, ants := range []int{0, 1, 63, 64, 65, 128} { // round the size of a squad
			b := mixedBoard(r, 14, 14, "....3")
			for _, at := range r.Perm(len(b.Terrain))[:ants] {
				b.Terrain[at] = colony.Colour(r.IntN(2)).Hill()
			}
			boards = append(boards, b)
		}
		for _, b := range boards {
			g := newGame(t, b, colonytest.RandomBrain(r), colonytest.RandomBrain(r), uint32(seed))
			twin := g.Clone()
			play(t, g, 300)
			requireStepped(t, g, twin, seed)
		}
	}
}

func TestPlayEqualsStepWithManyOdds(t *testing.T) {
	var brain colony.Brain
	const odds = 100 // more than have a bit in a draw
	for i := range uint16(odds) {
		next := (2*i + 2) % (2 * odds)
		brain = append(brain,
			colony.Instruction{Op: colony.Flip, Odds: uint32(i) + 1, Yes: 2*i + 1, No: next},
			colony.Instruction{Op: colony.Move, Yes: next, No: next})
	}
	for seed := range uint64(10) {
		g := newGame(t, colonytest.CrowdedBoard(rand.New(rand.NewPCG(seed, 2))), brain, brain, uint32(seed))
		twin := g.Clone()
		play(t, g, 1000)
		requireStepped(t, g, twin, seed)
	}
}

// An endingContext is cancelled once it has been asked so many times.
type endingContext struct {
	context.Context
	looks int
}

func (c *endingContext) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancelledPlayLeavesATruePosition(t *testing.T) {
	for seed := range uint64(60) {
		g, r := randomGame(t, seed)
		twin := g.Clone()
		if g.Play(&endingContext{t.Context(), 1 + r.IntN(4)}, 1<<30) == nil {
			t.Fatalf("seed %d: no error", seed)
		}
		requireStepped(t, g, twin, seed)
	}
}
