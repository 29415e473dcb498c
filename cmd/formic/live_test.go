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

func TestLiveInterruptKeepsWholeOutputs(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old.png"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	// At this speed a round is a tick of the clock, so the rounds tell the time.
	show := []string{"live", "--size", "64x36", "--fps", "25", "--speed", "100", "--json"}
	cmd := exec.Command("formic", append(show, "--duration", "99h", "-o", "x.gif", "-o", "old.png")...)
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
	var result struct{ Rounds int }
	if err := json.Unmarshal(out.Bytes(), &result); err != nil {
		t.Fatalf("it printed %s: %v", &out, err)
	}
	if files, _ := os.ReadDir(dir); fmt.Sprint(files) != "[- old.interrupted.png - old.png - x.gif]" || string(read(t, dir, "old.png")) != "precious" {
		t.Errorf("it left %v", files)
	}
	if _, err := gif.DecodeAll(bytes.NewReader(read(t, dir, "x.gif"))); err != nil {
		t.Error(err)
	}
	formic(t, dir, append(show, "--duration", fmt.Sprint(result.Rounds*10, "ms"), "-o", "y.png")...)
	if !bytes.Equal(read(t, dir, "old.interrupted.png"), read(t, dir, "y.png")) {
		t.Errorf("the still is not that of %d rounds", result.Rounds)
	}
}

func TestLiveInATerminalRendersAgain(t *testing.T) {
	dir := t.TempDir()
	see := terminal(t, dir, "formic live --ants 3 --size 320x180 --record take.cues -o played.png")
	see("Speed: 600", "+")
	see("Speed: 800", "g")
	see("Pattern: Soup", "Down", "Right")
	see("Density: 0.25", "s", "Enter", "rule X", "Enter")
	see(`rule "X"`, "Enter", "rule LRRL", "Enter")
	see("LRRL  recording", "r")
	see("backwards", "?")
	see("choose any control", "q")
	see("status 0")
	formic(t, dir, "live", "--cues", "take.cues", "--size", "320x180", "-o", "again.png")
	if !bytes.Equal(read(t, dir, "played.png"), read(t, dir, "again.png")) {
		t.Errorf("this take renders another picture:\n%s", read(t, dir, "take.cues"))
	}
}

func TestLiveInATerminalEndsOnTime(t *testing.T) {
	terminal(t, t.TempDir(), "formic live --duration 0.25")("Played 0.25 s: round 150,")
}
