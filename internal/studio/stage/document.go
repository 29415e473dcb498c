package stage

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Setting is a name and a value. Where a command has a flag for it, they are the flag's.
type Setting struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Private keeps it out of the link: it is a file, too long, or of no use to anyone else.
	Private bool `json:"private,omitempty"`
	// Passing says that a change of it alone is no step to undo: the view, the tool in hand, the moment being played.
	Passing bool `json:"passing,omitempty"`
	// Work is what to call it if a change takes it away, as in "the drawing".
	Work string `json:"-"`
	// Spare says that a link is whole without this private work: it has it in another form, or does not show it.
	Spare bool `json:"-"`
}

// A List is a room's document: all its state, as settings that [Room.Set] takes.
type List []Setting

// Add adds a setting.
func (l *List) Add(name, value string) { *l = append(*l, Setting{Name: name, Value: value}) }

// AddIf adds a setting if it is wanted.
func (l *List) AddIf(wanted bool, name, value string) {
	if wanted {
		l.Add(name, value)
	}
}

// AddFiles adds a private setting of the files that are not nil, if any. [Files] undoes it.
func (l *List) AddFiles(name string, files ...*Handed) {
	var ids []string
	for _, file := range files {
		if file != nil {
			ids = append(ids, file.ID)
		}
	}
	if ids != nil {
		*l = append(*l, Setting{Name: name, Value: strings.Join(ids, " "), Private: true})
	}
}

func (l List) mark(names []string, mark func(*Setting)) List {
	for i := range l {
		if slices.Contains(names, l[i].Name) {
			mark(&l[i])
		}
	}
	return l
}

// Private marks any settings of these names so.
func (l List) Private(names ...string) List {
	return l.mark(names, func(s *Setting) { s.Private = true })
}

// Passing marks any settings of these names so.
func (l List) Passing(names ...string) List {
	return l.mark(names, func(s *Setting) { s.Passing = true })
}

// Work says what to call any settings of these names.
func (l List) Work(what string, names ...string) List {
	return l.mark(names, func(s *Setting) { s.Work = what })
}

// Spare marks any settings of these names so.
func (l List) Spare(names ...string) List {
	return l.mark(names, func(s *Setting) { s.Spare = true })
}

// Unlinked returns the work that a link lacks.
func (l List) Unlinked() (work []string) {
	for _, s := range l {
		if s.Work != "" && s.Private && !s.Spare && !slices.Contains(work, s.Work) {
			work = append(work, s.Work)
		}
	}
	return work
}

// Link returns the settings that the address holds.
func (l List) Link() (link List) {
	for _, s := range l {
		link.AddIf(!s.Private, s.Name, s.Value)
	}
	return link
}

// lasting returns the values whose change is a step.
func (l List) lasting() map[string]string {
	values := map[string]string{}
	for _, s := range l {
		if !s.Passing {
			values[s.Name] = s.Value
		}
	}
	return values
}

// SameWork reports whether two documents differ only in what is passing.
func (l List) SameWork(other List) bool { return maps.Equal(l.lasting(), other.lasting()) }

// lost returns the work that a later document lacks.
func (l List) lost(later List) (work []string) {
	for _, s := range l {
		kept := slices.ContainsFunc(later, func(other Setting) bool { return other.Work == s.Work })
		if s.Work != "" && !kept && !slices.Contains(work, s.Work) {
			work = append(work, s.Work)
		}
	}
	return work
}

// A Handed is a file that a person has handed over, or that a room has made. Nothing may change it.
// A document holds its ID, and the history keeps it for as long as any does.
type Handed struct {
	ID, Title string
	Data      []byte
}

// idPrefix begins every ID. The rest follows from the title and the data.
const idPrefix = "file:"

func newHanded(title string, data []byte) *Handed {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", title)
	hash.Write(data)
	return &Handed{fmt.Sprintf("%s%.16x", idPrefix, hash.Sum(nil)), title, data}
}

// Files returns those of a value that [List.AddFiles] gave.
func Files(host Host, value string) (files []*Handed, err error) {
	for id := range strings.FieldsSeq(value) {
		file := host.File(id)
		if file == nil {
			return nil, errors.New("its file is no longer kept: hand it over again")
		}
		files = append(files, file)
	}
	if files == nil {
		return nil, errors.New("it names no file")
	}
	return files, nil
}
