//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

// startTuning returns once the results file has that many lines.
func startTuning(t *testing.T, dir, book string, lines int, args ...string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	cmd, out := exec.Command("formic", args...), new(bytes.Buffer)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, out, out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	await(t, "results", func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, book))
		return bytes.Count(data, []byte("\n")) >= lines
	})
	return cmd, out
}

func TestTuningGoesOnAfterKillsWithTheSeedThatItPicked(t *testing.T) {
	needs.Slow(t)
	const book = "forager.tune.jsonl"
	dir, unbroken := t.TempDir(), t.TempDir()
	args := []string{"colony", "tune", "forager", "--budget", "200", "--rounds", "2k", "--json"}
	for _, lines := range []int{4, 50} {
		cmd, _ := startTuning(t, dir, book, lines, args...)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	killed := read(t, dir, book)
	torn := killed[:len(killed)-9]
	if err := os.WriteFile(filepath.Join(dir, book), torn, 0o600); err != nil {
		t.Fatal(err)
	}
	got := formic(t, dir, args...)
	var report struct{ Seed, Resumed int }
	if err := json.Unmarshal(got, &report); err != nil || report.Resumed != bytes.Count(torn, []byte("\n"))-2 {
		t.Fatalf("it did not use every line: %s, %v", got, err)
	}
	want := formic(t, unbroken, append(args, "--seed", fmt.Sprint(report.Seed))...)
	if got = regexp.MustCompile(`"resumed":\d+`).ReplaceAll(got, []byte(`"resumed":0`)); !bytes.Equal(got, want) {
		t.Errorf("it reports %s, and an unbroken run %s", got, want)
	}
	if !bytes.Equal(read(t, dir, "forager.tuned.brain"), read(t, unbroken, "forager.tuned.brain")) {
		t.Error("the source is not that of an unbroken run")
	}
}

func TestTuningKeepsOthersOutAndSurvivesInterruption(t *testing.T) {
	dir, args := t.TempDir(), []string{"colony", "tune", "forager", "--budget", "100k", "--rounds", "2k", "-o", "x.brain"}
	cmd, out := startTuning(t, dir, "x.tune.jsonl", 4, args...)
	second := exec.Command("formic", args...)
	second.Dir = dir
	if said, _ := second.CombinedOutput(); !bytes.Contains(said, []byte("another tuning is writing it")) {
		t.Errorf("a second run said %s", said)
	}
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || !bytes.Contains(out.Bytes(), []byte("the same command goes on from here")) {
		t.Fatalf("it ended with %v: %s", err, out)
	}
	kept := bytes.Count(read(t, dir, "x.tune.jsonl"), []byte("\n")) - 2
	if _, err := os.Stat(filepath.Join(dir, "x.brain")); err == nil || !bytes.Contains(out.Bytes(), fmt.Appendf(nil, "played %d matches", kept)) {
		t.Errorf("it wrote an unmeasured brain, or did not play %d: %s", kept, out)
	}
}

func TestTuningSparesASourceThatIsEditedMeanwhile(t *testing.T) {
	dir := t.TempDir()
	write := func(text string) {
		if err := os.WriteFile(filepath.Join(dir, "x.brain"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("import forager\n")
	cmd, out := startTuning(t, dir, "x.tune.jsonl", 2, "colony", "tune", "x.brain", "--budget", "200", "--rounds", "3k", "-o", "x.brain")
	write("import forager // precious\n")
	if _ = cmd.Wait(); !bytes.Contains(read(t, dir, "x.brain"), []byte("precious")) || !bytes.Contains(out.Bytes(), []byte("x.brain was edited during the run")) {
		t.Errorf("it said %s", out)
	}
}
