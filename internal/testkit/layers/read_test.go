// Package layers tests that the code has the shape that docs/architecture.md gives it.
package layers

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

const (
	module   = "github.com/formic-lab/formic/"
	pageFile = "docs/architecture.md"
)

var top = os.DirFS("../../..")

func within(name, root string) bool { return name == root || strings.HasPrefix(name, root+"/") }

// A page is the layers, from the lowest.
type page struct {
	titles []string
	layers map[string]int // by entry: a folder, or folder/... for all below it too
}

var quoted = regexp.MustCompile("`([^`]+)`")

// readPage takes each heading in the section Layers, and the first column of its table.
func readPage(t *testing.T) page {
	t.Helper()
	text, err := fs.ReadFile(top, pageFile)
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(text), "\n## Layers")
	section, _, _ = strings.Cut(section, "\n## ")
	p := page{layers: map[string]int{}}
	for line := range strings.Lines(section) {
		if title, ok := strings.CutPrefix(line, "### "); ok {
			p.titles = append(p.titles, strings.TrimSpace(title))
		} else if row, ok := strings.CutPrefix(line, "|"); ok {
			first, _, _ := strings.Cut(row, "|")
			for _, entry := range quoted.FindAllStringSubmatch(first, -1) {
				p.layers[entry[1]] = len(p.titles) - 1
			}
		}
	}
	return p
}

// entryOf returns the nearest entry that covers a folder.
func (p page) entryOf(folder string) (entry string, ok bool) {
	for entry = folder; entry != "./..."; entry, folder = folder+"/...", path.Dir(folder) {
		if _, ok := p.layers[entry]; ok {
			return entry, true
		}
	}
	return "", false
}

func (p page) has(folder string) bool {
	_, ok := p.entryOf(folder)
	return ok
}

// layerOf takes a package that is not listed to be of the last layer, which may import any.
func (p page) layerOf(folder string) int {
	if entry, ok := p.entryOf(folder); ok {
		return p.layers[entry]
	}
	return len(p.titles) - 1
}

func (p page) layerCalled(t *testing.T, title string) int {
	t.Helper()
	layer := slices.Index(p.titles, title)
	if layer < 0 {
		t.Fatalf("%s has no layer called %s", pageFile, title)
	}
	return layer
}

// A source is a package's files, for every system and build tag.
type source struct {
	code  map[string]*ast.File // by path
	tests []*ast.File
}

func (s *source) hasExample() bool {
	return slices.ContainsFunc(doc.Examples(s.tests...), func(e *doc.Example) bool { return e.Output != "" })
}

var parsed = sync.OnceValues(func() (map[string]*source, error) {
	packages, places := map[string]*source{}, token.NewFileSet()
	return packages, fs.WalkDir(top, ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
			return err
		case entry.IsDir() && (base == "testdata" || base == "node_modules" || name != "." && base[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		text, err := fs.ReadFile(top, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(places, name, text, parser.ParseComments|parser.SkipObjectResolution)
		folder := path.Dir(name)
		if packages[folder] == nil {
			packages[folder] = &source{code: map[string]*ast.File{}}
		}
		if p := packages[folder]; strings.HasSuffix(name, "_test.go") {
			p.tests = append(p.tests, file)
		} else {
			p.code[name] = file
		}
		return err
	})
})

// readPackages returns the module's packages by their folders.
func readPackages(t *testing.T) map[string]*source {
	t.Helper()
	packages, err := parsed()
	if err != nil {
		t.Fatal(err)
	}
	return packages
}

func importsOf(file *ast.File) (paths []string) {
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, `"`))
	}
	return paths
}
