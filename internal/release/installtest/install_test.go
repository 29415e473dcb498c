//go:build install && linux

package installtest

import (
	"debug/buildinfo"
	"image/gif"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio"
	"github.com/formic-lab/formic/internal/studio/modules"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/plugin/dist"
)

func TestRelease(t *testing.T) {
	r := newTrial(t)
	r.release(t)
	for name, test := range map[string]func(*testing.T){
		"files": r.testFiles, "archive": r.testArchive, "deb": r.testDeb, "plugins": r.testPlugins,
		"go install": r.testGoInstall, "checkout": r.testCheckout, "elsewhere": r.testElsewhere,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t)
		})
	}
}

// testFiles includes the builds that nothing here can run.
func (r trial) testFiles(t *testing.T) {
	checked := run(t, r.artefact(""), []string{"LC_ALL=C"}, "sha256sum", "--check", "checksums.txt")
	if strings.Count(checked, ": OK\n") != 6+2+3 {
		t.Errorf("want six archives, two packages and three sets of plugins:\n%s", checked)
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			folder := r.unpack(t, "formic", system+"_"+processor)
			program := filepath.Join(folder, "formic")
			if system == "windows" {
				program += ".exe"
			}
			info, err := buildinfo.ReadFile(program)
			must(t, err)
			wantIn(t, info.String(), module+"\t"+tag+"\t", "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0", "-tags=embedwasm", "vcs.modified=false")
			licences := read(t, folder, "LICENSES.txt")
			for _, linked := range append(info.Deps, &info.Main) {
				wantIn(t, licences, "==== "+linked.Path+": ")
			}
		}
	}
}

func (r trial) testArchive(t *testing.T) {
	folder := r.unpack(t, "formic", "linux_amd64")
	program := filepath.Join(folder, "formic")
	wantWorking(t, program)
	wantSite(t, program, "PATH="+t.TempDir())
	wantManPages(t, program, filepath.Join(folder, "man"))
	wantCompletions(t, program, filepath.Join(folder, "completions"), "formic.bash", "_formic", "formic.fish")
	wantIn(t, read(t, folder, "completions/formic.ps1"), "Register-ArgumentCompleter")
	wantIn(t, read(t, folder, "docs/install.md"), "go install")
	run(t, folder, nil, program, "colony", "build", "examples/keen.brain", "-o", "keen.ant")
}

func (r trial) testDeb(t *testing.T) {
	root, deb := t.TempDir(), r.artefact("formic_"+number+"_amd64.deb")
	dpkg := []string{needs.Program(t, "dpkg"), "--root=" + root, "--log=" + filepath.Join(root, "log"), "--force-not-root", "--force-bad-path",
		"--path-include=*"} // a container's dpkg is often told to drop manuals
	for _, folder := range []string{"updates", "info"} {
		must(t, os.MkdirAll(filepath.Join(root, "var/lib/dpkg", folder), 0o755))
	}
	run(t, root, nil, append(dpkg, "--install", deb)...)
	wantIn(t, run(t, root, nil, "dpkg-deb", "--field", deb), "Version: "+number+"\n", "Recommends: ffmpeg\n")
	program := filepath.Join(root, "usr/bin/formic")
	wantWorking(t, program)
	wantIn(t, man(t, filepath.Join(root, "usr/share/man"), "formic", "ant"), "formic-ant-run(1)")
	wantCompletions(t, program, filepath.Join(root, "usr/share"),
		"bash-completion/completions/formic", "zsh/vendor-completions/_formic", "fish/vendor_completions.d/formic.fish")
	wantIn(t, read(t, root, "usr/share/doc/formic/copyright"), "The formic authors")
	run(t, root, nil, append(dpkg, "--remove", "formic")...)
	if left, _ := filepath.Glob(filepath.Join(root, "usr/*/*")); len(left) > 0 {
		t.Error("removing it left", left)
	}
}

