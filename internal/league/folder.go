package league

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
)

// BrainExtensions end the names of the files in a folder that are taken for brains.
var BrainExtensions = []string{".ant", lang.Extension}

// LeaveOut is told of each thing that does not play, and why.
type LeaveOut func(source, reason string)

// FindWorlds returns the worlds in and below a folder, in order of name.
func FindWorlds(root string, leaveOut LeaveOut) ([]string, error) {
	s, err := searchFolder(root, []string{".world"}, leaveOut)
	return s.found, err
}

// FindBrains returns the brains in and below a folder, in order of name. It also names
// what may have been meant for an entry: a folder without one, or a brain saved as text.
func FindBrains(root string, leaveOut LeaveOut) (entries []Entry, err error) {
	s, err := searchFolder(root, BrainExtensions, leaveOut)
	if err != nil {
		return nil, err
	}
	for _, f := range s.folders {
		switch {
		case f.parent == nil:
			nameBrainsInText(f, leaveOut)
		// What lies beside a student's entry is that student's own affair.
		case !f.gave && f.parent.gave && (f.parent.parent == nil || !f.parent.holds):
			leaveOut(f.path, s.lack(f))
		}
	}
	for _, path := range s.found {
		entries = append(entries, Entry{Source: path})
	}
	return entries, nil
}

func nameBrainsInText(f *folder, leaveOut LeaveOut) {
	for _, name := range f.others {
		path := filepath.Join(f.path, name)
		if safefile.Extension(name) == ".txt" && lang.KindOf(textOf(path)) != lang.UnknownText {
			leaveOut(path, "it seems to be a brain: end its name in "+words.List(BrainExtensions, "or"))
		}
	}
}

// A search goes through a tree of folders. It follows links, and enters no folder twice.
type search struct {
	extensions []string
	leaveOut   LeaveOut
	folders    []*folder         // in the order of their visits
	byTarget   map[string]string // the path of each, by that without links
	found      []string
}

type folder struct {
	path   string
	parent *folder
	others []string // the names of files that were passed over
	holds  bool     // a file that was found is in it
	gave   bool     // something in or below it was found, or left out by name
}

func searchFolder(root string, extensions []string, leaveOut LeaveOut) (*search, error) {
	s := &search{extensions: extensions, leaveOut: leaveOut, byTarget: map[string]string{}}
	top := &folder{path: root}
	// Links wait for the folders themselves, so that none takes the name of one.
	for plain, links := []*folder{top}, []*folder(nil); len(plain)+len(links) > 0; {
		if len(plain) == 0 {
			plain, links = []*folder{links[0]}, links[1:]
		}
		below, linked := s.visit(plain[0])
		plain, links = append(plain[1:], below...), append(links, linked...)
	}
	if len(s.found) == 0 {
		return s, fmt.Errorf("%s holds no %s file: name another folder, or the files themselves",
			root, words.List(extensions, "or"))
	}
	parts := func(path string) []string { return strings.Split(path, string(filepath.Separator)) }
	slices.SortFunc(s.found, func(a, b string) int { return slices.Compare(parts(a), parts(b)) })
	return s, nil
}

// visit takes a folder's files, and returns the folders in it and those that it links to.
func (s *search) visit(f *folder) (below, linked []*folder) {
	entries, err := s.enter(f)
	if err != nil {
		s.omit(f, f.path, err.Error())
	}
	for _, entry := range entries {
		name := entry.Name()
		// Archives and editors leave these about.
		if strings.HasPrefix(name, ".") || name == "__MACOSX" {
			continue
		}
		path := filepath.Join(f.path, name)
		info, err := os.Stat(path)
		switch isLink := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0; {
		case err != nil && isLink:
			s.omit(f, path, "it is a link that leads nowhere")
		case err != nil:
			s.omit(f, path, err.Error())
		case info.IsDir() && isLink:
			linked = append(linked, &folder{path: path, parent: f})
		case info.IsDir():
			below = append(below, &folder{path: path, parent: f})
		case !slices.Contains(s.extensions, safefile.Extension(name)):
			f.others = append(f.others, name)
		case !info.Mode().IsRegular(): // opening a named pipe would wait for ever
			s.omit(f, path, "it is not a plain file")
		default:
			s.found, f.holds = append(s.found, path), true
			f.give()
		}
	}
	return below, linked
}

func (s *search) enter(f *folder) ([]fs.DirEntry, error) {
	target := resolve(f.path)
	if first, seen := s.byTarget[target]; seen {
		return nil, errors.New("it is the same folder as " + first)
	}
	if f.parent != nil && contains(target, resolve(s.folders[0].path)) {
		return nil, errors.New("it is a link to a folder that holds " + s.folders[0].path)
	}
	s.byTarget[target], s.folders = f.path, append(s.folders, f)
	return os.ReadDir(f.path)
}

func (s *search) omit(f *folder, path, reason string) {
	s.leaveOut(path, reason)
	f.give()
}

func (f *folder) give() {
	for ; f != nil && !f.gave; f = f.parent {
		f.gave = true
	}
}

// lack says why a folder gave nothing.
func (s *search) lack(f *folder) string {
	reason := f.path + " holds no " + words.List(s.extensions, "or") + " file"
	if len(f.others) > 0 {
		reason += ", only " + words.Clip(words.List(f.others, "and"), 100)
	}
	return reason
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}

// resolve returns a path that is absolute and, if the file exists, has no links.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := filepath.EvalSymlinks(absolute(".")) // without it, relative paths still tell files apart
	return filepath.Join(here, path)
}

// contains reports whether a path is a folder's own, or lies below it.
func contains(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}
