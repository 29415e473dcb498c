package league

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// fetcher waits so many rounds, and then brings food home from the next cell.
func fetcher(t testing.TB, wait int) colony.Brain {
	var text strings.Builder
	turn := []string{"Turn Left %d", "Turn Left %d", "Turn Left %d"}
	for i, line := range slices.Concat(slices.Repeat([]string{"Drop %d"}, wait), []string{"Move %d 0", "PickUp %d 0"}, turn, []string{"Move %d 0", "Drop %d"}, turn) {
		fmt.Fprintf(&text, line+"\n", (i+1)%(wait+10))
	}
	brain, _, err := colony.ReadBrain(strings.NewReader(text.String()), "")
	must(t, err)
	return brain
}

// cup returns a tournament in which each entry beats all later ones. With three
// entries it made testdata/v1.jsonl.
func cup(t testing.TB, entries, seeds int) *tournament.Tournament {
	board, err := colony.ReadBoard(strings.NewReader("4\n1\n+9-9\n"), "")
	must(t, err)
	plan := tournament.Plan{Boards: []*colony.Board{board}, Seeds: tournament.Seeds(seeds), Rounds: 200}
	for i := range entries {
		plan.Brains = append(plan.Brains, fetcher(t, 40*i))
	}
	c, err := tournament.New(plan)
	must(t, err)
	return c
}

