package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/pattern"
)

const collectionSteps = 64

// leftOut has the rules of the patterns in Golly's collection that are refused, and what formic says of each.
var leftOut = map[*regexp.Regexp]string{
	regexp.MustCompile(`^JvN29`):    "JvN29",
	regexp.MustCompile(`^Nobili32`): "Nobili32",
	regexp.MustCompile(`^Hutton32`): "Hutton32",
	regexp.MustCompile(`:K`):        "a Klein bottle",
	regexp.MustCompile(`:C`):        "a cross-surface",
	regexp.MustCompile(`:S`):        "a sphere",
}

func TestGollysCollectionRunsAsInGolly(t *testing.T) {
	needs.Slow(t)
	bgolly, _ := filepath.EvalSymlinks(needs.Program(t, "bgolly"))
	share := filepath.Join(filepath.Dir(bgolly), "..", "share", "golly")
	isPattern := regexp.MustCompile(`\.(rle|mc|mcl|lif)(\.gz)?$`).MatchString
	var paths []string
	err := filepath.WalkDir(filepath.Join(share, "Patterns"), func(path string, _ fs.DirEntry, err error) error {
		if isPattern(path) {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		needs.Missing(t, "Golly's patterns are not installed")
	}
	agreed := make(chan bool, len(paths))
	t.Run("patterns", func(t *testing.T) {
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				if agreesWithGolly(t, path, filepath.Join(share, "Rules")) {
					agreed <- true
				}
			})
		}
	})
	t.Logf("%d of %d patterns give Golly's cells", len(agreed), len(paths))
	if len(agreed) < 318 {
		t.Error("that should be at least 318")
	}
}

func agreesWithGolly(t *testing.T, path, rules string) bool {
	start, dir, ext := readPattern(t, path), t.TempDir(), ".rle"
	if start.Tree != nil {
		ext = ".mc"
	}
	ours, theirs := filepath.Join(dir, "ours"+ext), filepath.Join(dir, "theirs"+ext)
	said, err := exec.Command("formic", "life", "--start", path, "--rule-path", rules,
		"--steps", strconv.Itoa(collectionSteps), "-o", ours).CombinedOutput()
	for rule, reason := range leftOut {
		if rule.MatchString(start.Rule) {
			if err == nil || !bytes.Contains(said, []byte(reason)) {
				t.Errorf("it should be refused as %s: %s", reason, said)
			}
			return false
		}
	}
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	first, _ := strconv.Atoi(cmp.Or(start.Generation, "0"))
	said, err = exec.Command("bgolly", "-a", gollyEngine(start, rules), "-s", rules+"/", "-q", "-q",
		"-i", strconv.Itoa(collectionSteps), "-m", strconv.Itoa(first+collectionSteps), "-o", theirs, path).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	got, want := readPattern(t, ours), readPattern(t, theirs)
	if !bytes.Equal(spelt(t, got), spelt(t, want)) {
		t.Fatalf("under %s we have %d cells, and Golly has others: %d", start.Rule, got.Population, want.Population)
	}
	return true
}

func gollyEngine(p *pattern.Pattern, rules string) string {
	name, _, _ := strings.Cut(p.Rule, ":")
	files, _ := filepath.Glob(filepath.Join(rules, "*.rule"))
	switch {
	case slices.ContainsFunc(files, func(f string) bool { return strings.EqualFold(filepath.Base(f), name+".rule") }) &&
		name != "Life":
		return "RuleLoader"
	case strings.Contains(name, ","):
		return "Larger than Life"
	case strings.Count(name, "/") == 2:
		return "Generations"
	case p.Tree != nil:
		return "HashLife"
	}
	return "QuickLife"
}

func readPattern(t *testing.T, path string) *pattern.Pattern {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	p, err := pattern.Read(bytes.NewReader(content), path, pattern.Options{Trees: true})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// spelt returns the same bytes for the same cells. It leaves out the position of an RLE, as bgolly does.
func spelt(t *testing.T, p *pattern.Pattern) (text []byte) {
	t.Helper()
	if p.Tree != nil {
		var out bytes.Buffer
		if err := pattern.WriteMacrocell(&out, p.Tree, p.Box, pattern.MacrocellHeader{ManyStates: true}, 1<<30); err != nil {
			t.Fatal(err)
		}
		return out.Bytes()
	}
	corner := grid.BoundsOf(p.Runs()).Min
	for r := range p.Runs() {
		text = fmt.Appendln(text, r.Start.X-corner.X, r.Start.Y-corner.Y, r.Length, r.Colour)
	}
	return text
}
