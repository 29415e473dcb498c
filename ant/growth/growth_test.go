package growth

import (
	"context"
	"go/constant"
	"go/token"
	"go/types"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// name watches the opening of a run, and names the whole.
func name(t *testing.T, w *ant.World, steps int64) (Kind, *Law) {
	watch := NewWatch(w)
	watch.Until(t.Context(), min(steps, 20_000))
	if _, err := w.Step(t.Context(), steps); err != nil {
		t.Fatal(err)
	}
	return watch.Name(t.Context(), w)
}

// plainWatch is the definition of what a watch notes.
func plainWatch(w *ant.World, steps int64) (marks [sides][]mark, returns int64) {
	p, home := w.Plain(), w.Ant(0)
	box, population := w.Cells().Bounds().Union(grid.BoxAt(home.At)), w.Cells().Population()
	for range steps {
		from := p.Ants[0].At
		population -= int64(min(p.Cells[from], 1))
		p.Round()
		population += int64(min(p.Cells[from], 1))
		a := p.Ants[0]
		if a.At == home.At && a.Heading == home.Heading && a.State == home.State {
			returns++
		}
		grown := box.Union(grid.BoxAt(a.At))
		for side := range sides {
			if boxReach(grown, side) > boxReach(box, side) {
				marks[side] = append(marks[side], mark{p.Steps, population, a.At})
			}
		}
		box = grown
	}
	return marks, returns
}

func TestWatchEqualsPlain(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range needs.Cases(30, 600) {
		w, steps := anttest.RandomLone(t, r), r.Int64N(4000)
		watch := NewWatch(w)
		watch.Until(t.Context(), steps/3)
		watch.Until(t.Context(), steps)
		marks, returns := plainWatch(w, steps)
		_, _ = w.Step(t.Context(), steps)
		if !slices.EqualFunc(watch.marks[:], marks[:], slices.Equal) || watch.Returns != returns || !w.SameState(watch.World()) {
			t.Fatalf("%s differs after %d steps", w.Ant(0).Rule, steps)
		}
	}
}

// The kinds are model-labelled, from pictures.
func TestKinds(t *testing.T) {
	table, err := os.ReadFile("testdata/kinds.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for i, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		if i%needs.Cases(3, 1) > 0 {
			continue
		}
		fields := strings.Fields(row)
		l, _ := grid.ParseLattice(fields[0])
		for _, steps := range []int64{1e6, 3e6, 1e7}[:needs.Cases(1, 3)] {
			if kind, law := name(t, anttest.Lone(t, l, fields[1]), steps); kind != Kind(fields[2]) {
				t.Errorf("%s is %s at %d steps: %+v", row, kind, steps, law)
			}
		}
	}
}

var (
	firstTerms = regexp.MustCompile(`, from ([^;]*)`)
	earlier    = regexp.MustCompile(`\w\(n-\d+\)`)
	juxtaposed = regexp.MustCompile(`(\d)([a-z])`)
)

// evaluate reads a formula as a researcher would, and returns its first values.
func evaluate(t *testing.T, formula string, count int) (values []int64) {
	_, text, _ := strings.Cut(formula, " = ")
	if from := firstTerms.FindStringSubmatch(text); from != nil {
		text = strings.TrimSuffix(text, from[0])
		for term := range strings.SplitSeq(from[1], ", ") {
			value, _ := strconv.ParseInt(term, 10, 64)
			values = append(values, value)
		}
	}
	text = juxtaposed.ReplaceAllString(text, "$1*$2")
	text = strings.NewReplacer("n^2", "n*n", "n^3", "n*n*n", "n^4", "n*n*n*n").Replace(text)
	for n := len(values); n < count; n++ {
		sum := earlier.ReplaceAllStringFunc(text, func(term string) string {
			back, _ := strconv.Atoi(term[4 : len(term)-1])
			return "(" + strconv.FormatInt(values[n-back], 10) + ")"
		})
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, strings.ReplaceAll(sum, "n", strconv.Itoa(n)))
		if err != nil {
			t.Fatalf("%s: %v", formula, err)
		}
		value, _ := constant.Int64Val(result.Value)
		values = append(values, value)
	}
	return values
}

