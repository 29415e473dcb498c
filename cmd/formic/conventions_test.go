package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/cli"
)

// quickRuns has a short run of each command that writes files. Its last word is the file.
var quickRuns = map[string]string{
	"ant run":           "--soup 0.1 --size 8 --steps 9 -o x.txt",
	"ant analyze":       "--soup 0.1 --size 8 --steps 9 -o x.txt",
	"ant search":        "--colours 2 --steps 9 -o x.csv",
	"ant design":        "--size 8 --budget 1k -o x.txt",
	"live":              "--duration 0.1 --size 64x36 -o x.png",
	"colony build":      "idle -o x.ant",
	"colony match":      "idle idle --rounds 1 -o x.csv",
	"colony tournament": "idle wanderer --boards 1 --rounds 1 -o x.csv",
	"colony tune":       "wanderer --budget 200 --rounds 1 -o x.brain",
	"colony world":      "-o x.world",
	"life":              "--size 8 --steps 1 -o x.txt",
	"cave":              "-o x.txt",
	"maze":              "-o x.txt",
	"evolve":            "--size 16 --budget 1 --unseen 1 --rules 1 -o x.json",
	"shape":             "--size 12 --iterations 1 -o x.csv",
	"music":             "--bars 1 -o x.mid",
}

// eachCommand visits the commands that do something, with the words that name them.
func eachCommand(cmd *cobra.Command, visit func(cmd *cobra.Command, path string)) {
	for _, member := range cmd.Commands() {
		if !member.HasSubCommands() && member.IsAvailableCommand() {
			visit(member, strings.TrimPrefix(member.CommandPath(), "formic "))
		} else if member.Name() != "completion" {
			eachCommand(member, visit)
		}
	}
}

func TestCommandsBehaveAlike(t *testing.T) {
	eachCommand(cli.Root(), func(cmd *cobra.Command, path string) {
		if cmd.Flags().Lookup("output") == nil {
			return
		}
		picksSeed := cmd.Flags().Lookup("seed") != nil && strings.Contains(cmd.Flags().Lookup("seed").Usage, "printed")
		t.Run(path, func(t *testing.T) {
			t.Parallel()
			flags, ok := quickRuns[path]
			if !ok {
				t.Fatal("add a quick run")
			}
			file := flags[strings.LastIndex(flags, " ")+1:]
			run := func(more string, status int) (stdout, stderr string) {
				t.Helper()
				var out, errs bytes.Buffer
				formic := exec.Command("formic", strings.Fields(path+" "+flags+" "+more)...)
				formic.Dir, formic.Stdout, formic.Stderr = t.TempDir(), &out, &errs
				if err := formic.Run(); formic.ProcessState.ExitCode() != status {
					t.Fatalf("%s: %v, want status %d\n%s", more, err, status, &errs)
				} else if _, err := os.Stat(filepath.Join(formic.Dir, file)); (err == nil) != (status == 0) {
					t.Errorf("%s: status %d, but %s: %v", more, status, file, err)
				}
				return out.String(), errs.String()
			}

			text, _ := run("-o ./"+file, 0)
			if n := len(regexp.MustCompile(`(?m)^Wrote (\./)?`+file+`( \(.*\))?\.$`).FindAllString(text, -1)); n != 1 {
				t.Errorf("%d lines say that it wrote the file:\n%s", n, text)
			} else if picksSeed && !regexp.MustCompile(`[Ss]eed \d+`).MatchString(text) {
				t.Errorf("the seed is not printed:\n%s", text)
			}

			var document struct{ Files []string }
			text, _ = run("--json", 0)
			if err := json.Unmarshal([]byte(text), &document); err != nil || document.Files != nil && !slices.Contains(document.Files, file) {
				t.Errorf("--json is not one document, or lacks the file (%v):\n%s", err, text)
			}

			for more, want := range map[string]struct {
				status int
				line   string
			}{
				"-o y.doc":           {2, `-o "y.doc": the extension picks the format; use \.`},
				"--jsno":             {2, `unknown flag: --jsno; did you mean --json\?`},
				"-o nowhere/" + file: {1, `cannot write nowhere.*folder does not exist`},
			} {
				if text, complaint := run(more, want.status); text != "" || !regexp.MustCompile(`^formic: `+want.line+`.*\n$`).MatchString(complaint) {
					t.Errorf("%s printed %q and %q", more, text, complaint)
				}
			}
		})
	})
}
