package analysis

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func stored(t testing.TB, name string) *Certificate {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	c, err := ReadCertificate(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func unseen(int64) {}

// falsehoods returns copies of a true certificate, each with a false claim and a proof that suits it.
func falsehoods(c *Certificate) map[string]*Certificate {
	all := map[string]*Certificate{}
	add := func(name string, change func(*Certificate)) {
		all[name] = new(*c)
		all[name].Drift = slices.Clone(c.Drift)
		change(all[name])
	}
	add("an earlier onset", func(c *Certificate) { c.Onset-- })
	add("an earlier onset and proof", func(c *Certificate) { c.Onset--; c.Proof.From = c.Onset })
	add("a later onset", func(c *Certificate) { c.Onset++; c.Proof.From++ })
	add("an onset a period later", func(c *Certificate) { c.Onset += c.Period; c.Proof.From += c.Period })
	add("a longer period", func(c *Certificate) { c.Period++; c.Proof.Steps = c.Period })
	add("another drift", func(c *Certificate) { c.Drift[0]++ })
	add("another verdict", func(c *Certificate) { c.Verdict = map[Verdict]Verdict{Highway: Cycle, Cycle: Highway}[c.Verdict] })
	for _, times := range []int64{2, 3} {
		add(fmt.Sprint(times, " periods as one"), func(c *Certificate) {
			c.Period, c.Proof.Steps = c.Period*times, c.Proof.Steps*times
			for i := range c.Drift {
				c.Drift[i] *= times
			}
		})
	}
	for _, parts := range primeFactors(c.Period) {
		add(fmt.Sprint("a period in ", parts), func(c *Certificate) {
			c.Period /= parts
			for i := range c.Drift {
				c.Drift[i] /= parts
			}
		})
	}
	return all
}

func refuted(err error) bool { return err != nil && !errors.Is(err, ErrTooLarge) }

func TestTrueCertificatesHoldAndFalseOnesDoNot(t *testing.T) {
	tried := map[bool]int{}
	for seed := range needs.Cases[uint64](40, 600) {
		w := randomSeveral(t, seed)
		if seed%2 == 0 {
			w = anttest.RandomLone(t, rand.New(rand.NewPCG(seed, 2)))
		}
		r := analyse(t, w, 2000)
		if r.Verdict != Highway && r.Verdict != Cycle {
			continue
		}
		tried[w.Alone()]++
		c, err := ReadCertificate(bytes.NewReader(certify(t, r)))
		if err != nil {
			t.Fatal(err)
		}
		onPlain := func(c *Certificate) error {
			start, err := c.load()
			if err != nil {
				return err
			}
			return c.verifyOn(t.Context(), &plainWalker{Plain: start, seesFrom: start.Steps}, unseen)
		}
		if err := errors.Join(c.Verify(t.Context(), unseen), onPlain(c)); err != nil {
			t.Fatalf("seed %d: %+v: %v", seed, r.Result, err)
		}
		for name, wrong := range falsehoods(c) {
			if err := wrong.Verify(t.Context(), unseen); !refuted(err) || err.Error() != fmt.Sprint(onPlain(wrong)) {
				t.Fatalf("seed %d, with %s: got %v, and on the plain engine %v", seed, name, err, onPlain(wrong))
			}
		}
	}
	if min(tried[true], tried[false]) < needs.Cases(2, 25) {
		t.Errorf("few were tried: %v", tried)
	}
}

// A cell beside Langton's highway leaves it true, and one on it does not. With little room, and a stretch
// long enough to need more, a check may give up but must not err.
func TestForgettingChangesNoAnswer(t *testing.T) {
	c := stored(t, "v2-certificate.json")
	c.Proof.Steps *= 500
	answers := map[string]int{}
	r := rand.New(rand.NewPCG(1, 3))
	for i := range needs.Cases(12, 200) {
		far := 60 + r.Int64N([]int64{100, 3000}[i%2])
		cell := grid.Point{X: -far, Y: far - 26 + r.Int64N(30) - 15}
		c.Start.Cells = [][]int64{{cell.X, cell.Y, 1}}
		w := anttest.Lone(t, grid.Square, "RL")
		if _, err := w.Step(t.Context(), 11_000+52*far); err != nil {
			t.Fatal(err)
		}
		hit := anttest.Lone(t, grid.Square, "RL")
		if err := hit.Paint(cell, 1); err != nil {
			t.Fatal(err)
		}
		_, _ = hit.Step(t.Context(), w.Steps())
		holds := hit.Ant(0).At == w.Ant(0).At && hit.Cells().Population() == w.Cells().Population()+1
		if err := c.Verify(t.Context(), unseen); holds != (err == nil) {
			t.Fatalf("with a cell at %v: %v", cell, err)
		}
		start, _ := c.load()
		cramped := newPaged(start, c.drift(), room{side: 16, few: 4 * 256, most: 150 * 256, margin: 192})
		switch err := c.verifyOn(t.Context(), cramped, unseen); {
		case errors.Is(err, ErrTooLarge):
			answers["gave up"]++
		case holds != (err == nil) || holds && cramped.horizon <= cramped.spared[1]:
			t.Fatalf("with a cell at %v, and the horizon at %d: %v", cell, cramped.horizon, err)
		default:
			answers[fmt.Sprint(holds)]++
		}
	}
	if len(answers) < 3 {
		t.Errorf("some answer was never given: %v", answers)
	}
}

func TestAForgottenPageIsNotTakenForBlank(t *testing.T) {
	// It paints its way north to the cell, turns about, and follows its trail back.
	rule, err := ant.ParseRule(grid.Square, "{{{1,1,0},{1,4,1}},{{0,1,1},{1,1,1}}}")
	if err != nil {
		t.Fatal(err)
	}
	start := &ant.Plain{Setup: ant.Lone(rule), Cells: grid.Map{{Y: -1000}: 1}}
	w := newPaged(start, grid.Point{Y: -1}, room{side: 16, few: 4 * 256, most: 30 * 256, margin: 64})
	if _, err := w.walk(1000); err != nil {
		t.Fatal(err)
	}
	if _, err := w.walk(1000); !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestLongCertificate(t *testing.T) {
	needs.Slow(t)
	c := stored(t, "v2-long.json")
	if err := c.Verify(t.Context(), unseen); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"a later onset", "2 periods as one"} {
		if err := falsehoods(c)[name].Verify(t.Context(), unseen); !refuted(err) {
			t.Errorf("with %s: %v", name, err)
		}
	}
}

func TestEndlessChecksAreRefusedOrEnded(t *testing.T) {
	c := stored(t, "v2-certificate.json")
	c.Proof.Steps *= 1e16
	if err := c.Verify(t.Context(), unseen); !errors.Is(err, ErrTooLong) {
		t.Errorf("got %v", err)
	}
	c.Proof.Steps /= 1e5
	ctx, cancel := context.WithCancel(t.Context())
	if err := c.Verify(ctx, func(int64) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Sights may be spelt differently, so long as they tell the same steps apart.
func TestPagedWalksEqualPlain(t *testing.T) {
	wheels := 0
	for seed := range needs.Cases[uint64](40, 600) {
		start := anttest.RandomLone(t, rand.New(rand.NewPCG(seed, 4))).Plain()
		paged := newPaged(start, grid.Point{}, roomFor([]int64{1, 1e9}[min(seed%4, 1)]))
		plain := &plainWalker{Plain: start}
		if paged.wheel != nil {
			wheels++
		}
		got, _ := paged.walk(1500)
		want, _ := plain.walk(1500)
		asPlain, asPaged := map[sight]sight{}, map[sight]sight{}
		for i := range want {
			asPlain[got[i]], asPaged[want[i]] = want[i], got[i]
		}
		for i := range want {
			if asPlain[got[i]] != want[i] || asPaged[want[i]] != got[i] {
				t.Fatalf("seed %d: step %d is seen differently", seed, i)
			}
		}
		cells := grid.Map{}
		for p := range paged.painted() {
			cells[p] = paged.colour(p)
		}
		if paged.ants()[0] != plain.ants()[0] || !maps.Equal(cells, plain.Cells) {
			t.Fatalf("seed %d: the worlds differ", seed)
		}
	}
	if wheels < needs.Cases(2, 30) {
		t.Errorf("only %d had a wheel", wheels)
	}
}