func TestFormulasHoldPastTheRun(t *testing.T) {
	for _, c := range []struct {
		l      grid.Lattice
		rule   string
		rounds int
	}{
		{grid.Square, "RRN", 13}, {grid.Square, "RRLLLRLLLRRR", 40}, {grid.Square, "fibonacci", 11},
		{grid.Hex, "R2L2NL2", 700}, {grid.Cube, "{{{1,2,0},{2,8,0},{3,16,0},{4,1,0},{4,32,0}}}", 300},
	} {
		const steps = 400_000
		_, law := name(t, anttest.Lone(t, c.l, c.rule), steps)
		if law == nil {
			t.Fatalf("%s has no law", c.rule)
		}
		w, populations := anttest.Lone(t, c.l, c.rule), evaluate(t, law.Population, c.rounds)
		var place [][]int64
		for _, formula := range law.Place {
			place = append(place, evaluate(t, formula, c.rounds))
		}
		for n, step := range evaluate(t, law.Step, c.rounds) {
			_, _ = w.Step(t.Context(), step-w.Steps())
			if n == 0 && step != law.Onset || n%(c.rounds/10) == 0 && w.Cells().Population() != populations[n] {
				t.Fatalf("%s breaks %+v at %d", c.rule, law, n)
			}
			for axis := range place {
				if coordinates(w.Ant(0).At)[axis] != place[axis][n] {
					t.Fatalf("%s breaks %s at %d", c.rule, law.Place[axis], n)
				}
			}
		}
		if w.Steps() <= steps {
			t.Errorf("%s was followed only to step %d", c.rule, w.Steps())
		}
	}
}

func TestALawThatBreaksIsNotNamed(t *testing.T) {
	// Each ant meets a stray cell after the steps that are watched first, and before the end.
	for _, c := range []struct {
		rule  string
		stray grid.Point
	}{
		{"{{{1,2,0},{2,8,0},{2,1,0}}}", grid.Point{X: 80, Y: 80}}, {"RRLLLRLLLRRR", grid.Point{X: -50, Y: 200}},
	} {
		w := anttest.Lone(t, grid.Square, c.rule)
		watch := NewWatch(w)
		watch.Until(t.Context(), 100_000)
		_, _ = w.Step(t.Context(), 100_000)
		if kind, _ := watch.Name(t.Context(), w); kind == Irregular {
			t.Fatalf("%s has no law to break", c.rule)
		}
		if err := w.Paint(c.stray, 1); err != nil {
			t.Fatal(err)
		}
		_, _ = w.Step(t.Context(), 400_000)
		if kind, law := watch.Name(t.Context(), w); kind != Irregular {
			t.Errorf("%s is still a %s: %+v", c.rule, kind, law)
		}
	}
}

func TestAHighwayIsNotNamed(t *testing.T) {
	for _, rule := range []string{"RL", "RRL", "RRRL", "RRRLLLRRLL"} {
		for _, steps := range []int64{1000, 12_000, 100_000} {
			if kind, law := name(t, anttest.Lone(t, grid.Square, rule), steps); kind != Irregular {
				t.Errorf("%s is a %s at %d steps: %+v", rule, kind, steps, law)
			}
		}
	}
}

func TestAnInterruptionIsNotIrregularity(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for rule, want := range map[string]Kind{"RRLLLRLLLRRR": "", "{{{1,2,0},{2,8,0},{2,1,0}}}": Spiral} {
		w := anttest.Lone(t, grid.Square, rule)
		watch := NewWatch(w)
		watch.Until(t.Context(), 10_000)
		_, _ = w.Step(t.Context(), 200_000)
		if kind, _ := watch.Name(ended, w); kind != want {
			t.Errorf("%s is %q", rule, kind)
		}
	}
}

func TestGapsThatRepeatAreNoRatio(t *testing.T) {
	gaps := []int64{2638, 2952, 2914, 2856, 2726, 2644}
	if r, _ := fitRatio(slices.Concat(gaps, gaps, gaps, gaps[:2])); r != nil {
		t.Error(r)
	}
}
