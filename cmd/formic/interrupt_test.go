//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func formic(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	cmd := exec.Command("formic", args...)
	cmd.Dir = dir
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("formic %s: %v", args, err)
	}
	return out
}

func read(t *testing.T, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// await polls until done. Its patience only keeps a broken program from hanging the tests.
func await(t *testing.T, what string, done func() bool) {
	t.Helper()
	for end := time.Now().Add(time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(end) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// awaitFilm waits for an unfinished file with bytes in it. An empty one may be only the check that
// a path can be written, which comes before Ctrl-C is caught.
func awaitFilm(t *testing.T, dir string) {
	t.Helper()
	await(t, "some frames", func() bool {
		hidden, _ := filepath.Glob(filepath.Join(dir, ".*"))
		return slices.ContainsFunc(hidden, func(path string) bool {
			info, err := os.Stat(path)
			return err == nil && info.Size() > 0
		})
	})
}

func TestInterruptKeepsWholeOutputs(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old.png"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	world := []string{"ant", "run", "RLR", "--world", "torus", "--size", "200", "--json"}
	cmd := exec.Command("formic", append(world, "--steps", "1e10", "--every", "1e5", "-o", "x.gif", "-o", "x.formic", "-o", "old.png")...)
	var out bytes.Buffer
	cmd.Dir, cmd.Stdout = dir, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	awaitFilm(t, dir)
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("it ended with %v", err)
	}
	var result struct {
		Steps int64
		Stop  string
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil || result.Stop != "interrupted" {
		t.Fatalf("it printed %s: %v", &out, err)
	}
	if files, _ := os.ReadDir(dir); fmt.Sprint(files) != "[- old.interrupted.png - old.png - x.formic - x.gif]" || string(read(t, dir, "old.png")) != "precious" {
		t.Errorf("it left %v", files)
	}
	if _, err := gif.DecodeAll(bytes.NewReader(read(t, dir, "x.gif"))); err != nil {
		t.Error(err)
	}
	formic(t, dir, append(world, "--steps", fmt.Sprint(result.Steps), "-o", "y.formic", "-o", "y.png")...)
	if !bytes.Equal(read(t, dir, "x.formic"), read(t, dir, "y.formic")) || !bytes.Equal(read(t, dir, "old.interrupted.png"), read(t, dir, "y.png")) {
		t.Errorf("the outputs are not those of %d steps", result.Steps)
	}
}

// terminal runs a shell command in a terminal of its own, and returns a function
// that waits for a text on the screen and then presses keys.
func terminal(t *testing.T, dir, command string) func(text string, keys ...string) {
	needs.Slow(t)
	program := needs.Program(t, "tmux")
	tmux := func(args ...string) string {
		cmd := exec.Command(program, append([]string{"-u", "-S", "socket", "-f", os.DevNull}, args...)...)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput() // a failure shows as a text that never comes
		return string(out)
	}
	tmux("new-session", "-d", "-x", "100", "-y", "40", "sh", "-c", command+"; echo status $?; sleep 60")
	t.Cleanup(func() { tmux("kill-server") })
	return func(text string, keys ...string) {
		t.Helper()
		await(t, text, func() bool { return strings.Contains(tmux("capture-pane", "-p"), text) })
		if len(keys) > 0 {
			tmux(append([]string{"send-keys"}, keys...)...)
		}
	}
}

func TestWatchInATerminal(t *testing.T) {
	dir := t.TempDir()
	see := terminal(t, dir, "formic ant run --watch -o end.formic")
	see("RL  step", "m")
	see("the ant left", ",")
	see("step 12,396", "q")
	see("status 0")
	if got := formic(t, dir, "ant", "run", "--start", "end.formic", "--steps", "0", "--json"); !bytes.Contains(got, []byte(`"steps":12396,`)) {
		t.Errorf("the snapshot holds %s", got)
	}
}
