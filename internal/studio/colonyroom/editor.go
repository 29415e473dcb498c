package colonyroom

import (
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/internal/words"
)

// This file is what the room tells its script, which is the editor.

// A news is of a text that the editor should show.
type news struct {
	Title string `json:"title"`
	Own   bool   `json:"own"` // it is the person's, and is kept as a draft at once
	Draft string `json:"draft"`
}

func (r *room) tellEditor() {
	if r.announce != nil {
		r.announce.Draft = r.draft
		r.host.Emit("document", r.announce, []byte(r.mine.wanted.text))
		r.announce, r.version = nil, ""
	}
	if !r.shared {
		texts := map[string]string{}
		for name, library := range r.libraries {
			texts[name] = library.text
		}
		r.host.Emit("libraries", texts, nil)
		r.shared = true
	}
}

// feed takes a version of the editor's text, the name of its draft, or one of that draft's libraries.
func (r *room) feed(name, value string, data []byte) error {
	switch name {
	case "draft":
		return r.Set(name, value)
	case "library":
		return r.open("library-file", value, data)
	}
	p, err := newPacked(data)
	if err != nil {
		return fmt.Errorf("the brain is not played, since %w", err)
	}
	r.mine.edit(sourceOf(r.keep("", p)))
	r.announce, r.version = nil, words.Clip(value, 20)
	return nil
}

// A dialect is what is highlighted in one kind of file.
type dialect struct {
	Comment  string   `json:"comment"`
	Keywords []string `json:"keywords"`
	Names    []string `json:"names"`
	Caseless bool     `json:"caseless"`
}

func newVocabulary() map[string]dialect {
	reserved, builtIn := lang.Vocabulary()
	ops, operands := colony.Vocabulary()
	// The parser knows a few more words by their places, so they are not reserved.
	reserved = append(reserved, "marker", "markers", "was")
	return map[string]dialect{"brain": {"//", reserved, builtIn, false}, "ant": {";", ops, operands, true}}
}

func (s source) dialect() string {
	if s.contest {
		return "ant"
	}
	return "brain"
}

// An extra is the editor's part of the panel.
type extra struct {
	Dialect  string   `json:"dialect"`
	Version  string   `json:"version"`
	Checked  bool     `json:"checked"` // the rest is true of that version
	Fault    *fault   `json:"fault"`
	Summary  string   `json:"summary"`
	Warnings []string `json:"warnings"`
	Lines    []int    `json:"lines"` // that the followed ant's state stands for
	Excerpt  *excerpt `json:"excerpt"`
	Round    int      `json:"round"`
	Charted  bool     `json:"charted"` // the last chart is of this match
}

// An excerpt shows where the followed ant is, when that is not in the editor's text.
type excerpt struct {
	File    string   `json:"file"`
	Dialect string   `json:"dialect"`
	First   int      `json:"first"`
	Line    int      `json:"line"`
	Lines   []string `json:"lines"`
}

const (
	excerptLines = 7
	maxMarked    = 50
)

func (r *room) extra() extra {
	s := &r.mine
	e := extra{Dialect: s.wanted.dialect(), Version: r.version, Checked: s.settled(), Round: r.round}
	e.Charted = r.match != nil && r.match.result != nil
	if e.Checked {
		e.Fault = faultIn(s.wanted.fileName(s.stem), s.fault)
		e.Summary = words.Count(len(s.brain.Brain), "state") + " of " + words.Number(colony.MaxStates)
		e.Warnings = slices.Clone(s.brain.Warnings[:min(len(s.brain.Warnings), 3)])
		if s.wanted.linked() == "" {
			e.Warnings = append(e.Warnings, "It is too long for a link: share its file.")
		}
	}
	a := r.followed()
	if a == nil || a.Dead {
		return e
	}
	b := r.match.brains[a.Colour]
	origins := b.Origins(int(a.State))
	for _, o := range origins {
		if b == s.brain && e.Checked && s.fault == nil && o.File == b.file && len(e.Lines) < maxMarked {
			e.Lines = append(e.Lines, o.Line)
		}
	}
	if e.Lines == nil {
		e.Excerpt = b.excerpt(origins[0].Position)
	}
	return e
}

func (b *brain) excerpt(at lang.Position) *excerpt {
	e := &excerpt{File: at.File, Dialect: b.source.dialect(), First: max(at.Line-excerptLines/2, 1), Line: at.Line}
	lines := strings.SplitN(b.texts[at.File], "\n", e.First+excerptLines)
	for i := e.First - 1; i < min(len(lines), e.First-1+excerptLines); i++ {
		e.Lines = append(e.Lines, words.Clip(lines[i], 200))
	}
	return e
}
