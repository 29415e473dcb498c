package searchtool

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
)

// These made testdata/v1.jsonl, which has no kinds, and testdata/v1-kinds.jsonl.
var (
	family, _ = search.Letters(grid.Square, search.Range{2, 4}, []ant.Turn{ant.Left, ant.Right})
	budget    = search.Budget{Steps: 100_000, Memory: 256 << 20}
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func fileWith(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "found.jsonl")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func open(t testing.TB, path string, b search.Budget) *ledger {
	t.Helper()
	l, err := openLedger(path, family, b)
	must(t, err)
	t.Cleanup(l.Close)
	return l
}

func recordsOf(t testing.TB, l *ledger) (records []search.Record) {
	must(t, l.Each(func(r search.Record) error {
		records = append(records, r)
		return nil
	}))
	return records
}

func version1(t testing.TB) (text string, records []search.Record) {
	text = read(t, "testdata/v1-kinds.jsonl")
	return text, recordsOf(t, open(t, fileWith(t, text), budget))
}

func TestVersion1Opens(t *testing.T) {
	records := recordsOf(t, open(t, fileWith(t, read(t, "testdata/v1.jsonl")), budget))
	if r := records[0]; len(records) != 10 || r.Rule != "RL" || r.Period != 104 || r.Onset != 9977 || records[2].Observed == nil {
		t.Errorf("%+v", records)
	}
}

func TestAFileCutAnywhereGoesOn(t *testing.T) {
	want, records := version1(t)
	lines := slices.Collect(strings.Lines(want))
	slices.Reverse(lines[1:])
	unordered := strings.Join(lines, "")
	for cut := range len(unordered) + 1 {
		if cut%23 > 0 && !strings.Contains(unordered[cut-1:min(cut+1, len(unordered))], "\n") {
			continue
		}
		path := fileWith(t, unordered[:cut])
		l := open(t, path, budget)
		// A record that lacks only its newline is whole.
		if whole := max(strings.Count(unordered[:min(cut+1, len(unordered))], "\n")-1, 0); l.done != whole {
			t.Fatalf("cut at %d, %d of %d records are left", cut, l.done, whole)
		}
		must(t, l.Add(slices.DeleteFunc(slices.Clone(records), func(r search.Record) bool { return l.settled[r.N-1] })))
		if got := read(t, path); len(got) != len(want) {
			t.Fatalf("cut at %d, it grew into %s", cut, got)
		}
		if must(t, l.Finish()); read(t, path) != want {
			t.Fatalf("cut at %d, it ended as %s", cut, read(t, path))
		}
		l.Close()
	}
}

func TestALargerBudgetUnsettlesOnlyTheUnresolved(t *testing.T) {
	text, records := version1(t)
	path, larger := fileWith(t, text), search.Budget{Steps: 200_000, Memory: budget.Memory}
	l := open(t, path, larger)
	for i, r := range records {
		if l.settled[i] != (r.Verdict != analysis.Unresolved) {
			t.Errorf("%+v", r)
		}
	}
	before := l.done
	records[2].Steps = larger.Steps
	must(t, l.Add(records[2:3]))
	l.Close()
	l = open(t, path, larger)
	if got := recordsOf(t, l); l.done != before+1 || len(got) != 10 || got[2].Steps != larger.Steps {
		t.Errorf("the later line did not override the earlier: %+v", got)
	}
}

func TestOtherFilesAreNotTouched(t *testing.T) {
	ours, _ := version1(t)
	for text, want := range map[string]string{
		"precious":                     "does not start as",
		"\n":                           "does not start as",
		`{"rule":"RL"}` + "\n":         "does not start as",
		strings.Repeat("x", 3<<20):     "does not start as",
		ours + "my note":               "line 12 ",
		ours + `{"n":11}` + "\n" + "{": "line 12 ",
		strings.Replace(ours, `"version":1`, `"version":2`, 1): "newer formic",
		strings.Replace(ours, `[2,4]`, `[2,5]`, 1):             "another search (10 rules of 2 to 5 colours",
		strings.Replace(ours, `"RRL"`, `"LLR"`, 1):             "line 3 ",
		strings.Replace(ours, `"highway"`, `"road"`, 1):        "line 2 ",
	} {
		path := fileWith(t, text)
		if _, err := openLedger(path, family, budget); err == nil || !strings.Contains(err.Error(), want) || read(t, path) != text {
			t.Errorf("%.80q: %v", text, err)
		}
	}
}

func TestOneRunAtATime(t *testing.T) {
	path := filepath.Join(t.TempDir(), "found.jsonl")
	first := open(t, path, budget)
	if _, err := openLedger(path, family, budget); err == nil || !strings.Contains(err.Error(), "another search is writing it") {
		t.Error(err)
	}
	first.Close()
	open(t, path, budget)
}

func FuzzOpen(f *testing.F) {
	text, _ := version1(f)
	for _, seed := range []string{text, text[:300], text[:20], text + "\x00\x00", strings.ReplaceAll(text, "\n", "\r\n\r\n")} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		path := fileWith(t, string(data))
		l, err := openLedger(path, family, budget)
		if err != nil {
			if now, _ := os.ReadFile(path); !bytes.Equal(now, data) {
				t.Fatalf("a refused file changed: %v", err)
			}
			return
		}
		var before, after strings.Builder
		must(t, l.WriteCSV(&before, nil))
		must(t, l.Finish())
		l.Close()
		if must(t, open(t, path, budget).WriteCSV(&after, nil)); before.String() != after.String() {
			t.Fatalf("%s became %s", &before, &after)
		}
	})
}
