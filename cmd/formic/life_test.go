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
	"testing"
)

func TestInterruptedLifeKeepsWholeOutputs(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old.rle"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	world := []string{"life", "seeds", "--world", "torus", "--size", "200", "--seed", "1", "--scale", "1", "--json"}
	cmd := exec.Command("formic", append(world, "--steps", "1e5", "--every", "1", "-o", "x.gif", "-o", "old.rle")...)
	var out bytes.Buffer
	cmd.Dir, cmd.Stdout = dir, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	awaitFilm(t, dir)
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	var result struct {
		Steps int64
		Stop  string
	}
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || json.Unmarshal(out.Bytes(), &result) != nil || result.Stop != "interrupted" {
		t.Fatalf("%v, after printing %s", cmd.ProcessState, &out)
	}
	if _, err := gif.DecodeAll(bytes.NewReader(read(t, dir, "x.gif"))); err != nil {
		t.Error(err)
	}
	formic(t, dir, append(world, "--steps", fmt.Sprint(result.Steps), "-o", "again.rle")...)
	if string(read(t, dir, "old.rle")) != "precious" || !bytes.Equal(read(t, dir, "old.interrupted.rle"), read(t, dir, "again.rle")) {
		t.Errorf("the old file was harmed, or the new one is not of step %d", result.Steps)
	}
}
