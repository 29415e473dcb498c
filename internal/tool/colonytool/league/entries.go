package league

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/shrink"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/output"
)

// A candidate is a brain that may play, with what shows whether it is only a part or a copy of another.
type candidate struct {
	Named
	brain    colony.Brain
	program  *lang.Program // if the finder keeps them
	err      error         // why there is no brain
	named    bool          // by itself, and not just by its folder, so it always plays
	student  string        // the outermost of the folders that depth counts, if any
	path     string        // absolute; empty for a built-in brain
	target   string        // the path without links
	isSource bool
	hasMain  bool     // of its own
	imports  []string // the targets of the files that it imports
	madeFrom []string // the names, without folders, of the files that its states came from
	shrunk   func() colony.Brain
	dropped  bool
}

// entries loads each brain that the arguments name, once and in their order. Of those that were only
// found in a folder, it drops the files that others import, and the builds of sources that play.
func (f *finder) entries(args ...string) ([]*candidate, error) {
	var all []*candidate
	// A brain may be named both alone and by its folder, as a gauntlet's first often is.
	seen := map[string]*candidate{}
	for _, arg := range args {
		sources, err := f.brains(arg)
		if err != nil {
			return nil, err
		}
		for _, source := range sources {
			key := source
			if !brains.Has(key) {
				key = absolute(key)
			}
			if seen[key] == nil {
				seen[key] = f.newCandidate(source)
				all = append(all, seen[key])
			}
			seen[key].noteFound(source, arg)
		}
	}
	dropImports(all)
	f.dropCopies(all)
	return slices.DeleteFunc(all, func(c *candidate) bool { return c.dropped }), nil
}

// noteFound takes a path of the brain, and the argument that led to it.
func (c *candidate) noteFound(source, arg string) {
	c.named = c.named || source == arg
	below, _ := filepath.Rel(arg, source) // the one begins with the other
	if parts := splitPath(below); len(parts)-1 > c.depth {
		c.depth = len(parts) - 1
		c.student = absolute(filepath.Join(arg, parts[0]))
		c.Source = source
	}
}

var declaresMain = lazy.Compile(`\bproc\s+main\b`)

func (f *finder) newCandidate(source string) *candidate {
	program, err := colonytool.LoadBrain(f.env, source)
	c := &candidate{Named: Named{Source: source}, err: err}
	if err == nil {
		c.brain = program.Brain
		c.shrunk = sync.OnceValue(func() colony.Brain { return shrink.Canonical(c.brain) })
		if f.keepsPrograms {
			c.program = program
		}
		for state := range c.brain {
			c.madeFrom = append(c.madeFrom, filepath.Base(program.Origins(state)[0].File))
		}
		c.madeFrom = slices.Clone(slices.Compact(c.madeFrom))
	}
	if brains.Has(source) {
		return c
	}
	c.path, c.target = absolute(source), resolve(source)
	text := f.textOf(source)
	c.isSource = lang.KindOf(text) == lang.SourceText
	c.hasMain = declaresMain().MatchString(text)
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
func (f *finder) textOf(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	text, _ := output.Read(f.env.Files, path, func(r io.Reader) ([]byte, error) {
		return textfile.Read(r, lang.MaxSourceBytes)
	})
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
	reach := func(c *candidate) {
		if !reached[c] {
			reached[c] = true
			todo = append(todo, c)
		}
	}
	for _, c := range all {
		if c.named || !imported[c.target] {
			reach(c)
		}
	}
	for ; len(todo) > 0; todo = todo[1:] {
		for _, target := range todo[0].imports {
			for _, c := range byTarget[target] {
				if !c.named && (near(c, todo[0]) || c.err != nil && !c.hasMain) {
					c.dropped = true
				}
				reach(c)
			}
		}
	}
}

// dropCopies keeps one of each brain that is there in two forms.
func (f *finder) dropCopies(all []*candidate) {
	for _, c := range all {
		if c.dropped || c.err != nil || c.path == "" {
			continue
		}
		for _, other := range all {
			if other == c || other.err != nil || c.named && other.named || !c.isFormOf(other) {
				continue
			}
			loser, winner := c, other
			if c.named {
				loser, winner = other, c
			}
			// A library's build goes with it, but of two that are forms of each other, one stays.
			if loser.dropped || winner.dropped && other.isFormOf(c) {
				continue
			}
			loser.dropped = true
			switch {
			case winner.dropped:
			case !playAlike(c, other):
				f.leaveOut(loser.Source, "it differs from "+winner.Source+", which plays")
			case !near(c, other): // the teacher can tell whether those folders are one person's
				f.leaveOut(loser.Source, "it is the same brain as "+winner.Source+", which plays")
			}
		}
	}
}

func playAlike(a, b *candidate) bool { return slices.Equal(a.shrunk(), b.shrunk()) }

func (c *candidate) stem() string { return strings.TrimSuffix(c.path, filepath.Ext(c.path)) }

// isFormOf reports whether c is a build of the other, or a link to it.
func (c *candidate) isFormOf(other *candidate) bool {
	switch {
	case c.target == other.target:
		return filepath.Dir(c.path) == filepath.Dir(other.path)
	case c.isSource || other.path == "":
		return false
	case !other.isSource:
		return c.stem() == other.stem()+".shrunk" || c.stem() == other.stem() && slices.Equal(c.brain, other.brain)
	case c.student != "" && c.student == other.student:
		return playAlike(c, other) || filepath.Base(c.stem()) == filepath.Base(other.stem()) && near(c, other)
	}
	// Elsewhere, a build under another name is known by its source map.
	return c.stem() == other.stem() ||
		slices.Equal(c.madeFrom, other.madeFrom) && slices.Equal(c.brain, other.brain) && near(c, other)
}
