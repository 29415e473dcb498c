package ant

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestFacts(t *testing.T) {
	table, err := os.ReadFile("testdata/facts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		s, steps := Lone(mustParse(t, grid.Square, fields[0])), int64(0)
		if n, _ := fmt.Sscanf(fields[1], "torus %dx%d", &s.Size.X, &s.Size.Y); n == 2 {
			s.Topology, s.Size.Z = Torus, 1
		}
		if _, err := fmt.Sscan(fields[2], &steps); err != nil {
			t.Fatal(err)
		}
		w := mustMake(t, s)
		mustStep(t, w, steps)
		a := w.Ant(0)
		got := fmt.Sprintf("%d %d %d %s", w.Cells().Population(), a.At.X, a.At.Y, a.Heading.Name(grid.Square))
		if got != strings.Join(fields[3:], " ") {
			t.Errorf("%s: got %s", line, got)
		}
	}
}

func TestWorldEqualsPlain(t *testing.T) {
	for seed := range needs.Cases[uint64](200, 1200) {
		w, r := randomWorld(t, seed, 300)
		plain := w.Plain()
		for range 4 {
			var stop Stop
			n := r.Int64N(1 + r.Int64N(3000))
			if r.IntN(4) == 0 {
				stop, _ = w.Observe(t.Context(), n, func(*Step) bool { return true })
			} else {
				stop = mustStep(t, w, n)
			}
			for n > 0 && plain.Round() {
				n--
			}
			if n > 0 && stop != AllLeft || w.Steps() != plain.Steps {
				t.Fatalf("seed %d: stopped at %d for reason %d, want %d: %s", seed, w.Steps(), stop, plain.Steps, describe(w))
			}
		}
		if fingerprint(w.Ants(), w.cells) != fingerprint(plain.Ants, plain.Cells) {
			t.Fatalf("seed %d: got %s, want %+v", seed, describe(w), plain.Ants)
		}
	}
}

func TestStepsAreUndoneExactly(t *testing.T) {
	tried := 0
	for seed := range needs.Cases[uint64](400, 2500) {
		w, r := randomWorld(t, seed, 200)
		if w.Reversible() != nil {
			if _, err := w.Step(t.Context(), -1); err == nil {
				t.Fatalf("seed %d: it went back all the same", seed)
			}
			continue
		}
		tried++
		// Every clock reading has one state, by whatever way it is reached.
		seen := map[int64]string{0: fingerprint(w.Ants(), w.cells)}
		for _, target := range []int64{r.Int64N(3000), 40, 0, -40, -r.Int64N(3000), -40, 0, 40, -40, 0} {
			if r.IntN(3) == 0 {
				_, _ = w.Observe(t.Context(), target-w.Steps(), func(*Step) bool { return true })
			} else {
				mustStep(t, w, target-w.Steps())
			}
			now := fingerprint(w.Ants(), w.cells)
			if before, ok := seen[w.Steps()]; ok && before != now || target == 0 && w.Steps() != 0 {
				t.Fatalf("seed %d: heading for %d reached another state: %s", seed, target, describe(w))
			}
			seen[w.Steps()] = now
		}
	}
	if tried < needs.Cases(80, 500) {
		t.Errorf("only %d worlds could be undone", tried)
	}
}

func TestZigzagKernelsAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		turns := make([]Turn, 2+r.IntN(63))
		for i := range turns {
			turns[i] = []Turn{Left, Right}[r.IntN(2)]
		}
		rule, _ := CyclicRule(grid.Square, turns)
		size := grid.Point{X: 1 + r.Int64N(20), Y: 1 + r.Int64N(20), Z: 1}
		w := mustMake(t, Setup{Topology: Field, Size: size, Ants: Lone(rule).Ants})
		if err := w.Soup(t.Context(), grid.Centred(size), 0.8, r.Uint64()); err != nil {
			t.Fatal(err)
		}
		twin, heading, steps := w.Clone(), Heading(r.IntN(4)), int64(zigzagBatch+r.IntN(100))
		at, twinAt := w.cells.Seek(grid.Point{}), twin.cells.Seek(grid.Point{})
		fast := zigzagWalk{at.Chunk, at.Index, heading, steps}
		zigzag(w.forwards[0].zigzag, &fast)
		portable := zigzagWalk{twinAt.Chunk, twinAt.Index, heading, steps - fast.steps}
		zigzagPortable(w.forwards[0].zigzag, &portable)
		if portable.steps != 0 || portable.index != fast.index || portable.heading != fast.heading || !w.SameState(twin) {
			t.Fatalf("%s: got %+v, want %+v", rule, fast, portable)
		}
	}
}

func TestWalkKernelsAgree(t *testing.T) {
	for seed := range uint64(300) {
		w, r := randomWorld(t, seed, 60)
		twin, a, steps := w.Clone(), w.Ant(0), 1+r.Int64N(200)
		m, at, twinAt := w.forwards[0], w.cells.Seek(a.At), twin.cells.Seek(a.At)
		got := fmt.Sprint(walk(m.Table, at.Chunk.Cells, at.Index, m.Row(a.State, a.Heading), steps))
		want := fmt.Sprint(walkPortable(m.Table, twinAt.Chunk.Cells, at.Index, m.Row(a.State, a.Heading), steps))
		if got != want || !w.SameState(twin) {
			t.Fatalf("seed %d: got %s, want %s", seed, got, want)
		}
	}
}

func TestStridesEqualTheTable(t *testing.T) {
	for seed := range needs.Cases[uint64](30, 400) {
		w, r := randomWorld(t, seed, 300)
		strides := w.forwards[0].stridesFor(MaxSteps)
		if strides == nil || w.AntCount() > 1 {
			continue
		}
		twin, steps := w.Clone(), stepsToAStride*int64(len(strides))+r.Int64N(20_000)
		mustStep(t, w, steps)
		for stop := Done; stop == Done && twin.Steps() < steps; {
			stop = mustStep(t, twin, min(stepsToAStride, steps-twin.Steps())) // too few for strides
		}
		if w.Steps() != twin.Steps() || !w.SameState(twin) {
			t.Fatalf("seed %d: got %s, want %s", seed, describe(w), describe(twin))
		}
	}
}

func TestLaneKernelsAgree(t *testing.T) {
	for seed := range uint64(100) {
		var fast, portable [Lanes]lane
		for i := range fast {
			w, _ := randomWorld(t, seed*Lanes+uint64(i), 300)
			a, m := w.Ant(0), w.forwards[0]
			at := w.cells.Seek(a.At)
			fast[i] = lane{m.Table, at.Chunk.Cells, at.Index, m.Row(a.State, a.Heading), nil}
			portable[i] = lane{m.Table, slices.Clone(at.Chunk.Cells), at.Index, fast[i].row, nil}
			if seed%3 == 0 {
				fast[i].trace, portable[i].trace = make([]uint32, 20), make([]uint32, 20)
			}
		}
		rounds := int64(1 + seed%20)
		if fmt.Sprint(walkLanes(&fast, rounds)) != fmt.Sprint(walkLanesPortable(&portable, rounds)) || !reflect.DeepEqual(fast, portable) {
			t.Fatalf("seed %d: the lanes differ", seed)
		}
	}
}

