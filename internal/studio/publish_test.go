package studio

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/studio/modules"
)

// contents returns all that is in a folder, with "/" as the text of each folder.
func contents(t testing.TB, folder string) map[string]string {
	t.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if all[name] = "/"; err == nil && entry.Type().IsRegular() {
			data, err := os.ReadFile(filepath.Join(folder, name))
			all[name] = string(data)
			return err
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func put(t testing.TB, folder, name, text string) {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
}

var (
	firstSite  = modules.Files{"index.html": []byte("1"), "wasm/one/ants": []byte("1"), "style/old.css": []byte("1")}
	secondSite = modules.Files{"index.html": []byte("2"), "wasm/two/ants": []byte("2")}
)

func TestPublishReplacesOnlyItsOwn(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new", "site") + string(filepath.Separator)
	if err := publish(folder, firstSite); err != nil {
		t.Fatal(err)
	}
	put(t, folder, "CNAME", "mine")
	put(t, folder, "style/old.css", "edited")
	if err := publish(folder, secondSite); err != nil {
		t.Fatal(err)
	}
	got := contents(t, folder)
	delete(got, manifestName)
	want := map[string]string{".": "/", "CNAME": "mine", "style": "/", "style/old.css": "edited", "index.html": "2", "wasm": "/", "wasm/two": "/", "wasm/two/ants": "2"}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %q", got)
	}
}

func TestPublishChangesNothingIfItCannotFinish(t *testing.T) {
	impossible := modules.Files{"a/b": nil, "index.html": nil, "z": nil, "z/y": nil} // z is in its own way
	for _, c := range []struct {
		name, text, want string
		files            modules.Files
	}{
		{"index.html", "edited", "index.html would be replaced", secondSite},
		{manifestName, "{", "would be replaced", secondSite},
		{manifestName, `{"format": "formic-site", "version": 2}`, "a newer formic", secondSite},
		{"wasm/two", "a file", "cannot write", secondSite},
		{"CNAME", "mine", "cannot write", impossible},
	} {
		folder := t.TempDir()
		if err := publish(folder, firstSite); err != nil {
			t.Fatal(err)
		}
		put(t, folder, c.name, c.text)
		before := contents(t, folder)
		if err := publish(folder, c.files); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("with %s: %v", c.name, err)
		} else if after := contents(t, folder); !maps.Equal(before, after) {
			t.Errorf("with %s, the folder became %q", c.name, after)
		}
	}
	parent := t.TempDir()
	if err := publish(filepath.Join(parent, "new", "site"), impossible); err == nil || len(contents(t, parent)) != 1 {
		t.Errorf("%v, leaving %q", err, contents(t, parent))
	}
}

func TestPublishDoesNotWriteThroughALink(t *testing.T) {
	folder := t.TempDir()
	if err := publish(folder, firstSite); err != nil {
		t.Fatal(err)
	}
	index := filepath.Join(folder, "index.html")
	if err := os.Rename(index, filepath.Join(folder, "mine.html")); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("mine.html", index); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	err := publish(folder, secondSite)
	if got := contents(t, folder)["mine.html"]; err == nil || got != "1" {
		t.Errorf("%v, and the link's target holds %q", err, got)
	}
}

func TestManifestOfVersionOneOpens(t *testing.T) {
	folder := t.TempDir()
	put(t, folder, "index.html", "1")
	text := "{\r\n" + `"format":"formic-site","version":1,"files":{"index.html":"6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"}}`
	for _, mark := range []string{"", "\ufeff"} {
		put(t, folder, manifestName, mark+text)
		if ours, err := survey(folder, secondSite); err != nil || len(ours) != 2 {
			t.Error(ours, err)
		}
	}
}

// Whatever a manifest says, nothing outside its folder is taken for part of an export.
func FuzzManifest(f *testing.F) {
	for _, name := range []string{"../outside", "index.html", "./index.html", "."} {
		f.Add(`{"format":"formic-site","version":1,"files":{"` + name + `":"` + checksum([]byte("1")) + `"}}`)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parent := t.TempDir()
		put(t, parent, "outside", "1")
		put(t, parent, "site/index.html", "1")
		put(t, parent, "site/"+manifestName, text)
		_ = publish(filepath.Join(parent, "site"), secondSite)
		if got := contents(t, parent); got["outside"] != "1" || got["site/index.html"] == "" {
			t.Errorf("left %q", got)
		}
	})
}

func TestInterruptedExportWritesNothing(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	stop()
	t.Chdir("../..") // where a program that was built with -trimpath finds its source
	parent := t.TempDir()
	if _, err := Export(ctx, filepath.Join(parent, "site"), func(int) {}); !errors.Is(err, context.Canceled) || len(contents(t, parent)) != 1 {
		t.Errorf("%v, leaving %q", err, contents(t, parent))
	}
}

func TestAssembledPageNamesItsOwnEngines(t *testing.T) {
	page := readPage()
	one, other := assemble(page, modules.Files{"ants.wasmz": {1}}), assemble(page, modules.Files{"ants.wasmz": {2}})
	_, rest, _ := strings.Cut(string(one["site.js"]), `edition = "`)
	edition, _, _ := strings.Cut(rest, `"`)
	if name := "wasm/" + edition + "/ants.wasmz"; one[name] == nil || other[name] != nil {
		t.Errorf("%s is not in just its own site", name)
	}
	if !bytes.Contains(one["site.js"], []byte("isStatic = true")) || !bytes.Contains(one["index.html"], []byte("from-disk.js")) {
		t.Error("the page is not static")
	}
}
