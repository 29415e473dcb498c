package analysis

import (
	"bufio"
	"bytes"
	"context"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/leap"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

const longRule = "RRLRLLRLLLRRRRR"

var longResult = Result{Verdict: Highway, Period: 34_911_892, Onset: 37_866_039, Drift: []int64{4368, 4368}}

func TestExampleCertificates(t *testing.T) {
	long, _ := filepath.Glob("../../examples/long-highways/*.json")
	late, _ := filepath.Glob("../../examples/turmites/*.json")
	if len(long) == 0 || len(late) == 0 {
		t.Fatal("there are none")
	}
	for i, path := range append(long, late...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		c, err := ReadCertificate(bytes.NewReader(text))
		if err != nil || i < len(long) && c.Rule+".json" != filepath.Base(path) || c.Verdict != Highway {
			t.Fatalf("%s: got %+v, %v", path, c, err)
		}
		if c.Onset+c.Period < needs.Cases[int64](0, 1e8) { // the others take too long
			if err := verify(t.Context(), text); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

// inPieces analyses a world, but stops at every so many pauses, and goes on from what was stored.
func inPieces(t *testing.T, start *ant.World, steps int64, every int) (r Report, pieces int) {
	t.Helper()
	for from := (State{}); ; pieces++ {
		var stored bytes.Buffer
		ctx, cancel := context.WithCancel(t.Context())
		pauses := 0
		r, err := Analyze(ctx, start.Clone(), Options{Steps: steps, From: from, Pause: func(s State) {
			if pauses++; pauses == every {
				cancel()
				if pieces%2 == 0 { // as if it were killed
					_ = s.Encode(&stored) // a buffer takes all
				}
			}
		}})
		if cancel(); err == nil {
			return r, pieces
		}
		if stored.Len() == 0 {
			_ = r.State().Encode(&stored)
		}
		if from, err = DecodeState(bufio.NewReader(&stored), 0); err != nil {
			t.Fatal(err)
		}
	}
}

func TestStoredAnalysisGoesOnToTheSameResult(t *testing.T) {
	for _, rule := range []string{"RL", "RLR"} {
		w := anttest.Lone(t, grid.Square, rule)
		got, pieces := inPieces(t, w, 40_000, 3)
		if want := analyse(t, w, 40_000); pieces == 0 || !reflect.DeepEqual(got.Result, want.Result) ||
			!reflect.DeepEqual(got.Growth, want.Growth) {
			t.Errorf("%s: got %+v in %d pieces, want %+v", rule, got.Result, pieces, want.Result)
		}
	}
}

func TestLongHighway(t *testing.T) {
	needs.Slow(t)
	world := func(int) (*ant.World, error) { return anttest.Lone(t, grid.Square, longRule), nil }
	w, _ := world(0)
	if r, pieces := inPieces(t, w, 1e8, 70); pieces < 4 || !reflect.DeepEqual(r.Result, longResult) {
		t.Errorf("got %+v in %d pieces", r.Result, pieces)
	}
	if err := Batch(t.Context(), 1, world, 1e8, func(_ int, r Result, _ *ant.World) {
		if !reflect.DeepEqual(r, longResult) {
			t.Errorf("a batch got %+v", r)
		}
	}); err != nil {
		t.Fatal(err)
	}

	// Whole periods add the same to the place and the population, whether they are stepped or leapt.
	const periods = 1e10
	engine := leap.New(w)
	var places []grid.Point
	var populations []int64
	for _, n := range []int64{5e7, longResult.Period, periods * longResult.Period} {
		if stop, err := engine.Step(t.Context(), n); stop != ant.Done || err != nil {
			t.Fatal(stop, err)
		}
		places, populations = append(places, w.Ant(0).At), append(populations, w.Cells().Population())
	}
	if places[2].Sub(places[1]) != places[1].Sub(places[0]).Mul(periods) ||
		populations[2]-populations[1] != (populations[1]-populations[0])*periods {
		t.Errorf("got %v and %v", places, populations)
	}
}

func TestLongCycle(t *testing.T) {
	needs.Slow(t)
	// It counts in binary between two walls, and takes 4×2ⁿ-2 steps to overflow n digits.
	const digits = 24
	w := anttest.Lone(t, grid.Square, "{{{1,4,1},{0,1,0},{2,4,1}},{{0,1,1},{1,1,1},{2,4,0}}}")
	for _, y := range []int64{1, -digits} {
		if err := w.Paint(grid.Point{Y: y}, 2); err != nil {
			t.Fatal(err)
		}
	}
	want := Result{Verdict: Cycle, Period: 4<<digits - 2, Drift: []int64{0, 0}}
	if r := analyse(t, w, 1e9); !reflect.DeepEqual(r.Result, want) {
		t.Errorf("got %+v", r.Result)
	}
}
