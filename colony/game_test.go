package colony_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func newGame(t testing.TB, board *colony.Board, red, black colony.Brain, seed uint32) *colony.Game {
	t.Helper()
	g, err := colony.NewGame(board, red, black, seed)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func randomGame(t testing.TB, seed uint64) (*colony.Game, *rand.Rand) {
	r := rand.New(rand.NewPCG(seed, 0))
	return newGame(t, colonytest.CrowdedBoard(r), colonytest.RandomBrain(r), colonytest.RandomBrain(r), uint32(seed)), r
}

func play(t testing.TB, g *colony.Game, rounds int) {
	t.Helper()
	if err := g.Play(t.Context(), rounds); err != nil {
		t.Fatal(err)
	}
}

func TestOfficialDump(t *testing.T) {
	sample := colonytest.Brain(t, colonytest.Official(t, "sample.ant"))
	g := newGame(t, colonytest.Board(t, colonytest.Official(t, "tiny.world")), sample, sample, colony.Seed)
	got, want := sha256.New(), sha256.New()
	for text := colony.AppendDumpHeader(nil, colony.Seed); g.Round <= 10_000; text = text[:0] {
		text = g.AppendDump(text)
		got.Write(text)
		g.Step(nil)
	}
	packed, err := os.ReadFile(colonytest.Official(t, "dump.all.gz"))
	if err != nil {
		t.Fatal(err)
	}
	official, err := gzip.NewReader(bytes.NewReader(packed))
	if err == nil {
		_, err = io.Copy(want, official)
	}
	if err != nil || !bytes.Equal(got.Sum(nil), want.Sum(nil)) {
		t.Errorf("the dumps differ, or %v", err)
	}
}

func TestSampleMatch(t *testing.T) {
	sample := colonytest.Brain(t, colonytest.Official(t, "sample.ant"))
	g := newGame(t, colonytest.Board(t, colonytest.Official(t, "sample0.world")), sample, sample, colony.Seed)
	if play(t, g, colony.Rounds); g.Score().Winner() != "black" || g.Score()[colony.Black].Food != 1 || g.Score()[colony.Red].Alive != 91 {
		t.Errorf("got %+v", g.Score())
	}
}

func TestPlayEqualsStep(t *testing.T) {
	kills := 0
	for seed := range needs.Cases[uint64](100, 500) {
		g, r := randomGame(t, seed)
		twin := g.Clone()
		for range 3 {
			rounds := r.IntN(500)
			play(t, g, rounds)
			for range rounds {
				twin.Step(func(e colony.Event) { kills += len(e.Killed) })
			}
			if g.Round != twin.Round || g.Random != twin.Random || !slices.Equal(g.Ants, twin.Ants) || !slices.Equal(g.Cells, twin.Cells) {
				t.Fatalf("seed %d: the games differ after round %d", seed, twin.Round)
			}
		}
	}
	if kills < needs.Cases(200, 1000) {
		t.Errorf("only %d ants died", kills)
	}
}

func TestKernelsAgree(t *testing.T) {
	for seed := range uint64(100) {
		if g, _ := randomGame(t, seed); !colony.KernelsAgree(g, 300) {
			t.Fatalf("seed %d: the kernels differ", seed)
		}
	}
}

func TestFlippingTogetherEqualsStep(t *testing.T) {
	odds := []uint32{1, 2, 2, 3, 5, 7, 100, 255, 1024, 2039, 2047}
	kills := 0
	for seed := range needs.Cases[uint64](60, 500) {
		g, r := randomGame(t, seed)
		for _, brain := range g.Brains {
			for i := range brain {
				if brain[i].Op == colony.Flip || r.IntN(3) == 0 {
					brain[i] = colony.Instruction{Op: colony.Flip, Odds: odds[r.IntN(len(odds))], Yes: brain[i].Yes}
					brain[i].No = uint16(r.IntN(len(brain)))
				}
			}
		}
		twin := g.Clone()
		for range 400 {
			twin.Step(func(e colony.Event) { kills += len(e.Killed) })
		}
		colony.PlayInSpells(g, 400, r)
		if g.Random != twin.Random || !slices.Equal(g.Ants, twin.Ants) || !slices.Equal(g.Cells, twin.Cells) {
			t.Fatalf("seed %d: the games differ", seed)
		}
	}
	if kills < 50 {
		t.Errorf("only %d ants died", kills)
	}
}

// Most ants are at a Flip here, so they flip together unless the odds are too long.
func TestCensusOfFlipsEqualsStep(t *testing.T) {
	board := &colony.Board{Width: 70, Height: 3, Terrain: slices.Repeat([]colony.Terrain{colony.RedHill}, 210)}
	copy(board.Terrain, slices.Repeat([]colony.Terrain{colony.Clear}, 30))
	for _, odds := range []int{9, 2047, 2048, 20_000} {
		text := fmt.Sprintf("Flip %d 1 2\nTurn Left 0\nFlip 9 3 0\nMove 0 1", odds)
		brain, _, _ := colony.ReadBrain(strings.NewReader(text), "a brain")
		g := newGame(t, board, brain, brain, 1)
		twin, got, want := g.Clone(), colony.NewCensus(g), colony.NewCensus(g)
		for range 500 {
			twin.Step(func(e colony.Event) { want.See(twin, e) })
		}
		if g.Count(t.Context(), 500, got) != nil || !slices.Equal(g.Ants, twin.Ants) || !reflect.DeepEqual(got, want) {
			t.Errorf("the games differ at odds of %d", odds)
		}
	}
}

func TestGamesEqualTheBaseline(t *testing.T) {
	needs.Slow(t)
	dir := t.TempDir()
	baseline := filepath.Join(dir, "baseline.exe")
	if out, err := exec.Command(needs.Program(t, "cc"), "-O1", "-o", baseline, "../bench/baselines/colony.c").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	save := func(name string, write func(io.Writer) error) string {
		var text bytes.Buffer
		if err := write(&text); err != nil || os.WriteFile(filepath.Join(dir, name), text.Bytes(), 0o600) != nil {
			t.Fatal("cannot write", name)
		}
		return filepath.Join(dir, name)
	}
	for seed := range uint64(200) {
		g, _ := randomGame(t, seed+1000)
		want, err := exec.Command(baseline, save("red", g.Brains[0].Write), save("black", g.Brains[1].Write), save("world", g.Board.Write), fmt.Sprint(seed+1000), "1500", "dump").Output()
		if play(t, g, 1500); err != nil || !bytes.Equal(g.AppendDump(nil)[1:], want) {
			t.Fatalf("seed %d: the dumps differ, or %v", seed+1000, err)
		}
	}
}

func TestPlayHeedsItsContext(t *testing.T) {
	g, _ := randomGame(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	if cancel(); g.Play(ctx, 1<<30) == nil || g.Round != 0 {
		t.Errorf("it played %d rounds", g.Round)
	}
}

func BenchmarkSampleMatch(b *testing.B) {
	red, black := os.Getenv("RED"), os.Getenv("BLACK")
	if red == "" {
		red, black = colonytest.Official(b, "sample.ant"), colonytest.Official(b, "sample.ant")
	}
	board, brains := colonytest.Board(b, colonytest.Official(b, "sample0.world")), [2]colony.Brain{colonytest.Brain(b, red), colonytest.Brain(b, black)}
	for b.Loop() {
		play(b, newGame(b, board, brains[0], brains[1], colony.Seed), colony.Rounds)
	}
}

func ExampleGame() {
	board, _ := colony.ReadBoard(strings.NewReader("4\n1\n+ . 9 -"), "a world")
	fetcher, _, _ := colony.ReadBrain(strings.NewReader(`
		Move 1 3          ; 0: walk until something is in the way
		PickUp 2 2
		Sense Here 4 0 Home
		Turn Left 0
		Drop 0`), "a brain")
	idler, _, _ := colony.ReadBrain(strings.NewReader("Drop 0"), "a brain")
	g, _ := colony.NewGame(board, fetcher, idler, colony.Seed)
	_ = g.Play(context.Background(), 1000)
	fmt.Println(g.Score().Winner(), g.Score()[colony.Red].Food)
	// Output: red 9
}
