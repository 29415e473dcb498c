package colonyroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
)

// A source is the text of a brain.
type source struct {
	*packed
	builtIn string // its name, if it is one
	contest bool   // it is a .ant file
}

func builtIn(name string) source {
	return source{packed: &packed{text: brains.Text(name)}, builtIn: name}
}

// sourceOf tells a brain's kind from its text, so that either can be pasted into the editor.
func sourceOf(p *packed) source {
	for _, name := range brains.Names() {
		if p.text == brains.Text(name) {
			return builtIn(name)
		}
	}
	if kind := lang.KindOf(p.text); kind != lang.UnknownText {
		return source{packed: p, contest: kind == lang.ContestText}
	}
	// The first line is faulty or half typed, so its first word chooses the error.
	start := strings.TrimSpace(p.text)
	if end := strings.IndexAny(start, " \t\n"); end >= 0 {
		start = start[:end]
	}
	ops, _ := colony.Vocabulary()
	isOp := slices.ContainsFunc(ops, func(op string) bool { return strings.EqualFold(op, start) })
	return source{packed: p, contest: isOp || strings.HasPrefix(start, ";")}
}

// A side is one colony's brain.
type side struct {
	stem  string // of its file's name
	usual string // the built-in brain that plays if no other can

	wanted source
	good   source // the last that compiled, or that a link says did
	brain  *brain // which plays; nil at first
	fault  error  // of wanted
	stale  bool   // it has changed since it was last given to the compiler
	busy   bool   // it is being compiled
}

func newSide(stem, usual string) side {
	s := side{stem: stem, usual: usual}
	s.choose(builtIn(usual))
	return s
}

// choose starts afresh from a source that should compile.
func (s *side) choose(text source) {
	s.edit(text)
	s.good = text
}

func (s *side) edit(text source) { s.wanted, s.stale = text, true }

func (s *side) settled() bool { return !s.stale && !s.busy }

// behind reports whether an older brain plays, in place of a text with a fault.
func (s *side) behind() bool { return s.fault != nil }

// fileName returns what the command line calls a source.
func (s source) fileName(stem string) string {
	if s.contest {
		return stem + ".ant"
	}
	return cmp.Or(s.builtIn, stem+lang.Extension)
}

// A brain is a source that has compiled.
type brain struct {
	*lang.Program
	source source
	file   string
	texts  map[string]string // of all that it was made from, by file or built-in name

	libraries map[string]*packed // that were there at the time
}

// compile starts work on a side that has changed. If what is wanted has a fault, the last good brain plays on.
func (r *room) compile(s *side) {
	if !s.stale {
		return
	}
	s.stale, s.busy = false, true
	was, libraries := *s, maps.Clone(r.libraries)
	r.host.Go("compile "+s.stem, func(ctx context.Context) func() error {
		b, fault := build(ctx, was.wanted, was.stem, libraries)
		// A brain of earlier libraries may not play on, since no link or step could bring it back.
		if last := was.brain; b == nil && last != nil && last.source == was.good && maps.Equal(last.libraries, libraries) {
			b = last
		}
		for _, spare := range []source{was.good, builtIn(was.usual)} {
			if b == nil {
				b, _ = build(ctx, spare, was.stem, libraries) // only the first fault is the person's concern
			}
		}
		return func() error {
			s.busy = false
			if !s.stale {
				s.brain, s.good, s.fault = b, b.source, fault
			}
			return nil
		}
	})
}

// build compiles a brain whose imports can be only built-in brains and the libraries.
// Commands are given only what has passed through here, so they import nothing else either.
func build(ctx context.Context, s source, stem string, libraries map[string]*packed) (b *brain, err error) {
	b = &brain{source: s, file: s.fileName(stem), libraries: libraries}
	if s.contest {
		b.texts = map[string]string{b.file: s.text}
		if b.Program, err = lang.ReadAnt(strings.NewReader(s.text), b.file); err != nil {
			return nil, err
		}
		return b, nil
	}
	loaded, err := lang.Load(b.file, brains.Loader(func(name string) (io.ReadCloser, error) {
		if name == b.file {
			return io.NopCloser(strings.NewReader(s.text)), nil
		}
		if library := libraries[name]; library != nil {
			return io.NopCloser(strings.NewReader(library.text)), nil
		}
		return nil, fmt.Errorf("there is no library called %.60q: "+
			"add it under Files, and import it by its name alone", name)
	}))
	if err != nil {
		return nil, err
	}
	if b.Program, err = loaded.CompileContext(ctx, nil); err != nil {
		return nil, err
	}
	b.texts = loaded.Files()
	b.Origin(0) // makes the source map now, and not in the middle of a frame
	return b, nil
}

// A fault is an error as the editor shows it.
type fault struct {
	Line    int      `json:"line"`   // 0 if it is not in the editor's text
	Column  int      `json:"column"` // in characters; 0 for the whole line
	Message string   `json:"message"`
	Notes   []string `json:"notes"`
}

func faultIn(file string, err error) *fault {
	inSource, isInSource := errors.AsType[*lang.Error](err)
	inContest, isInContest := errors.AsType[*colony.Error](err)
	switch {
	case err == nil:
		return nil
	case isInSource && inSource.File == file:
		return &fault{inSource.Line, inSource.Column, inSource.Message, inSource.Notes}
	case isInSource:
		return &fault{Message: fmt.Sprint(inSource.Position, ": ", inSource.Message), Notes: inSource.Notes}
	case isInContest:
		return &fault{Line: inContest.Line, Message: inContest.Message}
	}
	return &fault{Message: err.Error()}
}
