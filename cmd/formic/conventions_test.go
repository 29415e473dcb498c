package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/cli"
	"github.com/formic-lab/formic/internal/testkit/needs"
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
			if err := json.Unmarshal([]byte(text), &document); err != nil || !slices.Contains(document.Files, file) {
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

// eachQuickRun visits each command that writes files, with its quick run less the output, and that output.
func eachQuickRun(t *testing.T, visit func(t *testing.T, cmd *cobra.Command, args []string, file string)) {
	eachCommand(cli.Root(), func(cmd *cobra.Command, path string) {
		if flags, file, ok := strings.Cut(" "+quickRuns[path], " -o "); ok {
			t.Run(path, func(t *testing.T) {
				t.Parallel()
				visit(t, cmd, strings.Fields(path+flags), file)
			})
		}
	})
}

func TestWhateverWritesPNGWritesOtherPictures(t *testing.T) {
	eachQuickRun(t, func(t *testing.T, cmd *cobra.Command, args []string, _ string) {
		if !strings.Contains(cmd.Flags().Lookup("output").Usage, " .png") {
			return
		}
		dir := t.TempDir()
		formic(t, dir, append(args, "-o", "my%20dog.png", "-o", "x.jpg", "-o", "x.JPEG", "-o", "x.ppm")...)
		want, err := png.DecodeConfig(bytes.NewReader(read(t, dir, "my%20dog.png")))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"x.jpg", "x.JPEG"} {
			if got, err := jpeg.Decode(bytes.NewReader(read(t, dir, name))); err != nil || got.Bounds().Dx() != want.Width {
				t.Errorf("%s is not the picture: %v", name, err)
			}
		}
		if !bytes.HasPrefix(read(t, dir, "x.ppm"), fmt.Appendf(nil, "P6\n%d %d\n", want.Width, want.Height)) {
			t.Error("x.ppm is not the picture")
		}
	})
}

func TestFilmsAreAlike(t *testing.T) {
	eachQuickRun(t, func(t *testing.T, cmd *cobra.Command, args []string, file string) {
		if cmd.Flags().Lookup("fps") == nil {
			return
		}
		dir := t.TempDir()
		if cmd.Name() != "live" { // whose rate is also its clock
			if got := capped(t, dir, nil, append(args, "--fps", "30000/1001", "-o", file)...); !strings.Contains(got.stderr, "for films") {
				t.Errorf("--fps without a film: %v", got)
			}
		}
		if cmd.Flags().Lookup("every") != nil {
			args = append(args, "--duration", "1")
		}
		formic(t, dir, append(args, "--fps", "1.25", "-o", "x.gif", "-o", "f%03d.jpg", "-o", "f%03d.ppm")...)
		film, err := gif.DecodeAll(bytes.NewReader(read(t, dir, "x.gif")))
		if err != nil || film.Delay[0]%80 != 0 && len(film.Delay) > 1 {
			t.Errorf("the GIF is not at 1.25 frames a second: %v", err)
		}
		if _, err := jpeg.Decode(bytes.NewReader(read(t, dir, "f000.jpg"))); err != nil || read(t, dir, "f000.ppm")[1] != '6' {
			t.Errorf("the frames are not pictures: %v", err)
		}
	})
}

func TestAnInterruptedCommandReplacesNothing(t *testing.T) {
	eachQuickRun(t, func(t *testing.T, cmd *cobra.Command, args []string, file string) {
		dir := t.TempDir()
		files := []string{file}
		for _, other := range []string{".png", ".gif"} {
			if strings.Contains(cmd.Flags().Lookup("output").Usage, " "+other) {
				files = append(files, "other"+other)
			}
		}
		for _, name := range files {
			if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600); err != nil {
				t.Fatal(err)
			}
			args = append(args, "-o", filepath.Join(dir, name))
		}
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		root := cli.Root()
		root.SetArgs(args)
		if err := root.ExecuteContext(ended); err == nil || err.Error() != "interrupted" {
			t.Errorf("it ended with %v", err)
		}
		for _, name := range files {
			if string(read(t, dir, name)) != "mine" {
				t.Errorf("%s was replaced", name)
			}
		}
		if left, _ := filepath.Glob(filepath.Join(dir, ".formic-*")); left != nil {
			t.Errorf("it left %v", left)
		}
	})
}

// writingFlags name files to write, as those do whose help lists formats.
var writingFlags = []string{"certificate", "dump", "record", "template"}

func TestEveryInputFlagHasAReader(t *testing.T) {
	eachCommand(cli.Root(), func(cmd *cobra.Command, path string) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			writes := strings.Contains(flag.Usage, "FILE (repeatable): .") || slices.Contains(writingFlags, flag.Name)
			isRead := func(r reader) bool { return strings.Contains(r.command, "--"+flag.Name+" ") }
			isSecret := strings.HasPrefix(flag.Name, "cluster-")
			if strings.Contains(flag.Value.Type(), "FILE") && !writes && !isSecret && !slices.ContainsFunc(readers, isRead) {
				t.Errorf("%s --%s reads a file: add it to readers", path, flag.Name)
			}
		})
	})
}

// Each reader's command is given an output that is a link to its input.
func TestNoOutputReplacesAnInput(t *testing.T) {
	w := newWorkbench(t)
	for _, r := range readers {
		cmd, _, _ := cli.Root().Find(strings.Fields(r.command))
		_, file, writes := strings.Cut(" "+quickRuns[strings.TrimPrefix(cmd.CommandPath(), "formic ")], " -o ")
		if !writes || r.accepts == anew || strings.Contains(r.command, "--check") {
			continue
		}
		t.Run(r.file, func(t *testing.T) {
			t.Parallel()
			if r.needs != "" {
				needs.Program(t, r.needs)
			}
			clean := w.sample(t, r)
			got, dir := w.run(t, r.command+" -o "+file, r.file, func(path string) (io.Reader, error) {
				link := filepath.Join(strings.TrimSuffix(path, filepath.FromSlash(r.file)), file)
				return nil, errors.Join(os.WriteFile(path, []byte(clean), 0o600), os.Symlink(path, link))
			})
			if got.status != 2 || !got.refused() || !strings.Contains(got.stderr, "would replace") {
				t.Errorf("it was not refused: %v", got)
			}
			if string(read(t, dir, r.file)) != clean {
				t.Error("the input was replaced")
			}
		})
	}
}
