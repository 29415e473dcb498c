//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func startTournament(t *testing.T, dir string, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command("formic", append([]string{"colony", "tournament", "forager", "wanderer", "idle"}, args...)...)
	cmd.Dir, cmd.Stdout = dir, new(bytes.Buffer)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	return cmd
}

func awaitMatches(t *testing.T, dir string, matches int) {
	t.Helper()
	await(t, "results", func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, "cup.jsonl"))
		return bytes.Count(data, []byte("\n")) > matches
	})
}

func TestTournamentGoesOnAfterKills(t *testing.T) {
	dir, plan := t.TempDir(), []string{"--boards", "12", "--rounds", "3k", "--json"}
	for _, matches := range []int{1, 30} {
		cmd := startTournament(t, dir, append(plan, "-o", "cup.jsonl")...)
		awaitMatches(t, dir, matches)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	killed := read(t, dir, "cup.jsonl")
	torn := killed[:len(killed)-9]
	if err := os.WriteFile(filepath.Join(dir, "cup.jsonl"), torn, 0o600); err != nil {
		t.Fatal(err)
	}
	finish := func(journal string) []byte {
		args := append([]string{"colony", "tournament", "forager", "wanderer", "idle", "-o", journal}, plan...)
		return bytes.Replace(formic(t, dir, args...), []byte(`"files":["`+journal+`"]`), nil, 1)
	}
	resumed := fmt.Appendf(nil, `"resumed":%d,`, bytes.Count(torn, []byte("\n"))-1)
	if got, want := finish("cup.jsonl"), finish("unbroken.jsonl"); !bytes.Equal(got, bytes.Replace(want, []byte(`"resumed":0,`), resumed, 1)) {
		t.Errorf("the report is not that of an unbroken run with %s: %s", resumed, got)
	}
	if !bytes.Equal(read(t, dir, "cup.jsonl"), read(t, dir, "unbroken.jsonl")) {
		t.Error("the file is not that of an unbroken run")
	}
}

func TestTournamentKeepsOthersOutAndSurvivesInterruption(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old.csv"), []byte("precious"), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := startTournament(t, dir, "--seeds", "1000", "-o", "cup.jsonl", "-o", "old.csv", "-o", "x.html", "--json")
	awaitMatches(t, dir, 1)
	second := exec.Command("formic", "colony", "tournament", "-o", filepath.Join(dir, "cup.jsonl"))
	if out, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 1 || !bytes.Contains(out, []byte("another tournament is writing it")) {
		t.Errorf("a second run said %s", out)
	}
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("it ended with %v", err)
	}
	var report struct{ Played, Left int }
	err := json.Unmarshal(cmd.Stdout.(*bytes.Buffer).Bytes(), &report)
	if kept := bytes.Count(read(t, dir, "cup.jsonl"), []byte("\n")) - 1; err != nil || report.Played != kept || report.Left != 60_000-kept {
		t.Errorf("it kept %d, and reported %+v: %v", kept, report, err)
	}
	if string(read(t, dir, "old.csv")) != "precious" || len(read(t, dir, "old.interrupted.csv")) == 0 || !bytes.Contains(read(t, dir, "x.html"), []byte("was interrupted")) {
		t.Error("the reports are not those of an interrupted run")
	}
}

func TestTournamentSaysWhenItCannotGoOn(t *testing.T) {
	// With no results file, nothing shows that play has begun. A signal that comes
	// sooner only ends the program, so each try gives it a little longer.
	polls := 5
	await(t, "a signal to come during play", func() bool {
		cmd, waited := startTournament(t, t.TempDir(), "--seeds", "1000"), 0
		await(t, "a moment", func() bool { waited++; return waited > polls })
		_ = cmd.Process.Signal(os.Interrupt)
		if polls *= 2; cmd.Wait() == nil || cmd.ProcessState.ExitCode() != 130 {
			return false
		}
		if out := cmd.Stdout.(*bytes.Buffer).Bytes(); !bytes.Contains(out, []byte("it cannot go on from here, as it could with -o results.jsonl")) {
			t.Errorf("it said %s", out)
		}
		return true
	})
}

func TestEachCommandOfAReportReplaysItsMatch(t *testing.T) {
	bash, dir := needs.Program(t, "bash"), t.TempDir()
	formic(t, dir, "colony", "build", "forager", "-o", "x.ant")
	formic(t, dir, "colony", "world", "--seed", "2", "-o", "a $world.world")
	for _, name := range []string{"-it's  <b> & `me`.ant", "new\nline é.ant"} {
		if err := os.WriteFile(filepath.Join(dir, name), read(t, dir, "x.ant"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Remove(filepath.Join(dir, "x.ant")); err != nil {
		t.Fatal(err)
	} else if err := syscall.Mkfifo(filepath.Join(dir, "pipe.ant"), 0o600); err != nil {
		t.Fatal(err)
	}
	type scored struct {
		Red, Black colony.Tally
		Winner     string
	}
	var report struct {
		Matches []struct {
			scored
			Command string
		}
	}
	out := formic(t, dir, "colony", "tournament", "wanderer", ".", "--gauntlet", "--boards", "1", "--boards", ".", "--seeds", "2", "--rounds", "3k", "--json", "-o", "x.html")
	if err := json.Unmarshal(out, &report); err != nil {
		t.Fatal(err)
	}
	want, different := map[string]scored{}, map[scored]bool{}
	for _, m := range report.Matches {
		want[m.Command], different[m.scored] = m.scored, true
	}
	shown := regexp.MustCompile(`<code>(formic .*?)</code>`).FindAllSubmatch(read(t, dir, "x.html"), -1)
	const inFeedback = 3 + 2 // each entry's worst match, and each hand-in's against a built-in brain
	if len(shown) != 16+inFeedback || len(want) != 16 || len(different) < 6 {
		t.Fatalf("%d commands are shown for %s", len(shown), out)
	}
	for _, code := range shown {
		var got scored
		command := html.UnescapeString(string(code[1]))
		cmd := exec.Command(bash, "-c", command+" --json")
		cmd.Dir = dir
		if out, err := cmd.Output(); err != nil || json.Unmarshal(out, &got) != nil || got != want[command] {
			t.Errorf("%s gives %s, not %+v: %v", command, out, want[command], err)
		}
	}
}