func fileWith(t testing.TB, text string) string {
	path := filepath.Join(t.TempDir(), "cup.jsonl")
	must(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func read(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	must(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// finish plays c with the file at path, and returns how many matches that took.
func finish(t testing.TB, path string, c *tournament.Tournament) int {
	t.Helper()
	results, err := openResults(path, c)
	must(t, err)
	defer results.Close()
	left := c.Left()
	must(t, c.Play(t.Context(), batch.Pool{}, func(slot int, r tournament.Result) error { return results.Put(slot, r) }))
	must(t, results.Finish())
	return left
}

func TestAVersion1FileCutAnywhereGoesOn(t *testing.T) {
	want := read(t, "testdata/v1.jsonl")
	lines := slices.Collect(strings.Lines(want))
	slices.Reverse(lines[1:])
	unordered := strings.Join(lines, "")
	for cut := range len(unordered) + 1 {
		if cut%37 > 0 && !strings.Contains(unordered[cut-1:min(cut+1, len(unordered))], "\n") {
			continue
		}
		// A record that lacks only its newline is whole.
		path, whole := fileWith(t, unordered[:cut]), max(strings.Count(unordered[:min(cut+1, len(unordered))], "\n")-1, 0)
		if played := finish(t, path, cup(t, 3, 1)); played != 6-whole || read(t, path) != want {
			t.Fatalf("cut at %d, it played %d and ended as %s", cut, played, read(t, path))
		}
	}
}

func TestLinesOfOtherMatchesAreKept(t *testing.T) {
	path := fileWith(t, read(t, "testdata/v1.jsonl"))
	played := []int{finish(t, path, cup(t, 2, 2)), finish(t, path, cup(t, 3, 1)), finish(t, path, cup(t, 3, 2))}
	if lines := strings.Count(read(t, path), "\n"); !slices.Equal(played, []int{2, 0, 4}) || lines != 13 {
		t.Errorf("it played %v, and left %d lines", played, lines)
	}
}

func FuzzOpenResults(f *testing.F) {
	text := read(f, "testdata/v1.jsonl")
	for _, seed := range []string{text, text[:300], text + "\x00", text + "note\n", "precious", strings.Replace(text, ":1}", ":2}", 1)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, c := fileWith(t, text), cup(t, 3, 1)
		results, err := openResults(path, c)
		if err != nil {
			if now, _ := os.ReadFile(path); string(now) != text {
				t.Fatalf("a refused file changed: %v", err)
			}
			return
		}
		must(t, results.Finish())
		if results.Close(); finish(t, path, cup(t, 3, 1)) != c.Left() {
			t.Error("putting the file in order changed what it holds")
		}
	})
}

func TestNames(t *testing.T) {
	paths := []string{"forager", "x/forager.ant", "class/ann/v1/a.ant", "class/bob/v1/a.ant", "./a.ant", "/b.ant", "b.ant", "./forager"}
	want := []string{"forager", "forager.ant", "ann/v1/a.ant", "bob/v1/a.ant", "a.ant", "/b.ant", "b.ant", "forager (2)"}
	paths = append(paths, "class/cy/build/only.ant", "one/di/e.ant", "two/di/e.ant")
	want = append(want, "cy/build/only.ant", "one/di/e.ant", "two/di/e.ant")
	depths := []int{8: 2, 1, 1}
	var things []Named
	for i, path := range paths {
		things = append(things, Named{Source: path, depth: depths[i]})
	}
	nameEach(things)
	var got []string
	for _, thing := range things {
		got = append(got, thing.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("%q", got)
	}
}

func TestQuotedPathsReachTheProgramUnchanged(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the quoting is for POSIX shells")
	}
	paths := []string{"a.ant", "two  words", "it's", `"x"`, "$HOME", "`x`", "$(x)", "a;b", "*", "~", "#", "!x", "=x", `a\n`, "{a,b}", "é", "a\nb'1", "\r", "\xff\\", "\u202e"}
	command := `printf '%s\0'`
	for _, path := range append(paths, "-x") {
		command += " " + quote(path)
	}
	out, err := exec.Command(needs.Program(t, "bash"), "-c", command).Output()
	if want := strings.Join(paths, "\x00") + "\x00./-x\x00"; err != nil || string(out) != want || strings.ContainsAny(command, "\r\n\u202e") {
		t.Errorf("%s gave %q: %v", command, out, err)
	}
}

func report(t *testing.T, seeds int, names ...string) *Report {
	c, roster := cup(t, len(names), seeds), Roster{Worlds: []Named{{Name: "w", Source: "w.world"}}}
	for _, name := range names {
		roster.Entries = append(roster.Entries, Named{Name: name, Source: name})
	}
	must(t, c.Play(t.Context(), batch.Pool{}, nil))
	return NewReport(c, roster, 0)
}

func TestCSVKeepsTextAsText(t *testing.T) {
	for name, want := range map[string]string{
		"=1+1.ant": "'", "@x.ant": "'", "-x.ant": "'", "007": "'", "1e5": "'", "3/4": "'", "Mar1": "'", "true": "'",
		"007.ant": "", "marcher": "", "a,\"b\".ant": "",
	} {
		var out bytes.Buffer
		must(t, report(t, 1, name, "slow").WriteCSV(&out))
		rows, err := csv.NewReader(&out).ReadAll()
		if must(t, err); rows[1][1] != want+name || rows[0][11] != "against "+name || !slices.Equal(rows[1][11:], []string{"", "1.0000"}) {
			t.Errorf("%q", rows)
		}
	}
}

func TestThePageLinksEachCellToItsMatches(t *testing.T) {
	var out strings.Builder
	must(t, report(t, 2, `<script>"`, "b&b", "c").WriteHTML(&out))
	page := out.String()
	if regexp.MustCompile(`<script|src=|href="[^#]|url\(|ZgotmplZ`).MatchString(page) {
		t.Error("the page has a script, an outside file or a refused value")
	}
	cells := regexp.MustCompile(`<a href="#([^"]*)" style="[^"]*" title="(.*?) against (.*?)">(\d+)`).FindAllStringSubmatch(page, -1)
	var shares []string
	for _, cell := range cells {
		_, section, _ := strings.Cut(page, `<section id="`+cell[1]+`">`)
		section, _, _ = strings.Cut(html.UnescapeString(section), "</section>")
		command := fmt.Sprintf("<code>formic colony match %s %s --board w.world --seed 12346 --rounds 200</code>", quote(html.UnescapeString(cell[2])), quote(html.UnescapeString(cell[3])))
		if shares = append(shares, cell[4]); !strings.Contains(section, command) || strings.Count(section, "<code>") != 4 {
			t.Errorf("%s is not in %s", command, section)
		}
	}
	if got := strings.Join(shares, " "); got != "100 100 0 100 0 0" {
		t.Errorf("the cells are %s", got)
	}
}

func TestALargePageListsTheSameNumberForEachPair(t *testing.T) {
	// So many other meetings leave room for two matches each.
	meetings := map[[2]int]*meeting{}
	for i := range mostListed / 3 {
		meetings[[2]int{0, i + 1}] = new(meeting)
	}
	if listed := report(t, 3, "a", "b").list(meetings); listed != 2 || len(meetings[[2]int{0, 1}].Games) != 2 {
		t.Errorf("%d were listed", listed)
	}
}

func TestAWideCrossTableIsPrintedInBlocks(t *testing.T) {
	text := report(t, 1, strings.Split("abcdefghijklmnopq", "")...).Text("")
	if !strings.Contains(text, " 14  15\n") || !strings.Contains(text, "\n\n      16  17\n 1 a 100 100\n") {
		t.Error(text)
	}
}
