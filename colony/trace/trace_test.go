package trace

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func randomGame(seed uint64) *colony.Game {
	r := rand.New(rand.NewPCG(seed, 0))
	return must(colony.NewGame(colonytest.CrowdedBoard(r), colonytest.RandomBrain(r), colonytest.RandomBrain(r), r.Uint32()))
}

const fetcher = `Move 1 0
PickUp 2 2

Flip 1 3 4
Move 3 3
Drop 4
`

// smallGame has a red ant that steps on food, takes some and walks into a wall.
func smallGame() (*colony.Game, *lang.Program) {
	p := must(lang.ReadAnt(strings.NewReader(fetcher), "f.ant"))
	board := must(colony.ReadBoard(strings.NewReader("4\n2\n+ 2 . #\n . . - #\n"), "w"))
	return must(colony.NewGame(board, p.Brain, p.Brain, 7)), p
}

func TestDumperWritesWhatTheGameDoes(t *testing.T) {
	for seed := range uint64(40) {
		g := randomGame(seed)
		var d Dumper
		for i := range 60 {
			if !bytes.Equal(d.Round(g), g.AppendDump(nil)) {
				t.Fatalf("seed %d differs in round %d", seed, g.Round)
			}
			_ = g.Play(t.Context(), 1+i%3*i)
		}
	}
}

func TestTimelineReachesAnyRoundWithFewCheckpoints(t *testing.T) {
	for seed := range uint64(8) {
		line, r := NewTimeline(randomGame(seed)), rand.New(rand.NewPCG(seed, 1))
		line.spacing, line.most = 4, 2+int(seed)
		for range 20 {
			round := r.IntN(400)
			if err := line.Seek(t.Context(), round); err != nil {
				t.Fatal(err)
			}
			want := randomGame(seed)
			for range r.IntN(40) {
				line.Step(nil)
				round++
			}
			_ = want.Play(t.Context(), round)
			if g := line.Game; !bytes.Equal(g.AppendDump(nil), want.AppendDump(nil)) || g.Random != want.Random {
				t.Fatalf("seed %d differs in round %d", seed, round)
			}
		}
		if n := len(line.checkpoints); n > line.most || n*line.spacing <= line.Game.Round {
			t.Errorf("there are %d checkpoints, %d rounds apart", n, line.spacing)
		}
	}
}

func TestTimelineGoesOnAfterAnInterruption(t *testing.T) {
	line := NewTimeline(randomGame(1))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := line.Seek(ctx, 1e9); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	if err := line.Seek(t.Context(), 600); err != nil || line.Game.Round != 600 {
		t.Errorf("it reached round %d: %v", line.Game.Round, err)
	}
}

func TestProfileCountsTurnsByLine(t *testing.T) {
	g, program := smallGame()
	census := colony.NewCensus(g)
	if err := g.Count(t.Context(), 40, census); err != nil {
		t.Fatal(err)
	}
	// Red moves in rounds 1 and 18, and is blocked from round 33.
	want := Profile{
		Turns: 12, Moves: 2, States: 5, Reached: 4,
		Lines: []Line{
			{File: "f.ant", Line: 5, Text: "Move 3 3", Turns: 9, Moves: 1},
			{File: "f.ant", Line: 1, Text: "Move 1 0", Turns: 1, Moves: 1},
			{File: "f.ant", Line: 2, Text: "PickUp 2 2", Turns: 1},
			{File: "f.ant", Line: 4, Text: "Flip 1 3 4", Turns: 1},
		},
		Unreached: []Line{{File: "f.ant", Line: 6, Text: "Drop 4"}},
	}
	if got := NewProfile(census.States[colony.Red], program); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := NewProfile(census.States[colony.Black], program); got.Turns != 40 || got.Moves != 0 || len(got.Unreached) != 4 {
		t.Errorf("black, which faces a wall, has %+v", got)
	}
}
