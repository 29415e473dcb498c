package pattern

import (
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A span is a piece of a file that knows its place, for messages.
type span struct {
	text   string
	before string // all of the file up to text
	file   string
}

func wholeFile(text string) span { return span{text: text, file: text} }

func (s span) slice(from, to int) span {
	return span{s.text[from:to], s.file[:len(s.before)+from], s.file}
}

func (s span) from(i int) span { return s.slice(i, len(s.text)) }

func (s span) trimLeft() span {
	return s.from(len(s.text) - len(strings.TrimLeftFunc(s.text, unicode.IsSpace)))
}

func (s span) trim() span {
	s = s.trimLeft()
	s.text = strings.TrimRightFunc(s.text, unicode.IsSpace)
	return s
}

// split yields the pieces between separators, empty ones too.
func (s span) split(separator byte) iter.Seq[span] {
	return func(yield func(span) bool) {
		for start := 0; ; {
			length := strings.IndexByte(s.text[start:], separator)
			if length < 0 {
				yield(s.from(start))
				return
			}
			if !yield(s.slice(start, start+length)) {
				return
			}
			start += length + 1
		}
	}
}

// lines yields the lines that are not empty, trimmed.
func (s span) lines() iter.Seq[span] {
	return func(yield func(span) bool) {
		for line := range s.split('\n') {
			if line = line.trim(); line.text != "" && !yield(line) {
				return
			}
		}
	}
}

// tag parts a trimmed line into its first word, in capitals, and the rest.
func (s span) tag() (string, span) {
	end := strings.IndexFunc(s.text, unicode.IsSpace)
	if end < 0 {
		end = len(s.text)
	}
	return strings.ToUpper(s.text[:end]), s.from(end).trimLeft()
}

// words yields the pieces between runs of white space.
func (s span) words() iter.Seq[span] {
	return func(yield func(span) bool) {
		for rest := s.trimLeft(); rest.text != ""; {
			end := strings.IndexFunc(rest.text, unicode.IsSpace)
			if end < 0 {
				end = len(rest.text)
			}
			if !yield(rest.slice(0, end)) {
				return
			}
			rest = rest.from(end).trimLeft()
		}
	}
}

func (s span) line() int { return 1 + strings.Count(s.before, "\n") }

// fault returns an error about the place where s starts.
func (s span) fault(format string, args ...any) error {
	return &Error{
		Line:    s.line(),
		Column:  1 + utf8.RuneCountInString(s.before[strings.LastIndexByte(s.before, '\n')+1:]),
		Message: fmt.Sprintf(format, args...),
	}
}

// quoted returns s as it may appear in a message of one line.
func (s span) quoted() string {
	const most = 24
	if utf8.RuneCountInString(s.text) > most {
		return fmt.Sprintf("%.*q...", most, s.text)
	}
	return fmt.Sprintf("%q", s.text)
}

// first returns the first character of s.
func (s span) first() span {
	_, size := utf8.DecodeRuneInString(s.text)
	return s.slice(0, size)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isWhole reports whether s is a whole number, of any size.
func isWhole(s string) bool {
	digits := strings.TrimPrefix(s, "-")
	return digits != "" && strings.Trim(digits, digitSymbols) == ""
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}
