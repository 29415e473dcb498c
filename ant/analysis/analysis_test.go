package analysis

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func analyse(t testing.TB, w *ant.World, steps int64) Report {
	t.Helper()
	r, err := Analyze(t.Context(), w, Options{Steps: steps})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func certify(t testing.TB, r Report) []byte {
	t.Helper()
	c, err := r.Certificate()
	var out bytes.Buffer
	if err != nil || c.Write(&out) != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func verify(ctx context.Context, text []byte) error {
	c, err := ReadCertificate(bytes.NewReader(text))
	if err != nil {
		return err
	}
	return c.Verify(ctx, func(int64) {})
}

func TestKnownHighways(t *testing.T) {
	table, err := os.ReadFile("testdata/highways.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		rule, _, _ := strings.Cut(line, "\t")
		r := analyse(t, anttest.Lone(t, grid.Square, rule), 1e8)
		if r.Verdict != Highway || fmt.Sprintf("%s\t%d\t%d\t%d\t%d", rule, r.Period, r.Onset, r.Drift[0], r.Drift[1]) != line {
			t.Errorf("%s: got %+v", line, r.Result)
		} else if r.Onset < 1e6 {
			if err := verify(t.Context(), certify(t, r)); err != nil {
				t.Errorf("%s: %v", rule, err)
			}
		}
	}
	if r := analyse(t, anttest.Lone(t, grid.Cube, "RLUD"), 1e8); r.Period != 28 {
		t.Errorf("RLUD: got %+v", r.Result)
	}
}

func TestResultsAsJSON(t *testing.T) {
	for rule, want := range map[string]string{
		"RL": `{"verdict":"highway","period":104,"onset":9977,"drift":[-2,2]}`,
		"RR": `{"verdict":"cycle","period":8,"onset":0,"drift":[0,0]}`,
		// The state flips at every step, which cannot be seen.
		"{{{0,1,1}},{{0,1,0}}}": `{"verdict":"highway","period":1,"onset":0,"drift":[0,-1]}`,
		"LLRR":                  `{"verdict":"unresolved","steps":20000,"observed":{"kind":"irregular","growth":0.74,"returns":697,"watched":20000,"symmetry":"mirror"}}`,
	} {
		got, err := json.Marshal(analyse(t, anttest.Lone(t, grid.Square, rule), 20_000).Result)
		if string(got) != want || err != nil {
			t.Errorf("%s: got %s, %v", rule, got, err)
		}
	}
	if o := analyse(t, anttest.Lone(t, grid.Square, "RLR"), 20_000).Observed; o.Symmetry != "none" {
		t.Errorf("RLR: got %+v", o)
	}
}

func TestSymmetryIsThatOfAReturnOnlyWhileReturnsGoOn(t *testing.T) {
	for _, c := range []struct {
		lattice        grid.Lattice
		rule, symmetry string
		returning      bool
	}{
		{grid.Hex, "R1R2N", "none", false},
		{grid.Square, "{{{1,2,0},{0,8,1}},{{0,8,0},{1,2,1}}}", "none", false},
		{grid.Square, "LLRR", "mirror", true},
		{grid.Square, "{{{0,1,1},{1,1,1}},{{1,2,0},{0,8,1}}}", "rotation", true}, // ever more seldom
	} {
		r := analyse(t, anttest.Lone(t, c.lattice, c.rule), 40_000)
		if o := r.Observed; o.Returns == 0 || o.Symmetry != c.symmetry || r.Returning != c.returning {
			t.Errorf("%s: got %+v, returning %v", c.rule, o, r.Returning)
		}
	}
}

func TestHighwayThatWillHitACellIsNotOne(t *testing.T) {
	// The ant stands here after 20,000 steps, and 2 cells further each 104.
	for _, periods := range []int64{1e4, 1e9, 1e15} {
		w := anttest.Lone(t, grid.Square, "RL")
		if err := w.Paint(grid.Point{X: -210 - 2*periods, Y: 184 + 2*periods}, 1); err != nil {
			t.Fatal(err)
		}
		if r := analyse(t, w.Clone(), 1e6); r.Verdict != Unresolved {
			t.Errorf("%d periods ahead: got %+v", periods, r.Result)
		}
		if r := analyse(t, w, 1e18); r.Verdict != Highway || r.Onset < 104*periods {
			t.Errorf("%d periods ahead, with steps to get there: got %+v", periods, r.Result)
		}
	}
}

// TestVerdictsHold checks each verdict by its certificate, and by the definition.
func TestVerdictsHold(t *testing.T) {
	verdicts := map[Verdict]int{}
	for seed := range needs.Cases[uint64](175, 700) {
		w := anttest.RandomLone(t, rand.New(rand.NewPCG(seed, 0)))
		plain := w.Plain()
		r := analyse(t, w, 5000)
		if verdicts[r.Verdict]++; r.Verdict == Unresolved {
			continue
		}
		if err := verify(t.Context(), certify(t, r)); err != nil {
			t.Fatalf("seed %d: %+v: %v", seed, r.Result, err)
		}
		var seen []sight
		for range r.Onset + 3*r.Period + 2000 {
			seen = append(seen, newSight(plain.Cells[plain.Ants[0].At], plain.Ants[0].Heading))
			plain.Round()
		}
		onset := int64(len(seen)) - r.Period
		for onset > 0 && seen[onset-1] == seen[onset-1+r.Period] {
			onset--
		}
		if onset != r.Onset {
			t.Fatalf("seed %d: got %+v, want onset %d", seed, r.Result, onset)
		}
	}
	if min(verdicts[Highway], verdicts[Cycle], verdicts[Unresolved]) < needs.Cases(7, 30) {
		t.Errorf("some verdict was hardly tried: %v", verdicts)
	}
}

func TestBatchEqualsAnalyze(t *testing.T) {
	const n = 150
	world := func(i int) (*ant.World, error) {
		return anttest.RandomLone(t, rand.New(rand.NewPCG(uint64(i), 1))), nil
	}
	for _, steps := range []int64{1000, 9000, 40_000} { // a batch keeps the trace of the first two
		got := map[int]Result{}
		if err := Batch(t.Context(), n, world, steps, func(i int, r Result, _ *ant.World) { got[i] = r }); err != nil {
			t.Fatal(err)
		}
		for i := range n {
			w, _ := world(i)
			if want := analyse(t, w, steps).Result; !reflect.DeepEqual(got[i], want) {
				t.Fatalf("world %d, %d steps: got %+v, want %+v", i, steps, got[i], want)
			}
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := Batch(ctx, n, world, 1e15, func(int, Result, *ant.World) { cancel() }); err == nil {
		t.Error("it did not heed its context")
	}
}

func TestStoredCertificateHoldsAndNoChangeToItDoes(t *testing.T) {
	text, err := os.ReadFile("testdata/v1-certificate.json")
	if err != nil {
		t.Fatal(err)
	}
	if err := verify(t.Context(), append([]byte("\ufeff"), text...)); err != nil {
		t.Fatal(err)
	}
	changed := func(from, to int, with string) {
		if verify(t.Context(), []byte(string(text[:from])+with+string(text[to:]))) == nil {
			t.Errorf("it still holds with %s after %s", with, text[max(0, from-30):from])
		}
	}
	changes := needs.Cases(1, 4)
	for _, at := range regexp.MustCompile(`[\[,:](-?\d+)`).FindAllSubmatchIndex(text, -1) {
		n, _ := strconv.ParseInt(string(text[at[2]:at[3]]), 10, 64)
		for _, wrong := range []int64{n + 1, n - 1, n + 104, 1<<63 - 1}[:changes] {
			changed(at[2], at[3], fmt.Sprint(wrong))
		}
	}
	// The first of these lies on the highway, far beyond the proof's steps.
	for old, with := range map[string]string{
		`"cells":[]`: `"cells":[[-2000000210,2000000184,1]]`, `"RL"`: `"LR"`, `"highway"`: `"cycle"`, `"N"`: `"E"`, `"square"`: `"hex"`,
	} {
		at := bytes.Index(text, []byte(old))
		changed(at, at+len(old), with)
	}
}

func FuzzCertificate(f *testing.F) {
	for _, rule := range []string{"LLR", "RR", "N"} {
		f.Add(certify(f, analyse(f, anttest.Lone(f, grid.Square, rule), 5000)))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := ReadCertificate(bytes.NewReader(text))
		if err != nil || c.Proof.From-c.Start.Step > 1e4 || c.Proof.Steps > 500 || c.Verify(t.Context(), func(int64) {}) != nil || len(c.Start.Cells) > 0 {
			return
		}
		l, _ := grid.ParseLattice(c.Lattice)
		if r := analyse(t, anttest.Lone(t, l, c.Rule), 1e5); c.Start.State == 0 && r.Period != c.Period && !strings.Contains(c.Rule, "{") {
			t.Fatalf("it holds, but the result is %+v", r.Result)
		}
	})
}

func ExampleAnalyze() {
	rule, _ := ant.ParseRule(grid.Square, "RL")
	w, _ := ant.New(ant.Lone(rule))
	r, _ := Analyze(context.Background(), w, Options{Steps: 1e8})
	fmt.Println(r.Verdict, r.Period, r.Onset, r.Drift)
	// Output: highway 104 9977 [-2 2]
}
