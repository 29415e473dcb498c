package modules

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

var page = Files{"index.html": []byte("the page")}

func put(t *testing.T, folder, name string, data []byte) {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
		t.Fatal(err)
	}
}

func TestCheckoutMustStillMatch(t *testing.T) {
	needs.Program(t, "git")
	folder := t.TempDir()
	git := func(args ...string) string {
		out, err := output(exec.Command("git", append([]string{"-C", folder, "-c", "user.name=a", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"}, args...)...))
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	expect := func(when string, o origin, want bool) {
		o.folder = folder
		if got, err := findSource(t.Context(), page, o); (got == folder) != want || (err == nil) != want {
			t.Errorf("%s: %q, %v", when, got, err)
		}
	}
	put(t, folder, pageFolder+"/index.html", page["index.html"])
	put(t, folder, "engine.go", nil)
	git("init")
	git("add", ".")
	git("commit", "-m", "First")
	first := git("rev-parse", "HEAD")
	put(t, folder, pageFolder+"/.DS_Store", nil)
	expect("as built", origin{revision: first}, true)
	put(t, folder, "engine.go", []byte("edited"))
	expect("edited since", origin{revision: first}, false)
	expect("edited before", origin{revision: first, modified: true}, true)
	git("commit", "-am", "Second")
	expect("at another commit", origin{revision: first}, false)
	expect("with no stamp", origin{}, true)
	put(t, folder, pageFolder+"/index.html", nil)
	expect("with another page", origin{}, false)
}

func TestVersionComesFromTheProxy(t *testing.T) {
	proxy, cache := t.TempDir(), t.TempDir()
	goMod := []byte("module " + modulePath + "\n")
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for name, data := range (Files{"go.mod": goMod, pageFolder + "/index.html": page["index.html"]}) {
		file, _ := w.Create(modulePath + "@v1.2.3/" + name)
		_, _ = file.Write(data)
	}
	_ = w.Close()
	for extension, data := range (Files{"zip": archive.Bytes(), "mod": goMod, "info": []byte(`{"Version":"v1.2.3"}`)}) {
		put(t, proxy, modulePath+"/@v/v1.2.3."+extension, data)
	}
	for name, value := range map[string]string{"GOPROXY": "file://" + filepath.ToSlash(proxy), "GONOPROXY": "none", "GOSUMDB": "off", "GOMODCACHE": cache, "GOFLAGS": "-modcacherw"} {
		t.Setenv(name, value)
	}
	if got, err := findSource(t.Context(), page, origin{version: "v1.2.3"}); err != nil || !strings.HasPrefix(got, cache) {
		t.Error(got, err)
	}
	if _, err := findSource(t.Context(), Files{"index.html": nil}, origin{version: "v1.2.3"}); err == nil || !strings.Contains(err.Error(), "another page") {
		t.Error(err)
	}
	if _, err := findSource(t.Context(), page, origin{version: "v1.2.4"}); err == nil || !strings.Contains(err.Error(), "v1.2.4 cannot be fetched") {
		t.Error(err)
	}
}

func TestMissingGoIsExplained(t *testing.T) {
	if embedded != nil {
		t.Skip("the modules are embedded")
	}
	t.Setenv("PATH", t.TempDir())
	if _, err := For(t.Context(), nil, page, nil); err == nil || !strings.Contains(err.Error(), "install Go") {
		t.Error(err)
	}
}

func TestEmbeddedModulesMustBeThePages(t *testing.T) {
	built := fstest.MapFS{stamp: {Data: []byte(page.Digest())}, "ants.wasmz": {Data: []byte{1}}}
	if files, err := takeEmbedded(built, page); err != nil || len(files) != 1 || files["ants.wasmz"] == nil {
		t.Error(files, err)
	}
	if _, err := takeEmbedded(built, Files{"index.html": nil}); err == nil {
		t.Error("another page was given them")
	}
}
