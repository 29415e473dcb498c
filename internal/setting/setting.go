// Package setting declares what a person can choose. A setting is a field and a row of a [Table].
// The row gives its flag, help, completion and limits, and in the studio its control, its place in a
// link and its part of the shown command.
package setting

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// A Setting reads and writes one field as text.
type Setting struct {
	Name, Help string
	Form
	// Label puts the setting in the studio, under that name. Hint is a line under its control.
	Label, Hint string
	// Bare is the value of a flag that is given without one, if it may be.
	Bare string
	// Repeated says that each Set adds a value.
	Repeated bool
	// FilmOnly says that it does nothing unless some output is a film.
	FilmOnly bool
	// Set changes nothing if it fails. It never opens a file, since a link is anyone's text.
	Set func(text string) error
	// Get returns text that Set accepts, or "" for a value that was not given.
	Get func() string

	clear func() // leaves the value out again
}

// An Optional is a value whose default depends on other settings.
type Optional[T any] struct {
	Value T
	Given bool
}

// Given returns an Optional that has been.
func Given[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or returns the value, or fallback if it was not given.
func (o Optional[T]) Or(fallback T) T {
	if o.Given {
		return o.Value
	}
	return fallback
}

func newSetting[T any](name string, t Type[T], help string, store func(T), get func() string) Setting {
	s := Setting{Name: name, Help: help, Form: t.Form, Get: get}
	s.clear = func() { store(*new(T)) }
	if t.Kind == Switch {
		s.Bare = "on"
	}
	s.Set = func(text string) error {
		if t.Kind != File && t.Kind != Folder {
			text = strings.TrimSpace(text)
		}
		value, err := t.Parse(text)
		if err == nil {
			store(value)
		}
		return err
	}
	return s
}

// Of returns the setting of a field, which holds its default. Help gives that, unless it is zero.
func Of[T any](field *T, name string, t Type[T], help string) Setting {
	return newSetting(name, t, help, func(value T) { *field = value }, func() string { return t.Show(*field) })
}

// Maybe returns the setting of a field that knows whether it was given.
func Maybe[T any](field *Optional[T], name string, t Type[T], help string) Setting {
	get := func() string {
		if !field.Given {
			return ""
		}
		return t.Show(field.Value)
	}
	s := newSetting(name, t, help, func(value T) { *field = Given(value) }, get)
	s.clear = func() { *field = Optional[T]{} }
	return s
}

// List returns a setting that may be repeated. No link holds it.
func List[T any](field *[]T, name string, t Type[T], help string) Setting {
	s := newSetting(name, t, help, func(value T) { *field = append(*field, value) }, func() string { return "" })
	s.Repeated = true
	return s
}

// Custom returns a setting that is no plain field. If get is nil, no link holds it.
func Custom(name string, get func() string, set func(string) error) Setting {
	if get == nil {
		get = func() string { return "" }
	}
	return Setting{Name: name, Get: get, Set: set}
}

// Labelled returns the setting with a control in the studio, and perhaps a hint.
func (s Setting) Labelled(label string, hint ...string) Setting {
	s.Label, s.Hint = label, strings.Join(hint, " ")
	return s
}

// Alone returns the setting with the value that its flag has when given without one.
func (s Setting) Alone(value string) Setting {
	s.Bare = value
	return s
}

// Then returns the setting with something more to do once it has been set.
func (s Setting) Then(more func()) Setting {
	set := s.Set
	s.Set = func(text string) error {
		err := set(text)
		if err == nil {
			more()
		}
		return err
	}
	return s
}

// A Table is settings, in the order of help and of a link.
type Table []Setting

// ErrUnknown is what [Table.Set] says of a name that it does not know.
var ErrUnknown = errors.New("there is no such setting")

// Find returns the setting of a name, or nil.
func (t Table) Find(name string) *Setting {
	for i := range t {
		if t[i].Name == name {
			return &t[i]
		}
	}
	return nil
}

// Set changes one setting.
func (t Table) Set(name, text string) error {
	s := t.Find(name)
	if s == nil {
		return ErrUnknown
	}
	return s.Set(text)
}

// Where returns the settings that pass a test.
func (t Table) Where(keep func(Setting) bool) Table {
	return slices.DeleteFunc(slices.Clone(t), func(s Setting) bool { return !keep(s) })
}

// Labelled returns the settings that the studio has.
func (t Table) Labelled() Table { return t.Where(func(s Setting) bool { return s.Label != "" }) }

// Without returns all but the settings of these names.
func (t Table) Without(names ...string) Table {
	return t.Where(func(s Setting) bool { return !slices.Contains(names, s.Name) })
}

// Then returns the settings with something more to do once any has been set.
func (t Table) Then(more func()) (table Table) {
	for _, s := range t {
		table = append(table, s.Then(more))
	}
	return table
}

// Within returns the table with a whole number held to narrower limits, as a room needs.
func (t Table) Within(name string, least, most int64) Table {
	t = slices.Clone(t)
	s, narrow := t.Find(name), Whole(least, most)
	set := s.Set
	s.Min, s.Max = narrow.Min, narrow.Max
	s.Set = func(text string) error {
		if _, err := narrow.Parse(strings.TrimSpace(text)); err != nil {
			return err
		}
		return set(text)
	}
	return t
}

// Clearable returns the table with empty text leaving out these settings, as an emptied field in a room should.
// Each must be a [Maybe], or have a field whose zero value stands for none.
func (t Table) Clearable(names ...string) Table {
	t = slices.Clone(t)
	for _, name := range names {
		s := t.Find(name)
		set := s.Set
		s.Set = func(text string) error {
			if strings.TrimSpace(text) != "" {
				return set(text)
			}
			s.clear()
			return nil
		}
	}
	return t
}

// Changed returns the settings that differ from another table's: from a room's defaults they are a
// link, and from a tool's they are a command.
func (t Table) Changed(from Table) Table {
	return t.Where(func(s Setting) bool {
		usual := from.Find(s.Name)
		return s.Get() != "" && (usual == nil || s.Get() != usual.Get())
	})
}

// Frozen returns a table that goes on giving the present values, to compare with later.
func (t Table) Frozen() (frozen Table) {
	for _, s := range t {
		value := s.Get()
		frozen = append(frozen, Custom(s.Name, func() string { return value }, nil))
	}
	return frozen
}

// Args returns the settings as a command's flags.
func (t Table) Args() (args []string) {
	for _, s := range t {
		switch flag, value := "--"+s.Name, s.Get(); {
		case s.Kind == Switch && value == s.Bare:
			args = append(args, flag)
		case s.Bare != "" || strings.HasPrefix(value, "-"):
			args = append(args, flag+"="+value)
		default:
			args = append(args, flag, value)
		}
	}
	return args
}

// Usage returns the help of a setting that still has its default.
func (s Setting) Usage() string {
	usual := cmp.Or(s.Get(), "0")
	if usual == "0" || usual == "off" || strings.Contains(s.Help, "default") {
		return s.Help
	}
	return s.Help + " (default " + usual + ")"
}
