package lang

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
)

// Extension ends the name of every source file.
const Extension = ".brain"

// The limits of a brain's source.
const (
	MaxSourceBytes = 1 << 20 // of each file
	MaxFiles       = 1_000   // with all its imports
	maxTotalBytes  = 4 << 20 // of those, since a byte can take hundreds to compile
)

// A Loader opens a source. The name is a path with forward slashes that ends in
// [Extension], or else the name of a built-in brain.
type Loader func(name string) (io.ReadCloser, error)

// A Source is a checked brain with all that it imports. It may be compiled many
// times, and by many goroutines at once.
type Source struct {
	files []*file // the first is the one that was asked for
	*code
}

// Load reads and checks a source and its imports. A fault in the text is an [*Error].
func Load(name string, open Loader) (s *Source, err error) {
	defer catch(&err)
	l := &linker{open: open}
	if err := l.read(path.Clean(name)); err != nil {
		return nil, err
	}
	return &Source{l.files, lower(declare(l.decls), l.files[0])}, nil
}

// Files returns the text of each file, by the name that the [Loader] was given.
func (s *Source) Files() map[string]string {
	texts := map[string]string{}
	for _, f := range s.files {
		texts[f.name] = f.text
	}
	return texts
}

// A linker lists declarations, each file's after those of its imports.
type linker struct {
	open    Loader
	files   []*file
	bytes   int // in those
	reading []string
	decls   []*decl
}

func (l *linker) read(name string) error {
	r, err := l.open(name)
	if err != nil {
		return err
	}
	defer r.Close() //nolint:errcheck // it is only read
	f, err := readFile(r, name, MaxSourceBytes)
	if err != nil {
		return err
	}
	if KindOf(f.text) == ContestText {
		return &colony.Error{Name: name, Message: "it is a contest file, and only source can be imported or compiled"}
	}
	l.bytes += len(f.text)
	if l.bytes > maxTotalBytes {
		return fmt.Errorf("a brain has at most %s, with all its imports", textfile.Amount(maxTotalBytes))
	}
	l.files, l.reading = append(l.files, f), append(l.reading, name)
	var own []*decl
	for _, d := range parse(f) {
		if d.word == "import" {
			l.follow(d.name)
		} else {
			own = append(own, d)
		}
	}
	l.decls, l.reading = append(l.decls, own...), l.reading[:len(l.reading)-1]
	return nil
}

func (l *linker) follow(t token) {
	name := t.text
	if t.kind == quotedToken {
		name = path.Clean(strings.ReplaceAll(strings.Trim(name, `"`), `\`, "/"))
		if !IsSource(name) {
			fail(t.at, "a file to import ends in %s; a built-in brain takes no quotation marks", Extension)
		} else if !path.IsAbs(name) {
			name = path.Join(path.Dir(t.at.file.name), name)
		}
	}
	if i := slices.Index(l.reading, name); i >= 0 {
		fail(t.at, "imports go in a circle: %s imports %s", strings.Join(l.reading[i:], " imports "), name)
	} else if slices.ContainsFunc(l.files, func(f *file) bool { return f.name == name }) {
		return
	}
	if len(l.files) == MaxFiles {
		fail(t.at, "a brain has at most %s files, with all its imports", words.Number(MaxFiles))
	}
	if err := l.read(name); err != nil {
		fail(t.at, "%v", err)
	}
}

// IsSource reports whether a path is that of a source file.
func IsSource(name string) bool { return strings.EqualFold(path.Ext(name), Extension) }
