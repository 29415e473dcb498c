package golly

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// shipped returns the files of Golly's own that match any of the globs.
func shipped(t *testing.T, globs ...string) (root string, files []string) {
	t.Helper()
	needs.Slow(t)
	bin := filepath.Dir(must(filepath.EvalSymlinks(needs.Program(t, "bgolly"))))
	for _, root := range []string{bin, filepath.Join(bin, "..", "share", "golly")} {
		for _, glob := range globs {
			files = append(files, must(filepath.Glob(filepath.Join(root, glob)))...)
		}
		if len(files) > 0 {
			return root, files
		}
	}
	needs.Missing(t, "Golly's patterns and rules are not installed")
	return "", nil
}

func TestShippedPatterns(t *testing.T) {
	const steps = 5000
	refusals := map[string]string{
		"Extinction.rle":             "splits",
		"TriangularAnt_period92.rle": "triangles",
		"TriangularLangtonsAnt.rle":  "triangles",
	}
	root, files := shipped(t, "Patterns/Turmites/*.rle", "Patterns/Other-Rules/Langtons-Ant.rle", "Patterns/Other-Rules/golly-ants.rle")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			rle := string(must(os.ReadFile(file)))
			start, err := Decode(read(rle), nil)
			if reason, ok := refusals[filepath.Base(file)]; ok {
				wantError(t, "Decode", err, reason)
				return
			} else if err != nil {
				t.Fatal(err)
			}
			w := build(t, start)
			must(w.Step(t.Context(), steps))
			// On the plane Golly puts the frame's corner on the origin, not its middle.
			if why := mismatch(runInGolly(t, filepath.Join(root, "Rules"), rle, steps, nil), start.Box.Min, w); why != "" {
				t.Error(why)
			}
		})
	}
}

// treeNodes returns the depth and the children of each node in a rule file.
func treeNodes(text string) (nodes [][]int) {
	_, text, _ = strings.Cut(text, "@TREE")
	text, _, _ = strings.Cut(text, "@")
	for line := range strings.Lines(text) {
		if line[0] < '1' || line[0] > '9' {
			continue
		}
		var node []int
		for field := range strings.FieldsSeq(line) {
			node = append(node, must(strconv.Atoi(field)))
		}
		nodes = append(nodes, node)
	}
	return nodes
}

// sameTree reports whether two trees agree on every neighbourhood.
func sameTree(a, b [][]int) bool {
	known := map[[2]int]bool{}
	var same func(i, j int) bool
	same = func(i, j int) bool {
		if known[[2]int{i, j}] {
			return true
		}
		if len(a[i]) != len(b[j]) || a[i][0] != b[j][0] {
			return false
		}
		for k := 1; k < len(a[i]); k++ {
			if leaf := a[i][0] == 1; leaf && a[i][k] != b[j][k] || !leaf && !same(a[i][k], b[j][k]) {
				return false
			}
		}
		known[[2]int{i, j}] = true
		return true
	}
	return same(len(a)-1, len(b)-1)
}

// A tree that gives the same answers from no more nodes is as quick in Golly.
func TestOurRuleFilesMeanWhatGollysDo(t *testing.T) {
	_, files := shipped(t, "Rules/Turmite_*.rule", "Rules/AbsoluteTurmite_*.rule", "Rules/Langtons*Ant*.rule")
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".rule")
		t.Run(name, func(t *testing.T) {
			a, err := parseName(name, nil)
			if err != nil {
				wantError(t, "parseName", err, "splits")
				return
			}
			if ours := a.ruleName(); ours != name && name != "Langtons-Ant" {
				t.Errorf("we call it %s", ours)
			}
			ours, theirs := treeNodes(ruleFile(t, a.rule)), treeNodes(string(must(os.ReadFile(file))))
			if !sameTree(ours, theirs) {
				t.Error("the trees give different states")
			}
			if len(ours) > len(theirs) {
				t.Errorf("our tree has %d nodes, and Golly's %d", len(ours), len(theirs))
			}
		})
	}
}

// Golly ships no hex turmite, but its generator's first ant state heads south.
func TestHexStatesFollowGollysGenerator(t *testing.T) {
	s := must(Decode(read("x = 6, y = 1, rule = HexTurmite_1_4_0_0_2_0\nBCDEFG!"), nil))
	var got []string
	for _, a := range s.Ants {
		got = append(got, a.Heading.Name(grid.Hex))
	}
	if got := strings.Join(got, " "); got != "S SW NW N NE SE" || s.Rule.String() != "R1L1" {
		t.Errorf("got %s facing %s", s.Rule, got)
	}
}
