package cli

import (
	"strings"

	"github.com/formic-lab/formic/internal/setting/parse"
)

// A value is a flag that is read by a function, and knows whether it was given.
type value[T any] struct {
	v       T
	given   bool
	kind    string
	parse   func(string) (T, error)
	choices []string // for the shell to offer
}

func (f *value[T]) Type() string   { return f.kind }
func (f *value[T]) String() string { return "" }

func (f *value[T]) Set(text string) (err error) {
	if f.kind != "FILE" {
		text = strings.TrimSpace(text)
	}
	f.v, err = f.parse(text)
	f.given = true
	return err
}

// or returns the flag's value, or fallback if it was not given.
func (f *value[T]) or(fallback T) T {
	if f.given {
		return f.v
	}
	return fallback
}

// as sets how the flag is read, and what help calls its argument.
func (f *value[T]) as(kind string, parse func(string) (T, error)) *value[T] {
	f.kind, f.parse = kind, parse
	return f
}

// offering names the words among the flag's values.
func (f *value[T]) offering(choices ...string) *value[T] {
	f.choices = choices
	return f
}

func (f *value[T]) offered() []string { return f.choices }

// oneOf makes a flag that takes one of the words.
func oneOf(f *value[string], kind string, choices ...string) *value[string] {
	return f.as(kind, parse.OneOf(choices...)).offering(choices...)
}
