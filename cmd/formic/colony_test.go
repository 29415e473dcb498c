//go:build unix

package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image/gif"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func TestMatchDumpIsTheOfficialOne(t *testing.T) {
	brain := colonytest.Official(t, "sample.ant")
	dump := formic(t, t.TempDir(), "colony", "match", brain, brain, "--board", colonytest.Official(t, "tiny.world"), "--rounds", "10k", "--dump", "-")
	if sum := fmt.Sprintf("%x", sha256.Sum256(dump)); sum != "4373fd6de007fe024c7180b5cf0957b8b738086366a0a2eea51693758b173b7e" {
		t.Errorf("its %d bytes have the hash %s", len(dump), sum)
	}
}

func TestMatchInterruptKeepsWholeOutputs(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old.png"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("formic", "colony", "match", "--json", "--rounds", "1e9", "--every", "500", "-o", "x.gif", "-o", "x.csv", "-o", "old.png")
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
		Rounds      int
		Interrupted bool
	}
	if err := json.Unmarshal(out.Bytes(), &result); err != nil || !result.Interrupted {
		t.Fatalf("it printed %s: %v", &out, err)
	}
	if files, _ := os.ReadDir(dir); fmt.Sprint(files) != "[- old.interrupted.png - old.png - x.csv - x.gif]" || string(read(t, dir, "old.png")) != "precious" {
		t.Errorf("it left %v", files)
	}
	if _, err := gif.DecodeAll(bytes.NewReader(read(t, dir, "x.gif"))); err != nil {
		t.Error(err)
	}
	formic(t, dir, "colony", "match", "--rounds", fmt.Sprint(result.Rounds), "--every", "500", "-o", "y.csv", "-o", "y.png")
	if !bytes.Equal(read(t, dir, "x.csv"), read(t, dir, "y.csv")) || !bytes.Equal(read(t, dir, "old.interrupted.png"), read(t, dir, "y.png")) {
		t.Errorf("the outputs are not those of %d rounds", result.Rounds)
	}
}

func TestColonyWatchInATerminal(t *testing.T) {
	see := terminal(t, t.TempDir(), "stty cols 80 rows 24; formic colony watch --at 0")
	see("paused", "d", "m", "Space")
	see("delivered food", "g", "100k", "Enter")
	see("round 100,000", "g", "-99k", "Enter", ",")
	see("round 999 ", "t", "Enter", "ant 7", "Enter")
	see("markers: red:012")
	see("ant 7  state", "?")
	see("go to a round", "q")
	see("Left off after round 999 ")
	see("status 0")
}
