//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestRunGoesOnAfterAKillAndAnInterrupt(t *testing.T) {
	needs.Slow(t)
	dir := t.TempDir()
	const world = "ant run RLR --world torus --size 90 --ants 2 --until recur --colour age --json "
	var saved []byte
	var out bytes.Buffer
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		args := strings.Fields(world + "--steps 1e15 --checkpoint x.save")
		cmd := exec.Command("formic", args...)
		cmd.Dir, cmd.Stdout = dir, &out
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Process.Kill() })
		await(t, "a save", func() bool {
			now, _ := os.ReadFile(filepath.Join(dir, "x.save"))
			return !bytes.Equal(now, saved)
		})
		rival := exec.Command("formic", "ant", "run", "--checkpoint", "x.save")
		rival.Dir = dir
		if said, _ := rival.CombinedOutput(); !bytes.Contains(said, []byte("another run is writing it")) {
			t.Errorf("a second run was let in: %s", said)
		}
		_ = cmd.Process.Signal(signal)
		_ = cmd.Wait()
		saved = read(t, dir, "x.save")
	}
	var reached struct{ Steps int64 }
	if err := json.Unmarshal(out.Bytes(), &reached); err != nil {
		t.Fatalf("it printed %s: %v", &out, err)
	}
	further := fmt.Sprint(world, "--steps ", reached.Steps+1000)
	formic(t, dir, strings.Fields(further+" --checkpoint x.save -o a.png -o a.formic")...)
	formic(t, dir, strings.Fields(further+" -o b.png -o b.formic")...)
	for _, ext := range []string{".png", ".formic"} {
		if !bytes.Equal(read(t, dir, "a"+ext), read(t, dir, "b"+ext)) {
			t.Errorf("the %s is not that of an unbroken run", ext)
		}
	}
}

func TestStoredCheckpointGoesOn(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "x.save"), read(t, "testdata/released/v1-run.checkpoint"), 0o600); err != nil {
		t.Fatal(err)
	}
	out := formic(t, dir, strings.Fields("ant run --world torus --size 5 --until recur --colour age --checkpoint x.save")...)
	if !bytes.Contains(out, []byte("recurred after 11,710 steps")) {
		t.Errorf("it printed %s", out)
	}
}

func TestLookForAHighwayGoesOnAfterAKill(t *testing.T) {
	needs.Slow(t)
	dir := t.TempDir()
	args := strings.Fields("ant run RRLRLLRLLLRRRRRRR --until highway --steps 4e9 --json --checkpoint x.save")
	cmd := exec.Command("formic", args...)
	cmd.Dir = dir
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	await(t, "a save", func() bool {
		saved, _ := os.ReadFile(filepath.Join(dir, "x.save"))
		return len(saved) > 0
	})
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	if out := formic(t, dir, args...); !bytes.Contains(out, []byte(`"steps":58839770,"population":5125873,`)) {
		t.Errorf("it printed %s", out)
	}
}