func TestSideBySideEqualsOneByOne(t *testing.T) {
	var worlds, twins []*World
	var steps []int64
	for seed, checked := uint64(0), 0; checked < needs.Cases(40, 200); seed++ {
		w, r := randomWorld(t, seed, 100)
		if !w.Alone() {
			continue
		}
		n, twin := 1+r.Int64N(30_000), w.Clone()
		mustStep(t, twin, n)
		worlds, twins, steps = append(worlds, w), append(twins, twin), append(steps, n)
		for len(worlds) > 1+r.IntN(Lanes-1) {
			StepSideBySide(worlds, steps)
			if i := slices.Index(steps, 0); i >= 0 {
				if worlds[i].Steps() != twins[i].Steps() || !worlds[i].SameState(twins[i]) {
					t.Fatalf("got %s, want %s", describe(worlds[i]), describe(twins[i]))
				}
				worlds, twins, steps = slices.Delete(worlds, i, i+1), slices.Delete(twins, i, i+1), slices.Delete(steps, i, i+1)
				checked++
			}
		}
	}
}

func TestHighwayTakesLittleMemory(t *testing.T) {
	s := Lone(mustParse(t, grid.Square, "RL"))
	s.Memory = 4 << 20
	w := mustMake(t, s)
	if stop := mustStep(t, w, 20_000+104*200_000); stop != Done || w.Cells().Population() != 1872+12*200_000 {
		t.Errorf("stopped for reason %d: %s", stop, describe(w))
	}
}

func TestPlaneStopsAtItsMemory(t *testing.T) {
	s := Lone(mustParse(t, grid.Square, "square"))
	s.Memory = 1 << 20
	w := mustMake(t, s)
	if stop := mustStep(t, w, 1e12); stop != OutOfMemory || w.Cells().Bytes() > 2*s.Memory {
		t.Fatalf("stopped for reason %d with %d bytes", stop, w.Cells().Bytes())
	}
	free := mustMake(t, Lone(s.Ants[0].Rule))
	if mustStep(t, free, w.Steps()); !free.SameState(w) {
		t.Error("the state at the stop is wrong")
	}
}

func TestStepHeedsItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	w := mustMake(t, Lone(mustParse(t, grid.Square, "RLR")))
	stop, err := w.Observe(ctx, 1e15, func(*Step) bool { cancel(); return true })
	if stop != Interrupted || err != nil || w.Steps() == 0 {
		t.Errorf("got reason %d and %v after %d steps", stop, err, w.Steps())
	}
}

