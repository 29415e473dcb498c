package main

import (
	"errors"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"formic": main}) }

func params() testscript.Params {
	return testscript.Params{
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"refuses": refuses, "frames": frames, "pixel": pixel, "only": only, "serves": serves, "clustered": clustered,
		},
		// [!has:ffmpeg] skip: as [!exec:ffmpeg], but CI must have the program.
		// [!slow] stop: what follows is for make test-all and CI.
		Condition: func(condition string) (bool, error) {
			if condition == "slow" {
				return needs.All(), nil
			}
			program, ok := strings.CutPrefix(condition, "has:")
			if !ok {
				return false, fmt.Errorf("unknown condition %q", condition)
			}
			_, err := exec.LookPath(program)
			if os.Getenv("CI") != "true" {
				return err == nil, nil
			}
			return true, err
		},
	}
}

func TestScripts(t *testing.T) {
	p := params()
	p.Dir = "testdata"
	testscript.Run(t, p)
}

// refuses STATUS PATTERN ARGS... wants one line on standard error, and nothing else.
func refuses(ts *testscript.TestScript, _ bool, args []string) {
	exit, ok := errors.AsType[*exec.ExitError](ts.Exec("formic", args[2:]...))
	message := ts.ReadFile("stderr")
	switch {
	case !ok || strconv.Itoa(exit.ExitCode()) != args[0]:
		ts.Fatalf("got %v, want status %s", exit, args[0])
	case !regexp.MustCompile(args[1]).MatchString(message):
		ts.Fatalf("the message lacks %q", args[1])
	case strings.Count(message, "\n") != 1 || ts.ReadFile("stdout") != "":
		ts.Fatalf("there is more than one line")
	}
}

// frames FILM N counts frames. Any film but a GIF needs ffprobe.
func frames(ts *testscript.TestScript, _ bool, args []string) {
	var got string
	if filepath.Ext(args[0]) == ".gif" {
		film, err := gif.DecodeAll(strings.NewReader(ts.ReadFile(args[0])))
		ts.Check(err)
		got = fmt.Sprint(len(film.Image))
	} else {
		ts.Check(ts.Exec("ffprobe", "-v", "error", "-count_frames", "-show_entries", "stream=nb_read_frames", "-of", "default=nw=1:nk=1", args[0]))
		got = strings.TrimSpace(ts.ReadFile("stdout"))
	}
	if got != args[1] {
		ts.Fatalf("%s has %s frames, want %s", args[0], got, args[1])
	}
}

// pixel PNG X Y RRGGBB looks at one pixel.
func pixel(ts *testscript.TestScript, _ bool, args []string) {
	img, err := png.Decode(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	var x, y int
	_, err = fmt.Sscan(args[1]+" "+args[2], &x, &y)
	ts.Check(err)
	r, g, b, _ := img.At(x, y).RGBA()
	if got := fmt.Sprintf("%02x%02x%02x", r>>8, g>>8, b>>8); got != args[3] {
		ts.Fatalf("the pixel is %s", got)
	}
}

// only DIR NAMES... wants exactly those files, hidden ones included.
func only(ts *testscript.TestScript, _ bool, args []string) {
	paths, err := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "*"))
	ts.Check(err)
	for i, path := range paths {
		paths[i] = filepath.Base(path)
	}
	if got := strings.Join(paths, " "); got != strings.Join(args[1:], " ") {
		ts.Fatalf("%s holds %q", args[0], got)
	}
}