func (r trial) testPlugins(t *testing.T) {
	for system, processor := range map[string]string{"linux": "amd64", "windows": "amd64", "darwin": "universal"} {
		folder := r.unpack(t, "formic-plugins", system+"_"+processor)
		wantIn(t, read(t, folder, "LICENSES.txt"), "==== "+module+": ")
		for _, api := range dist.APIs() {
			wantIn(t, read(t, folder, filepath.Dir(dist.Path(system, api, 0)), dist.CoreFile), module+"\t"+tag+"\t")
		}
		if system == "darwin" {
			for _, name := range []string{"formic.so", "formic.dylib", "formic_over.so", "formic_over.dylib"} {
				wantIn(t, read(t, folder, "frei0r", name), "f0r_update")
			}
		}
		if system == "linux" {
			wantIn(t, run(t, folder, []string{"FORMIC_LOG_DIR=" + t.TempDir()}, "./"+dist.SelfTest(system)), "All six plugins work here.")
		}
	}
}

func (r trial) testGoInstall(t *testing.T) {
	// With an empty module cache, which the release's stamps have not told of the version.
	bin := t.TempDir()
	env := append(slices.Clone(r.env), "GOBIN="+bin, "GOMODCACHE="+t.TempDir())
	run(t, t.TempDir(), env, "go", "install", module+"/cmd/formic@"+tag)
	wantWorking(t, filepath.Join(bin, "formic"))
	wantSite(t, filepath.Join(bin, "formic"), env...)
}

func (r trial) testCheckout(t *testing.T) {
	clone := trial{t.TempDir(), r.env}
	clone.run(t, "git", "clone", "https://"+module, ".")
	clone.run(t, "git", "commit", "--allow-empty", "-m", "Later")
	commit := clone.run(t, "git", "rev-parse", "HEAD")[:12]
	for _, suffix := range []string{"", `\+dirty`} {
		clone.run(t, "go", "build", "-ldflags=-s -w", "./cmd/formic")
		want := regexp.MustCompile(`^formic version v1\.987\.7-0\.\d{14}-` + commit + suffix + "\n$")
		if got := clone.run(t, "./formic", "--version"); !want.MatchString(got) {
			t.Errorf("got %q, want %s", got, want)
		}
		must(t, os.WriteFile(filepath.Join(clone.repository, "README.md"), nil, 0o644))
	}

	// Only the snapshot's program, with the release's modules.
	const built = "internal/studio/modules/built"
	must(t, os.CopyFS(filepath.Join(clone.repository, built), os.DirFS(filepath.Join(r.repository, built))))
	clone.run(t, "goreleaser", "build", "--snapshot", "--single-target", "--skip=before", "--output=snapshot")
	wantIn(t, clone.run(t, "./snapshot", "--version"), "version v1.987.7-snapshot-"+commit[:7]+"+dirty\n")
}

// wantWorking asks for the version, and films the ant, far from any source.
func wantWorking(t *testing.T, program string) {
	t.Helper()
	folder := t.TempDir()
	if got := run(t, folder, nil, program, "--version"); got != "formic version "+tag+"\n" {
		t.Errorf("--version says %q", got)
	}
	wantIn(t, run(t, folder, nil, program, "ant", "run", "-o", "langton.gif"), "the ant left after 12,397 steps")
	film, err := gif.DecodeAll(strings.NewReader(read(t, folder, "langton.gif")))
	must(t, err)
	if len(film.Image) < 100 {
		t.Errorf("the film has %d frames", len(film.Image))
	}
}

func wantSite(t *testing.T, program string, env ...string) {
	t.Helper()
	folder := t.TempDir()
	run(t, folder, env, program, "studio", "--export", "site")
	site, err := modules.Read(os.DirFS(filepath.Join(folder, "site")))
	must(t, err)
	held := map[string]int{}
	for name, data := range site {
		held[filepath.Base(name)] = len(data)
	}
	for _, name := range studio.Modules() {
		if size := held[name+modules.Extension]; size < 100_000 || held["index.html"] == 0 {
			t.Errorf("the site has a page of %d bytes, and %d for %s", held["index.html"], size, name)
		}
	}
}
