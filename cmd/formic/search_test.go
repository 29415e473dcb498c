//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// startSearch returns once the search has put more than so many lines in found.jsonl.
func startSearch(t *testing.T, dir string, lines int, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("formic", append([]string{"ant", "search", "-o", "found.jsonl"}, args...)...)
	cmd.Dir, cmd.Stdout = dir, new(bytes.Buffer)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	await(t, "results", func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, "found.jsonl"))
		return bytes.Count(data, []byte("\n")) > lines
	})
	return cmd
}

func TestSearchGoesOnAfterKills(t *testing.T) {
	needs.Slow(t)
	dir, family := t.TempDir(), []string{"--colours", "2-10", "--steps", "50k"}
	search := func(args ...string) []byte {
		return formic(t, dir, append(append([]string{"ant", "search"}, family...), args...)...)
	}
	for _, lines := range []int{1, 300} {
		cmd := startSearch(t, dir, lines, family...)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	killed := read(t, dir, "found.jsonl")
	torn := killed[:len(killed)-9]
	if err := os.WriteFile(filepath.Join(dir, "found.jsonl"), torn, 0o600); err != nil {
		t.Fatal(err)
	}
	if out, want := search("-o", "found.jsonl", "--json"), fmt.Sprintf(`"resumed":%d,`, bytes.Count(torn, []byte("\n"))-1); !bytes.Contains(out, []byte(want)) {
		t.Errorf("%s lacks %s", out, want)
	}
	if search("-o", "unbroken.jsonl"); !bytes.Equal(read(t, dir, "found.jsonl"), read(t, dir, "unbroken.jsonl")) {
		t.Error("the file is not that of an unbroken run")
	}
}

func TestSearchKeepsOthersOutAndSurvivesInterruption(t *testing.T) {
	dir, family := t.TempDir(), []string{"--colours", "2-18", "--steps", "1M"}
	if err := os.WriteFile(filepath.Join(dir, "old.csv"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := startSearch(t, dir, 1, append(family, "-o", "old.csv", "-o", "x.html", "--json")...)
	second := exec.Command("formic", append([]string{"ant", "search", "-o", filepath.Join(dir, "found.jsonl")}, family...)...)
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("another search is writing it")) {
		t.Errorf("a second run said %s", out)
	}
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("it ended with %v", err)
	}
	var summary struct{ Count, Left int }
	if err := json.Unmarshal(cmd.Stdout.(*bytes.Buffer).Bytes(), &summary); err != nil || summary.Left == 0 {
		t.Fatalf("it printed %s: %v", cmd.Stdout, err)
	}
	for _, name := range []string{"found.jsonl", "old.interrupted.csv"} {
		if rows := bytes.Count(read(t, dir, name), []byte("\n")) - 1; rows != summary.Count-summary.Left {
			t.Errorf("%s has %d rows for %+v", name, rows, summary)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 4 || string(read(t, dir, "old.csv")) != "precious" || !bytes.Contains(read(t, dir, "x.html"), []byte("was interrupted")) {
		t.Errorf("it left %v", files)
	}
}

func TestAnalyzeRepeatsEachLineOfASearch(t *testing.T) {
	for _, c := range []struct{ lattice, family string }{
		{"square", "RL --soups 4 --soup 0.3 --size 12x7 --seed ants"},
		{"cube", "RLUD --soups 2 --size 4"},
		{"hex", "--colours 2 --turns R1,L2,U"},
	} {
		dir, both := t.TempDir(), []string{"--lattice", c.lattice, "--steps", "30k", "--json"}
		formic(t, dir, append(strings.Fields("ant search -o found.jsonl "+c.family), both...)...)
		lines := json.NewDecoder(bytes.NewReader(read(t, dir, "found.jsonl")))
		lines.UseNumber()
		_ = lines.Decode(new(any)) // the header
		for more := true; more; more = lines.More() {
			var line, alone map[string]any
			if err := lines.Decode(&line); err != nil {
				t.Fatal(err)
			}
			args := append([]string{"ant", "analyze", line["rule"].(string)}, both...)
			for _, flag := range []string{"soup", "size", "seed"} {
				if line[flag] != nil {
					args = append(args, "--"+flag, fmt.Sprint(line[flag]))
				}
			}
			out := json.NewDecoder(bytes.NewReader(formic(t, dir, args...)))
			out.UseNumber()
			for _, key := range []string{"n", "rule", "soup", "size", "seed", "name"} {
				delete(line, key)
			}
			line["files"] = []any{} // only the command lists them
			if err := out.Decode(&alone); err != nil || !reflect.DeepEqual(line, alone) {
				t.Errorf("%s gives %v, not %v: %v", args, alone, line, err)
			}
		}
	}
}
