package dist

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/formic-lab/formic/live"
)

// Options say what to build.
type Options struct {
	Dir     string // where the results go
	System  string // "linux", "windows" or "darwin"; "" for this machine's
	APIs    []API  // nil for all
	Overlay string // a file for go build's -overlay, or ""
	// Bare leaves out what no host loads: the self-test, Kdenlive's XML and the licence.
	Bare bool
}

// Root returns the top of the module that holds the current folder.
func Root() (string, error) {
	out, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return "", fmt.Errorf("finding formic's sources: %w", err)
	}
	return strings.TrimSpace(string(out)), nil
}

// Build builds the plugins. An API that has no shim is skipped.
func Build(ctx context.Context, o Options) (err error) {
	if o.System == "" {
		o.System = runtime.GOOS
	}
	if o.APIs == nil {
		o.APIs = APIs()
	}
	if o.Dir, err = filepath.Abs(o.Dir); err != nil {
		return err
	}
	b := builder{Options: o, ctx: ctx}
	if b.root, err = Root(); err != nil {
		return err
	}
	if b.work, err = os.MkdirTemp("", "formic-build"); err != nil {
		return err
	}
	defer os.RemoveAll(b.work)
	if b.tools, err = findTools(o.System, b.work); err != nil {
		return err
	}
	core, err := b.core()
	if err != nil {
		return err
	}
	for _, api := range o.APIs {
		if len(b.sources(string(api), "shim")) == 0 {
			continue
		}
		for _, v := range []live.Variant{live.Source, live.Over} {
			if err := b.plugin(api, v, core); err != nil {
				return err
			}
		}
	}
	if o.Bare {
		return nil
	}
	return b.extras()
}

type builder struct {
	Options
	ctx        context.Context
	tools      tools
	root, work string
}

func (b *builder) core() ([]byte, error) {
	return b.link(func(c compiler, out string) error {
		env := []string{"CGO_ENABLED=1", "GOOS=" + b.System, "GOARCH=" + c.arch, "CC=" + strings.Join(c.command, " ")}
		return b.run(env, "go", "build", "-trimpath", "-tags=plugin", "-buildmode=c-shared", "-overlay="+b.Overlay,
			"-ldflags=-s -w -extldflags '"+strings.Join(b.tools.core, " ")+"'", "-o", out, "./plugin/core")
	})
}

func (b *builder) plugin(api API, v live.Variant, core []byte) error {
	shim, err := b.compile(slices.Concat(
		[]string{"-fvisibility=hidden", "-Iplugin/loader", fmt.Sprintf("-DFORMIC_OVER=%d", v)},
		b.sources(string(api), "shim"), b.sources("loader"), b.tools.shim))
	if err != nil {
		return err
	}
	paths := Paths(b.System, api, v)
	for _, path := range paths {
		if err := b.install(path, shim, 0o755); err != nil {
			return err
		}
	}
	if err := b.install(filepath.Join(filepath.Dir(paths[0]), CoreFile), core, 0o755); err != nil {
		return err
	}
	return b.finishBundle(api, v)
}

func (b *builder) extras() error {
	program, err := b.compile(slices.Concat(b.sources("selftest"), b.tools.program))
	if err != nil {
		return err
	}
	if err := b.install(SelfTest(b.System), program, 0o755); err != nil {
		return err
	}
	licence, err := os.ReadFile(filepath.Join(b.root, "LICENSE"))
	if err != nil {
		return err
	}
	if err := b.install("LICENSE", licence, 0o644); err != nil {
		return err
	}
	if !slices.Contains(b.APIs, Frei0r) || len(b.sources("frei0r", "shim")) == 0 {
		return nil
	}
	dir := filepath.Join(b.Dir, string(Frei0r), "kdenlive")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return b.run(nil, "go", "run", "./plugin/frei0r/kdenlive", dir)
}

// sources lists the C files in a folder of plugin/, relative to the module's top.
func (b *builder) sources(folder ...string) (files []string) {
	dir := filepath.Join("plugin", filepath.Join(folder...))
	entries, _ := os.ReadDir(filepath.Join(b.root, dir))
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".c" {
			files = append(files, filepath.Join(dir, entry.Name()))
		}
	}
	return files
}

func (b *builder) compile(args []string) ([]byte, error) {
	return b.link(func(c compiler, out string) error {
		return b.run(nil, slices.Concat(c.command, []string{"-O2", "-Wall", "-o", out}, args)...)
	})
}

// link makes a binary for each of the system's processors, and returns them as one.
func (b *builder) link(build func(c compiler, out string) error) ([]byte, error) {
	var parts [][]byte
	for _, c := range b.tools.compilers {
		// With an extension, so that no linker adds one.
		out := filepath.Join(b.work, "formic.bin")
		if err := build(c, out); err != nil {
			return nil, err
		}
		part, err := os.ReadFile(out)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	if len(parts) == 1 {
		return parts[0], nil
	}
	return universal(parts)
}

// install makes a new file rather than overwrite one that a host may have mapped.
func (b *builder) install(name string, data []byte, mode os.FileMode) error {
	path := filepath.Join(b.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.Remove(path); err != nil && !os.IsNotExist(err) {
		return err
	}
	return os.WriteFile(path, data, mode)
}

func (b *builder) run(env []string, args ...string) error {
	cmd := exec.CommandContext(b.ctx, args[0], args[1:]...)
	cmd.Dir = b.root
	cmd.Env = append(cmd.Environ(), env...)
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", strings.Join(args, " "), err, out)
	}
	return nil
}
