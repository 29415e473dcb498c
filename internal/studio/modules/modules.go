// Package modules supplies the static site's WebAssembly: embedded in a release, and
// otherwise built with Go from the source that the program was built from.
package modules

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/formic-lab/formic/internal/licences"
	"github.com/formic-lab/formic/internal/safefile"
)

const (
	// Extension is that of a gzipped module. No host knows it, so none claims an encoding for it.
	Extension = ".wasmz"

	modulePath = "github.com/formic-lab/formic"
	mains      = "./internal/studio/wasm/"
	pageFolder = "internal/studio/page"
)

// Files maps slash-separated names to contents.
type Files map[string][]byte

// Read returns all the files of a folder, but those that go:embed leaves out.
func Read(folder fs.FS) (Files, error) {
	files := Files{}
	return files, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.Contains("/"+name, "/.") && !strings.Contains("/"+name, "/_") {
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// embedded is nil unless the program is built with the tag embedwasm.
var embedded fs.FS

// For returns the named modules that go with the page, with Go's loader and the licences of all
// that is in them. If they must be built, progress hears how many have been.
func For(ctx context.Context, names []string, page Files, progress func(done int)) (Files, error) {
	if embedded != nil {
		return takeEmbedded(embedded, page)
	}
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("this formic builds the site's engines with Go, which is not on the PATH: " +
			"install Go from https://go.dev/dl/, or use a released formic, which holds them")
	}
	source, err := findSource(ctx, page, thisProgram())
	if err != nil {
		return nil, err
	}
	return build(ctx, names, source, gzip.DefaultCompression, progress)
}

// build compiles the modules in the folder that holds formic's go.mod, and gzips them at that level.
func build(ctx context.Context, names []string, source string, level int, progress func(done int)) (Files, error) {
	folder, remove, err := safefile.Stage(os.TempDir())
	if err != nil {
		return nil, safefile.Explain("a folder in "+os.TempDir(), err)
	}
	defer remove()
	files, err := companions(ctx, source)
	if err != nil {
		return nil, err
	}
	// Each is packed while the next is built.
	packed := make([][]byte, len(names))
	var packing errgroup.Group
	for i, name := range names {
		progress(i)
		path := filepath.Join(folder, name)
		cmd := goCommand(ctx, source, "build", "-mod=readonly", "-trimpath", "-buildvcs=false",
			"-ldflags=-s -w", "-o", path, mains+name)
		cmd.Env = append(cmd.Env, "GOTMPDIR="+folder) // an interrupted build leaves its work behind
		if _, err = output(cmd); err != nil {
			break
		}
		packing.Go(func() (err error) {
			packed[i], err = pack(path, level)
			return err
		})
	}
	if err := errors.Join(err, packing.Wait()); err != nil {
		return nil, err
	}
	for i, name := range names {
		files[name+Extension] = packed[i]
	}
	return files, nil
}

func pack(path string, level int) ([]byte, error) {
	code, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, level)
	_, err = w.Write(code)
	err = errors.Join(err, w.Close())
	return packed.Bytes(), err
}

// companions returns the loader of the toolchain that builds the modules, and the licences.
func companions(ctx context.Context, source string) (Files, error) {
	root, err := output(goCommand(ctx, source, "env", "GOROOT"))
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, fmt.Errorf("%w: install the whole of Go, from https://go.dev/dl/", err)
	}
	linked, err := output(goCommand(ctx, source, "list", "-mod=readonly", "-buildvcs=false",
		"-deps", "-f", licences.Format, mains+"..."))
	if err != nil {
		return nil, err
	}
	texts, err := licences.Gather(root, linked)
	const preface = "The modules hold code under these licences. wasm_exec.js is part of Go, as is golang.org/x.\n"
	return Files{"wasm_exec.js": loader, "LICENSES.txt": append([]byte(preface), texts...)}, err
}

func goCommand(ctx context.Context, folder string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOWORK=off")
	return cmd
}

func output(cmd *exec.Cmd) (string, error) {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", strings.Join(cmd.Args[:2], " "), err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSpace(string(out)), err
}
