package golly

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/pattern"
)

func save(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func ruleFile(t *testing.T, r *ant.Rule) string {
	t.Helper()
	var out bytes.Buffer
	if err := WriteRule(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// ruleFolder returns a folder that holds our file for r.
func ruleFolder(t *testing.T, r *ant.Rule) string {
	t.Helper()
	dir := t.TempDir()
	save(t, dir, must(RuleName(r))+".rule", ruleFile(t, r))
	return dir
}

// bgolly runs an RLE to that generation, and returns the file that it saves.
func bgolly(t *testing.T, rules, rle string, generation int64, output string) string {
	t.Helper()
	dir := t.TempDir()
	save(t, dir, "in.rle", rle)
	needs.Slow(t)
	cmd := exec.CommandContext(t.Context(), needs.Program(t, "bgolly"),
		"-a", "RuleLoader", "-s", rules+"/", "-q", "-q", "-m", strconv.FormatInt(generation, 10), "-o", output, "in.rle")
	cmd.Dir = dir
	if log, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("bgolly: %v\n%s", err, log)
	}
	return string(must(os.ReadFile(filepath.Join(dir, output))))
}

// runInGolly is bgolly with the result decoded. It goes by way of a macrocell
// file, because bgolly's RLE leaves out the position and the generation.
func runInGolly(t *testing.T, rules, rle string, generation int64, fallback *ant.Rule) *Start {
	t.Helper()
	var rule, reached string
	nodes := [][5]int{{}} // a level, then four nodes or, at level 1, four states
	for line := range strings.Lines(bgolly(t, rules, rle, generation, "out.mc")) {
		var n [5]int
		if text, ok := strings.CutPrefix(line, "#R "); ok {
			rule = strings.TrimSpace(text)
		} else if text, ok := strings.CutPrefix(line, "#G "); ok {
			reached = strings.TrimSpace(text)
		} else if _, err := fmt.Sscan(line, &n[0], &n[1], &n[2], &n[3], &n[4]); err == nil {
			nodes = append(nodes, n)
		}
	}
	cells := grid.Map{}
	var unfold func(n [5]int, corner grid.Point)
	unfold = func(n [5]int, corner grid.Point) {
		for i, part := range n[1:] {
			if part == 0 {
				continue
			}
			at := corner.Add(grid.Point{X: int64(i % 2), Y: int64(i / 2)}.Mul(1 << (n[0] - 1)))
			if n[0] == 1 {
				cells[at] = uint8(part)
			} else {
				unfold(nodes[part], at)
			}
		}
	}
	root := nodes[len(nodes)-1]
	half := int64(1) << root[0] / 2
	unfold(root, grid.Point{X: -half, Y: 1 - half}) // Golly's Y runs upwards inside.

	var text bytes.Buffer
	if err := pattern.WriteRLE(&text, cells, cells.Bounds(), rule); err != nil {
		t.Fatal(err)
	}
	p := read(text.String())
	p.Generation = reached
	return must(Decode(p, fallback))
}
