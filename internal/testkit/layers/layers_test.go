package layers

import (
	"go/ast"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestEveryPackageIsInTheArchitecture(t *testing.T) {
	page, packages := readPage(t), readPackages(t)
	named := map[string]bool{}
	for folder := range packages {
		entry, ok := page.entryOf(folder)
		if named[entry] = true; !ok {
			t.Errorf("%s is in no layer: give it a row in %s", folder, pageFile)
		}
	}
	for entry := range page.layers {
		if !named[entry] {
			t.Errorf("%s lists %s, which is no package", pageFile, entry)
		}
	}
}

func TestImportsRunOneWay(t *testing.T) {
	page := readPage(t)
	for folder, p := range readPackages(t) {
		for name, file := range p.code {
			for _, imported := range importsOf(file) {
				other, ours := strings.CutPrefix(imported, module)
				if from, to := page.layerOf(folder), page.layerOf(other); ours && to > from && page.has(other) {
					t.Errorf("%s (%s) imports %s, of a later layer (%s)", name, page.titles[from], other, page.titles[to])
				}
			}
		}
	}
}

// machine is the packages, with all below them, that reach files, flags, terminals or networks.
var machine = []string{
	"os", "path/filepath", "io/ioutil", "syscall", "flag", "log", "net",
	"golang.org/x/term", "golang.org/x/sys/windows",
	"charm.land", "github.com/charmbracelet", "github.com/vbauerster", "github.com/spf13", "github.com/nats-io",
}

// memoryCalls are all of package unix that an engine may use: they get memory, and reach no file.
var memoryCalls = []string{
	"Mmap", "Mremap", "Munmap", "Madvise", "PROT_READ", "PROT_WRITE", "MAP_PRIVATE", "MAP_ANON",
	"MREMAP_MAYMOVE", "MADV_HUGEPAGE", "MADV_DONTNEED",
}

func reachesMachine(from, name string) bool {
	return slices.Contains(machineCalls[from], name) || from == "unix" && !slices.Contains(memoryCalls, name)
}

// machineCalls read the clock or use the terminal, from packages that are otherwise harmless.
var machineCalls = map[string][]string{
	"time":    {"Now", "Since", "Until", "Sleep", "After", "AfterFunc", "Tick", "NewTimer", "NewTicker"},
	"context": {"WithTimeout", "WithTimeoutCause", "WithDeadline", "WithDeadlineCause"},
	"fmt":     {"Print", "Printf", "Println", "Scan", "Scanf", "Scanln"},
}

func TestEnginesKnowNoFilesFlagsClocksOrTerminals(t *testing.T) {
	page := readPage(t)
	first := page.layerCalled(t, "Files and processes")
	for folder, p := range readPackages(t) {
		if page.layerOf(folder) >= first {
			continue
		}
		for name, file := range p.code {
			for _, imported := range importsOf(file) {
				if slices.ContainsFunc(machine, func(root string) bool { return within(imported, root) }) {
					t.Errorf("%s imports %s: leave that to its caller", name, imported)
				}
			}
			for node := range ast.Preorder(file) {
				if use, ok := node.(*ast.SelectorExpr); ok {
					if from, ok := use.X.(*ast.Ident); ok && reachesMachine(from.Name, use.Sel.Name) {
						t.Errorf("%s uses %s.%s: leave that to its caller", name, from.Name, use.Sel.Name)
					}
				}
			}
		}
	}
}

func TestEveryPackageHasADocComment(t *testing.T) {
	for folder, p := range readPackages(t) {
		documented := len(p.code) == 0
		for _, file := range p.code {
			opening := "Package " + path.Base(path.Join(module, folder)) + " "
			documented = documented || file.Doc != nil && (file.Name.Name == "main" || strings.HasPrefix(file.Doc.Text(), opening))
		}
		if !documented {
			t.Errorf("%s has no doc comment", folder)
		}
	}
}

func TestEveryPublicPackageHasAnExampleThatRuns(t *testing.T) {
	page := readPage(t)
	programs := page.layerCalled(t, "Programs")
	for folder, p := range readPackages(t) {
		public := page.layerOf(folder) < programs && folder != "." && !within(folder, "internal")
		if public && !p.hasExample() {
			t.Errorf("%s has no Example with an Output", folder)
		}
	}
}
