package safefile

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestFilesThatGoTogetherAreUndoneTogether(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("old", []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	var files []*File
	for range 3 {
		f, err := Create("any")
		if err != nil {
			t.Fatal(err)
		}
		defer f.Discard()
		files = append(files, f)
	}
	if CommitTogether(files, []string{"old", "new", "nowhere/x"}) == nil {
		t.Fatal("a missing folder was written to")
	}
	entries, _ := os.ReadDir(".")
	if data, _ := os.ReadFile("old"); string(data) != "old" || len(entries) != 1 {
		t.Errorf("the old file holds %q, among %v", data, entries)
	}
}

func TestWhatAKilledRunLeftIsCleared(t *testing.T) {
	ended := exec.Command(os.Args[0], "-test.run=^$")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	stays := map[string]bool{
		fmt.Sprint(hiddenPrefix(), ended.Process.Pid, "-A"):       false,
		fmt.Sprint(hiddenPrefix(), os.Getpid(), "-B"):             true,
		fmt.Sprint(".formic-elsewhere-", ended.Process.Pid, "-C"): true,
	}
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(dir, name, "frames"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := Check(filepath.Join(dir, "x")); err != nil {
		t.Fatal(err)
	}
	for name, want := range stays {
		if Taken(filepath.Join(dir, name)) != want {
			t.Errorf("%s: staying is not %v", name, want)
		}
	}
}
