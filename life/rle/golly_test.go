package rle

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/pattern"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(file []byte) *pattern.Pattern {
	return must(pattern.Read(bytes.NewReader(file), "test.rle", pattern.Options{}))
}

func load(t *testing.T, file []byte) *life.World {
	t.Helper()
	p := read(file)
	rule := must(life.ParseRule(RuleOf(p)))
	s := must(Decode(p, rule, true))
	w := must(life.New(life.Setup{Rule: rule, Topology: s.Topology, Size: s.Size, Shift: s.Shift, Generation: s.Generation}))
	for r := range s.Runs {
		check(t, w.SetRun(r))
	}
	if s.Inverted {
		w.Invert()
	}
	return w
}

func save(t *testing.T, w *life.World) []byte {
	t.Helper()
	var file bytes.Buffer
	check(t, Write(&file, w, w.Bounds().Union(w.Edges())))
	return file.Bytes()
}

// shape returns a file's live cells from their corner, since bgolly writes no position.
func shape(file []byte) grid.Map {
	runs := must(Decode(read(file), life.Conway, false)).Runs
	moved, corner := grid.Map{}, grid.BoundsOf(runs).Min
	for at, state := range grid.CellsOf(runs) {
		moved[at.Sub(corner)] = state
	}
	return moved
}

func runInGolly(t *testing.T, file []byte, until int64, flags ...string) []byte {
	t.Helper()
	return runInGollyTo(t, "out.rle", file, until, flags...)
}

func runInGollyTo(t *testing.T, out string, file []byte, until int64, flags ...string) []byte {
	t.Helper()
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "in.rle"), file, 0o600))
	flags = append(flags, "-q", "-q", "-i", "1", "-m", fmt.Sprint(until), "-o", out, "in.rle")
	needs.Slow(t)
	cmd := exec.Command(needs.Program(t, "bgolly"), flags...)
	cmd.Dir = dir
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return must(os.ReadFile(filepath.Join(dir, out)))
}

func TestARunUnderB0GoesOnFromItsFile(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for i := range 48 {
		rule := life.Rule{States: 2, Neighbourhood: life.Neighbourhood(i / 3 % 3)}
		counts := uint64(2) << rule.Neighbourhood.Size()
		rule.Birth, rule.Survival = random.Uint64N(counts)|1, random.Uint64N(counts)
		s := life.Setup{Rule: rule, Topology: life.Topology(i % 3), Size: grid.Point{X: 67, Y: 10, Z: 1}}
		whole := must(life.New(s))
		check(t, whole.Soup(t.Context(), grid.Centred(s.Size), 0.4, random.Uint64()))
		check(t, whole.Step(t.Context(), random.Int64N(6)))
		half, more := save(t, whole), 1+random.Int64N(6)
		rest := load(t, half)
		check(t, whole.Step(t.Context(), more))
		check(t, rest.Step(t.Context(), more))
		want := save(t, whole)
		if !bytes.Equal(save(t, rest), want) {
			t.Errorf("%v on the %v differs from an unbroken run", rule, s.Topology)
		}
		if Caveat(s) == "" && !maps.Equal(shape(runInGolly(t, half, whole.Steps())), shape(want)) {
			t.Errorf("%v on the %v differs from Golly", rule, s.Topology)
		}
	}
}

func TestLifeHistoryLivesAsInGolly(t *testing.T) {
	needs.Slow(t)
	bin := filepath.Dir(must(filepath.EvalSymlinks(needs.Program(t, "bgolly"))))
	rules := filepath.Join(bin, "..", "share", "golly", "Rules") + "/"
	if _, err := os.Stat(rules + "LifeHistory.rule"); err != nil {
		needs.Missing(t, "Golly's rules are not installed")
	}
	random := rand.New(rand.NewPCG(7, 7))
	file := []byte("x = 20, y = 20, rule = LifeHistory\n")
	for range 20 {
		for range 20 {
			file = append(file, ".ABCDE"[random.IntN(6)])
		}
		file = append(file, "$\n"...)
	}
	file = append(file, '!')
	w := load(t, file)
	check(t, w.Step(t.Context(), 30))
	theirs := shape(runInGolly(t, file, 30, "-a", "RuleLoader", "-s", rules))
	if len(theirs) == 0 || !maps.Equal(theirs, shape(save(t, w))) {
		t.Errorf("Golly has %d cells, and we have %d", len(theirs), w.Population())
	}
}
