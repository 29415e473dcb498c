package life

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/pattern"
)

func readRLE(t *testing.T, text string) grid.Map {
	t.Helper()
	p, err := pattern.Read(strings.NewReader(text), "test.rle", pattern.Options{})
	check(t, err)
	return maps.Collect(p.Painted())
}

func TestPopulations(t *testing.T) {
	table, err := os.ReadFile("testdata/populations.tsv")
	check(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		var rule, rle, world string
		var steps, want int64
		_, err := fmt.Sscan(line, &rule, &rle, &world, &steps, &want)
		check(t, err)
		var s Setup
		s.Rule, err = ParseRule(rule)
		check(t, err)
		if _, err := fmt.Sscanf(world, "%dx%d", &s.Size.X, &s.Size.Y); err == nil {
			s.Topology = Torus
		}
		w := newWorld(t, s, readRLE(t, "x = 0, y = 0\n"+rle))
		if check(t, w.Step(t.Context(), steps)); w.Population() != want {
			t.Errorf("%s on %s has %d cells at step %d, want %d", rule, world, w.Population(), steps, want)
		}
	}
}

// shape moves cells to the origin, since bgolly writes no position.
func shape(cells grid.Map) grid.Map {
	moved, corner := grid.Map{}, cells.Bounds().Min
	for p, state := range cells {
		moved[p.Sub(corner)] = state
	}
	return moved
}

// holdToGolly runs a soup here and in bgolly, which must also spell the rule as we do.
func holdToGolly(t *testing.T, random *rand.Rand, s Setup, algorithm string) {
	t.Helper()
	bgolly, dir := needs.Program(t, "bgolly"), t.TempDir()
	rule, steps := s.Rule.Golly(), 1+random.Int64N(40)
	if s.Topology != Plane {
		rule += fmt.Sprintf(":%c%d,%d", " PT"[s.Topology], s.Size.X, s.Size.Y)
	}
	w := newWorld(t, s, nil)
	check(t, w.Soup(t.Context(), grid.Centred(s.Size), 0.4, random.Uint64()))
	var start bytes.Buffer
	check(t, pattern.WriteRLE(&start, w, grid.Centred(s.Size), rule))
	in, out := filepath.Join(dir, "in.rle"), filepath.Join(dir, "out.rle")
	check(t, os.WriteFile(in, start.Bytes(), 0o600))
	run := exec.Command(bgolly, "-a", algorithm, "-q", "-q", "-m", fmt.Sprint(steps), "-o", out, in)
	if said, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", rule, err, said)
	}
	theirs, err := os.ReadFile(out)
	check(t, err)
	if check(t, w.Step(t.Context(), steps)); !maps.Equal(shape(cellsOf(w)), shape(readRLE(t, string(theirs)))) {
		t.Errorf("%s differs from Golly after %d steps", rule, steps)
	}
	if header, _, _ := strings.Cut(string(theirs), "\n"); !strings.HasSuffix(header, rule) {
		t.Errorf("Golly spells %s otherwise: %s", rule, header)
	}
}

func TestAgreesWithGolly(t *testing.T) {
	needs.Slow(t)
	random := rand.New(rand.NewPCG(5, 5))
	for i := range 140 {
		s, algorithm := randomSetup(random), "QuickLife"
		s.Size = s.Size.Add(grid.Point{X: 3, Y: 8})
		if s.Rule.Birth &^= 1; s.Rule.States > 2 {
			algorithm = "Generations"
		} else if s.Topology == Plane {
			s.Rule.Birth |= random.Uint64N(2)
		}
		if i >= 60 {
			s.Rule = mustParse(t, randomArranged(random, s.Rule.States, s.Rule.HasGround()))
		}
		// QuickLife reads a hexagonal MAP unlike Golly's own help, and its Generations.
		if i < 60 || s.Rule.States > 2 || s.Rule.Neighbourhood != Hexagonal {
			holdToGolly(t, random, s, algorithm)
		}
	}
}

func TestLargerAgreesWithGolly(t *testing.T) {
	needs.Slow(t)
	random := rand.New(rand.NewPCG(11, 11))
	for i := range 60 {
		l := randomLarger(random, 1+random.IntN(1+i/3), 0.4)
		s := Setup{Topology: Topology(i % 3)}
		s.Size = grid.Point{X: 40 + random.Int64N(99), Y: 40 + random.Int64N(99), Z: 1}
		if s.Topology != Plane && i%5 == 0 {
			l.birth.least = 0
		}
		s.Rule = mustParse(t, l.String())
		holdToGolly(t, random, s, "Larger than Life")
	}
}
