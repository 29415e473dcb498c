package league

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/textfile"
)

// An Entry is a brain that may play.
type Entry struct {
	Source string
	Named  bool // by itself, and not just by its folder, so it always plays
	Brain  colony.Brain
	Err    error // why there is no brain
}

// A candidate is an entry, with what shows whether it is only a part or a copy of another.
type candidate struct {
	Entry
	path     string // absolute; empty for a built-in brain
	target   string // the path without links
	isSource bool
	hasMain  bool     // of its own
	imports  []string // the targets of the files that it imports
	madeFrom []string // the names, without folders, of the files that its states came from
	dropped  bool
}

// LoadEntries loads each brain once, and keeps their order. Of those that were only found in
// a folder, it drops the files that others import, and the builds of sources that play.
func LoadEntries(entries []Entry, load func(string) (*lang.Program, error), leaveOut LeaveOut) []Entry {
	var all []*candidate
	// A brain may be named both alone and by its folder, as a gauntlet's first often is.
	seen := map[string]*candidate{}
	for _, entry := range entries {
		key := entry.Source
		if !brains.Has(key) {
			key = absolute(key)
		}
		if seen[key] == nil {
			seen[key] = newCandidate(entry, load)
			all = append(all, seen[key])
		}
		seen[key].Named = seen[key].Named || entry.Named
	}
	dropImports(all)
	dropCopies(all, leaveOut)
	var kept []Entry
	for _, c := range all {
		if !c.dropped {
			kept = append(kept, c.Entry)
		}
	}
	return kept
}

var declaresMain = regexp.MustCompile(`\bproc\s+main\b`)

func newCandidate(entry Entry, load func(string) (*lang.Program, error)) *candidate {
	c := &candidate{Entry: entry}
	program, err := load(c.Source)
	if c.Err = err; err == nil {
		c.Brain = program.Brain
	}
	if brains.Has(c.Source) {
		return c
	}
	c.path, c.target = absolute(c.Source), resolve(c.Source)
	if err == nil {
		for state := range c.Brain {
			c.madeFrom = append(c.madeFrom, filepath.Base(program.Origins(state)[0].File))
		}
		c.madeFrom = slices.Clone(slices.Compact(c.madeFrom))
	}
	text := textOf(c.Source)
	c.isSource, c.hasMain = lang.KindOf(text) == lang.SourceText, declaresMain.MatchString(text)
	if c.isSource {
		// Unlike the compiler, this finds the imports of a source that has a fault.
		for _, name := range tune.Imports(text) {
			if !filepath.IsAbs(name) {
				name = filepath.Join(filepath.Dir(c.Source), name)
			}
			c.imports = append(c.imports, resolve(name))
		}
	}
	return c
}

// textOf returns a plain file's text. It is empty if it is unreadable, or too long to be source.
func textOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // it is only read
	text, _ := textfile.Read(file, lang.MaxSourceBytes)
	return string(text)
}

// near reports whether one file's folder is, or holds, the other's. Others may be two people's.
func near(a, b *candidate) bool {
	if a.path == "" || b.path == "" {
		return false
	}
	return contains(filepath.Dir(a.path), b.path) || contains(filepath.Dir(b.path), a.path)
}

// dropImports drops the libraries. One person's import cannot take away another's entry.
func dropImports(all []*candidate) {
	byTarget, imported := map[string][]*candidate{}, map[string]bool{}
	for _, c := range all {
		byTarget[c.target] = append(byTarget[c.target], c)
		for _, target := range c.imports {
			imported[target] = true
		}
	}
	// Going from the files that nothing imports leaves those in a circle to tell their fault.
	var todo []*candidate
	reached := map[*candidate]bool{}
	for _, c := range all {
		if c.Named || !imported[c.target] {
			todo, reached[c] = append(todo, c), true
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, target := range todo[0].imports {
			for _, c := range byTarget[target] {
				if !c.Named && (near(c, todo[0]) || c.Err != nil && !c.hasMain) {
					c.dropped = true
				}
				if !reached[c] {
					todo, reached[c] = append(todo, c), true
				}
			}
		}
	}
}

// dropCopies keeps one of each brain that is there in two forms.
func dropCopies(all []*candidate, leaveOut LeaveOut) {
	for _, c := range all {
		if c.dropped || c.Err != nil || c.path == "" {
			continue
		}
		for _, other := range all {
			if other == c || other.Err != nil || c.Named && other.Named || !c.isFormOf(other) {
				continue
			}
			loser, winner := c, other
			if c.Named {
				loser, winner = other, c
			}
			// A library's build goes with it, but of two that are forms of each other, one stays.
			if loser.dropped || winner.dropped && other.isFormOf(c) {
				continue
			}
			loser.dropped = true
			if !winner.dropped && !playAlike(c.Brain, other.Brain) {
				leaveOut(loser.Source, "it differs from "+filepath.Base(winner.Source)+" beside it, which plays")
			}
		}
	}
}

func playAlike(a, b colony.Brain) bool {
	a, _ = shrink.Brain(a)
	b, _ = shrink.Brain(b)
	return slices.Equal(a, b)
}

func (c *candidate) stem() string { return strings.TrimSuffix(c.path, filepath.Ext(c.path)) }

// isFormOf reports whether c is a build of the other, or a link to it.
func (c *candidate) isFormOf(other *candidate) bool {
	switch {
	case c.target == other.target:
		return filepath.Dir(c.path) == filepath.Dir(other.path)
	case c.isSource || other.path == "":
		return false
	case !other.isSource:
		return c.stem() == other.stem()+".shrunk" || c.stem() == other.stem() && slices.Equal(c.Brain, other.Brain)
	}
	// A build under another name is known by its source map.
	return c.stem() == other.stem() ||
		slices.Equal(c.madeFrom, other.madeFrom) && slices.Equal(c.Brain, other.Brain) && near(c, other)
}
