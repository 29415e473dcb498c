//go:build install && linux

package installtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

const (
	module = "github.com/formic-lab/formic"
	number = "1.987.6"
	tag    = "v" + number
)

// A trial is a release of the checkout as it stands, under a made-up tag.
type trial struct {
	repository string
	env        []string // for git and Go
}

// newTrial commits and tags a copy of the checkout. Git takes it for the module's home,
// and may use no network.
func newTrial(t *testing.T) trial {
	needs.Program(t, "git")
	r := trial{repository: t.TempDir()}
	config := filepath.Join(t.TempDir(), "gitconfig")
	must(t, os.WriteFile(config, []byte("[user]\nname = Trial\nemail = trial@example.org\n"+
		"[url \"file://"+r.repository+"\"]\ninsteadOf = https://"+module+"\n"), 0o600))
	r.env = []string{"GIT_CONFIG_GLOBAL=" + config, "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		// As in a release, so that each package is compiled once.
		"CGO_ENABLED=0", "GOFLAGS=-trimpath -buildvcs=true -modcacherw"}

	checkout, err := filepath.Abs("../../..")
	must(t, err)
	run(t, checkout, nil, "go", "mod", "download")
	// Go notes every version that it fetches or stamps in its module cache, so the trial has its
	// own. The machine's serves the dependencies, as a proxy.
	shared := filepath.Join(strings.TrimSpace(run(t, checkout, nil, "go", "env", "GOMODCACHE")), "cache/download")
	r.env = append(r.env, "GOMODCACHE="+t.TempDir(), "GOPROXY=file://"+shared, "GOPRIVATE="+module, "GONOPROXY="+module, "GOSUMDB=off")
	t.Cleanup(func() {
		if left, _ := filepath.Glob(filepath.Join(shared, module, "@v/v1.987.*")); len(left) > 0 {
			t.Error("made-up versions are in the machine's module cache:", left)
		}
	})
	r.run(t, "git", "init")
	r.run(t, "git", "remote", "add", "origin", "https://"+module)
	r.run(t, "git", "--work-tree="+checkout, "add", "--all")
	r.run(t, "git", "commit", "-m", "Trial")
	r.run(t, "git", "reset", "--hard")
	r.run(t, "git", "tag", tag)
	r.run(t, "go", "mod", "download") // while -modcacherw applies, so that the cache can be removed
	return r
}

func (r trial) run(t *testing.T, args ...string) string {
	t.Helper()
	return run(t, r.repository, r.env, args...)
}

func (r trial) release(t *testing.T) {
	for _, program := range []string{"make", "goreleaser", "cc", "x86_64-w64-mingw32-gcc", "zig"} {
		needs.Program(t, program)
	}
	start := time.Now()
	r.run(t, "make", "release", "FORMIC_TRIAL=1")
	t.Log("make release took", time.Since(start).Round(time.Second))
}

func (r trial) artefact(name string) string {
	return filepath.Join(r.repository, "dist/release", name)
}

// unpack returns the one folder that an archive holds, such as that of formic for linux_amd64.
func (r trial) unpack(t *testing.T, product, target string) string {
	t.Helper()
	name, folder := product+"_"+number+"_"+target, t.TempDir()
	if strings.HasPrefix(target, "windows") {
		run(t, folder, nil, needs.Program(t, "unzip"), r.artefact(name+".zip"))
	} else {
		run(t, folder, nil, "tar", "xf", r.artefact(name+".tar.gz"))
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 1 || entries[0].Name() != name {
		t.Fatalf("%s holds %v", name, entries)
	}
	return filepath.Join(folder, name)
}

// run returns the standard output of a program that must succeed.
func run(t *testing.T, folder string, env []string, args ...string) string {
	t.Helper()
	out, said, err := try(t, folder, env, args...)
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", strings.Join(args, " "), err, out, said)
	}
	return out
}

func try(t *testing.T, folder string, env []string, args ...string) (out, said string, err error) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), args[0], args[1:]...)
	cmd.Dir = folder
	cmd.Env = append(cmd.Environ(), env...)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err = cmd.Run()
	return stdout.String(), stderr.String(), err
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(data)
}

func wantIn(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in %.1000q", part, text)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
