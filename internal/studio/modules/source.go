package modules

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
)

// An origin is what a program knows of its source. Any of it may be missing.
type origin struct {
	folder   string
	version  string // one that Go can fetch
	revision string
	modified bool
}

func thisProgram() (o origin) {
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		o.folder = filepath.Join(file, "..", "..", "..", "..")
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return o
	}
	if v := info.Main.Version; strings.HasPrefix(v, "v") && !strings.HasSuffix(v, "+dirty") {
		o.version = v
	}
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			o.revision = setting.Value
		case "vcs.modified":
			o.modified = setting.Value == "true"
		}
	}
	return o
}

// findSource returns the checkout that the program came from if it is still the same, or
// else its version's folder in Go's module cache.
func findSource(ctx context.Context, page Files, o origin) (string, error) {
	// A program that was built with -trimpath can only look where it is run.
	if folder := cmp.Or(o.folder, "."); holdsPage(folder, page) && o.isAt(ctx, folder) {
		return folder, nil
	}
	if o.version == "" {
		return "", errors.New("the source that this formic was built from has changed or moved: " +
			"build formic again, and export from its folder")
	}
	// Outside any module, whose go.sum this might change.
	out, err := output(goCommand(ctx, os.TempDir(), "mod", "download", "-json", modulePath+"@"+o.version))
	var module struct{ Dir, Error string }
	if json.Unmarshal([]byte(out), &module) == nil && module.Error != "" {
		err = errors.New(module.Error)
	} else if err == nil && !holdsPage(module.Dir, page) {
		err = errors.New("it has another page")
	}
	if err != nil {
		return "", fmt.Errorf("the source of formic %s cannot be fetched: "+
			"check the connection, or build formic again from a checkout\n (%w)", o.version, err)
	}
	return module.Dir, nil
}

func holdsPage(source string, page Files) bool {
	found, err := Read(os.DirFS(filepath.Join(source, pageFolder)))
	return err == nil && found.Digest() == page.Digest()
}

// isAt reports whether a checkout is as the program's stamp says.
func (o origin) isAt(ctx context.Context, folder string) bool {
	if o.revision == "" {
		return o.version == "" || o.folder != ""
	}
	git := func(args ...string) (string, error) {
		return output(exec.CommandContext(ctx, "git", append([]string{"-C", folder}, args...)...))
	}
	if head, err := git("rev-parse", "HEAD"); err != nil || head != o.revision {
		return false
	}
	// Untracked files do not count: an earlier export may be among them.
	changes, err := git("status", "--porcelain", "--untracked-files=no")
	return err == nil && (o.modified || changes == "")
}
