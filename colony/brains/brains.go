// Package brains holds the brains that are built in, as source.
package brains

import (
	"embed"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/words"
)

//go:embed *.brain
var sources embed.FS

// Names returns the built-in brains, sorted.
func Names() (names []string) {
	files, _ := fs.Glob(sources, "*"+lang.Extension) // the pattern is sound
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file, lang.Extension))
	}
	slices.Sort(names)
	return names
}

// Has reports whether a brain of that name is built in.
func Has(name string) bool { return slices.Contains(Names(), name) }

// Text returns the source of a built-in brain, or "" if there is none of that name.
func Text(name string) string {
	text, _ := sources.ReadFile(name + lang.Extension) // it is empty after an error
	return string(text)
}

// Loader returns a loader of the built-in brains, which leaves paths to files. That may be nil.
func Loader(files lang.Loader) lang.Loader {
	return func(name string) (io.ReadCloser, error) {
		if files != nil && lang.IsSource(name) {
			return files(name)
		} else if !Has(name) {
			return nil, fmt.Errorf("no brain called %.40q is built in: use %s, or a file's name in quotation marks", name, words.List(Names(), "or"))
		}
		return sources.Open(name + lang.Extension)
	}
}

// Compile returns a built-in brain.
func Compile(name string) (*lang.Program, error) {
	source, err := lang.Load(name, Loader(nil))
	if err != nil {
		return nil, err
	}
	return source.Compile(nil)
}
