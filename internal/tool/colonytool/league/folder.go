package league

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
)

var brainExtensions = []string{colonytool.AntExtension, lang.Extension}

// wrappers are the archives and documents in which people hand in work.
var wrappers = strings.Fields(".zip .7z .rar .tar .tgz .gz .bz2 .xz .zst .doc .docx .odt .rtf .pages .pdf")

// A finder finds the brains and worlds that a command line names.
type finder struct {
	Roster
	env           *tool.Env
	keepsPrograms bool // for feedback; their source maps are large
}

// leaveOut notes what does not play. It says so at once, since the matches may take hours.
func (f *finder) leaveOut(source, reason string) {
	reason, _, _ = strings.Cut(reason, "\n")
	if !strings.Contains(reason, source) {
		reason = source + ": " + reason
	}
	f.LeftOut = append(f.LeftOut, Absentee{source, reason})
	f.env.Warn("left out: %s", words.OneLine(reason))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isFolderOfBrains reports whether an argument stands for a folder, and not for one brain.
func isFolderOfBrains(arg string) bool { return isFolder(arg) && !brains.Has(arg) }

// worlds returns a file, or the worlds in and below a folder, in order of name.
func (f *finder) worlds(arg string) ([]string, error) {
	if !isFolder(arg) {
		return []string{arg}, nil
	}
	s, err := f.search(arg, ".world")
	return s.found, err
}

// brains returns one brain, or those in and below a folder, in order of name. It also names
// what may have been meant for an entry.
func (f *finder) brains(arg string) ([]string, error) {
	if !isFolderOfBrains(arg) {
		return []string{arg}, nil
	}
	s, err := f.search(arg, brainExtensions...)
	if err != nil {
		return nil, err
	}
	for _, name := range s.folders[0].others {
		f.explainOther(filepath.Join(arg, name))
	}
	for _, d := range s.folders[1:] {
		// What lies beside a student's entry is that student's own affair.
		if !d.accounted && d.parent.accounted && (d.parent.parent == nil || !d.parent.hasFound) {
			f.leaveOut(d.path, s.lack(d))
		}
	}
	return s.found, nil
}

func (f *finder) explainOther(path string) {
	switch extension := safefile.Extension(path); {
	case slices.Contains(wrappers, extension):
		f.leaveOut(path, "it is an archive or a document: take out any brain that it holds")
	case (extension == ".txt" || extension == "") && lang.KindOf(f.textOf(path)) != lang.UnknownText:
		f.leaveOut(path, "it seems to be a brain: end its name in "+words.List(brainExtensions, "or"))
	}
}

// A search goes through a tree of folders. It follows links, and enters no folder twice.
type search struct {
	*finder
	extensions []string
	folders    []*folder         // in the order of their visits
	links      []*folder         // yet to be followed
	byTarget   map[string]string // the path of each, by that without links
	found      []string
}

type folder struct {
	path      string
	parent    *folder
	others    []string // the names of files that were passed over
	hasFound  bool     // a file that was found is in it
	accounted bool     // something in or below it was found, or left out by name
}

func (f *finder) search(root string, extensions ...string) (*search, error) {
	s := &search{finder: f, extensions: extensions, byTarget: map[string]string{}}
	top := &folder{path: root}
	// Links wait for the folders themselves, so that none takes the name of one.
	for s.links = []*folder{top}; len(s.links) > 0; s.links = s.links[1:] {
		for todo := []*folder{s.links[0]}; len(todo) > 0; todo = todo[1:] {
			todo = append(todo, s.visit(todo[0])...)
		}
	}
	if len(s.found) == 0 {
		return s, errors.New(s.lack(top) + ": name another folder, or the files themselves")
	}
	slices.SortFunc(s.found, func(a, b string) int { return slices.Compare(splitPath(a), splitPath(b)) })
	return s, nil
}

// visit takes a folder's files and links, and returns the folders in it.
func (s *search) visit(f *folder) (below []*folder) {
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
			s.links = append(s.links, &folder{path: path, parent: f})
		case info.IsDir():
			below = append(below, &folder{path: path, parent: f})
		case !slices.Contains(s.extensions, safefile.Extension(name)):
			f.others = append(f.others, name)
		case !info.Mode().IsRegular(): // opening a named pipe would wait for ever
			s.omit(f, path, "it is not a plain file")
		default:
			s.found = append(s.found, path)
			f.hasFound = true
			f.markAccounted()
		}
	}
	return below
}

func (s *search) enter(f *folder) ([]fs.DirEntry, error) {
	target := resolve(f.path)
	if first, seen := s.byTarget[target]; seen {
		return nil, errors.New("it is the same folder as " + first)
	}
	if f.parent != nil && contains(target, resolve(s.folders[0].path)) {
		return nil, errors.New("it is a link to a folder that holds " + s.folders[0].path)
	}
	s.byTarget[target] = f.path
	s.folders = append(s.folders, f)
	return os.ReadDir(f.path)
}

func (s *search) omit(f *folder, path, reason string) {
	s.leaveOut(path, reason)
	f.markAccounted()
}

func (f *folder) markAccounted() {
	for ; f != nil && !f.accounted; f = f.parent {
		f.accounted = true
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
	whole, _ := filepath.Abs(path)
	return cmp.Or(whole, path)
}

// resolve returns a path that is absolute and, if the file exists, has no links.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return fromHere(path)
}

// fromHere makes a path absolute. It follows links only in the working folder's own path: there
// the system resolves "..", and elsewhere the compiler does, by the letter.
func fromHere(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	here, _ := os.Getwd() // without it, relative paths still tell files apart
	resolved, _ := filepath.EvalSymlinks(here)
	return filepath.Join(cmp.Or(resolved, here), path)
}

// contains reports whether a path is a folder's own, or lies below it.
func contains(folder, path string) bool {
	rest, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(rest)
}