func TestBadSetupsAreRefused(t *testing.T) {
	rl, hex := mustParse(t, grid.Square, "RL"), mustParse(t, grid.Hex, "RL")
	flat := func(side int64) grid.Point { return grid.Point{X: side, Y: side, Z: 1} }
	for want, s := range map[string]Setup{
		"1 to 1048576 ants":  {},
		"needs a rule":       {Ants: []Ant{{}}},
		"has no size":        {Ants: Lone(rl).Ants, Size: flat(3)},
		"needs a size":       {Ants: Lone(rl).Ants, Topology: Torus},
		"is flat":            {Ants: Lone(rl).Ants, Topology: Torus, Size: grid.Point{X: 2, Y: 2, Z: 2}},
		"only 2 GiB":         {Ants: Lone(rl).Ants, Topology: Torus, Size: flat(1 << 62)},
		"on the hex lattice": {Ants: []Ant{{Rule: rl}, {Rule: hex}}},
		"from -2,-2 to 1,1":  {Ants: []Ant{{Rule: rl, At: grid.Point{X: 2}}}, Topology: Field, Size: flat(4)},
		"start on one cell":  {Ants: []Ant{{Rule: rl}, {Rule: rl}}, Collide: Duel},
		"its rule lacks":     {Ants: []Ant{{Rule: rl, State: 1}}},
	} {
		if _, err := New(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	var tooLarge *MemoryError
	if _, err := New(Setup{Ants: Lone(rl).Ants, Topology: Field, Size: flat(1e6)}); !errors.As(err, &tooLarge) {
		t.Errorf("got %v", err)
	}
	for _, n := range []int64{MaxSteps + 1, -MaxSteps - 1, 1<<63 - 1, -1 << 63} {
		if _, err := mustMake(t, Lone(rl)).Step(t.Context(), n); err == nil {
			t.Errorf("%d steps were allowed", n)
		}
	}
}

func TestSpreadUsesEachCellOnce(t *testing.T) {
	r, rule := rand.New(rand.NewPCG(2, 2)), mustParse(t, grid.Cube, "RL")
	for range 2000 {
		size := grid.Point{X: 1 + r.Int64N(40), Y: 1 + r.Int64N(40), Z: 1 + r.Int64N(3)}
		ants := Spread(rule, 1+r.IntN(1+r.IntN(int(size.X*size.Y*size.Z))), size)
		if err := (Setup{Topology: Field, Size: size, Ants: ants, Collide: Block}).Check(); err != nil || ants[0] != (Ant{Rule: rule}) {
			t.Fatalf("%d ants in %v: %v", len(ants), size, err)
		}
	}
}

func TestSeedsKeepTheirMeaning(t *testing.T) {
	size := grid.Point{X: 32, Y: 32, Z: 1}
	w := mustMake(t, Setup{Topology: Torus, Size: size, Ants: Spread(mustParse(t, grid.Square, "RLR"), 6, size), Collide: Duel, Seed: 7})
	if err := w.Soup(t.Context(), grid.Centred(size), 0.25, 7); err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(w.Cells().Population())
	mustStep(t, w, 100_000)
	for _, a := range w.Ants() {
		got += fmt.Sprint(" ", a.Since)
	}
	if want := "260 0 119 19 338 394 0"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAgesFollowThePaintingTimes(t *testing.T) {
	for seed := range uint64(60) {
		w, r := randomWorld(t, seed, 50)
		ages, err := NewAges(w)
		if err != nil {
			t.Fatal(err)
		}
		painted := map[grid.Point]int64{}
		_, _ = w.Observe(t.Context(), r.Int64N(3000), func(s *Step) bool { painted[s.Cell] = s.Round; return ages.See(s) })
		want := grid.Map{}
		for p := range w.Cells().Painted() {
			want[p] = uint8(1 + painted[p]>>ages.shift)
		}
		if fingerprint(nil, want) != fingerprint(nil, ages.Cells()) || ages.Newest() > 255 {
			t.Fatalf("seed %d: the ages differ", seed)
		}
	}
}

func TestTaggedAgesEqualObserved(t *testing.T) {
	tagged := 0
	for seed := range needs.Cases[uint64](30, 600) {
		w, r := randomWorld(t, seed, 300)
		twin, owners := w.Clone(), r.IntN(2)*min(1+r.IntN(4), 255/w.colours-1)
		start := func(w *World) *Ages {
			a, _ := newAges(w, max(0, owners), func(colour uint8) uint8 { return colour })
			a.shift, a.rounds = 8, 253<<8 // as late in a run, and soon to be halved
			return a
		}
		got, want := start(w), start(twin)
		for range 3 {
			n := r.Int64N(3000) - 1000
			stop, _ := got.Step(t.Context(), w, n)
			if wanted, _ := twin.Observe(t.Context(), n, want.See); stop != wanted || w.Steps() != twin.Steps() {
				t.Fatalf("seed %d: reason %d at %d, want %d at %d", seed, stop, w.Steps(), wanted, twin.Steps())
			}
		}
		if !w.SameState(twin) || !got.stamps.Equal(want.stamps) || got.rounds != want.rounds {
			t.Fatalf("seed %d: the ages differ: %s", seed, describe(w))
		}
		tagged += min(1, len(got.tagging))
	}
	if tagged < needs.Cases(10, 200) {
		t.Errorf("only %d worlds had tags", tagged)
	}
}

func ExampleWorld() {
	rule, _ := ParseRule(grid.Square, "RL")
	w, _ := New(Lone(rule))
	_, _ = w.Step(context.Background(), 11_000)
	a := w.Ant(0)
	fmt.Println(w.Cells().Population(), a.At.X, a.At.Y, a.Heading.Name(grid.Square))
	// Output: 834 -34 14 S
}
