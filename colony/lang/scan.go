package lang

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	endToken    tokenKind = iota
	lineToken             // a line's end, or a semicolon
	symbolToken           // punctuation or a keyword
	nameToken
	numberToken
	quotedToken
)

type token struct {
	kind tokenKind
	text string
	at   pos
}

func (t token) String() string {
	switch {
	case t.kind == endToken:
		return "the end of the file"
	case t.kind == lineToken && t.text != ";":
		return "the end of the line"
	}
	return fmt.Sprintf("%.40q", t.text)
}

var (
	keywords = strings.Fields(`and break choose const continue drop else enum face for goto if import in loop mark
		match move not or override param pickup proc return super turn unmark var wait while`)
	// Longer symbols come first.
	symbols = strings.Fields("-> .. == != <= >= += -= < > = + - * / % ( ) [ ] { } , :")
	// Habits from other languages.
	advice = map[rune]string{'&': "write and", '|': "write or", '!': "write not", '#': "a comment starts with //", '.': "numbers are whole, and a range is 1..5"}
)

// Vocabulary returns the words that the language keeps for itself, and its built-in names, each sorted.
func Vocabulary() (reserved, builtIn []string) {
	return slices.Clone(keywords), slices.Sorted(maps.Keys(declare(nil).names))
}

func isWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// span returns the start of text, as far as its characters fit.
func span(text string, fits func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, fits))]
}

func scan(f *file) []token {
	var tokens []token
	for offset := 0; offset < len(f.text); {
		rest := f.text[offset:]
		t := token{at: pos{f, offset}}
		switch r, size := utf8.DecodeRuneInString(rest); {
		case r == '\n' || r == '\r' || r == ';':
			t.kind, t.text = lineToken, rest[:1]
		case unicode.IsSpace(r):
			offset += size
			continue
		case strings.HasPrefix(rest, "//"):
			offset += len(span(rest, func(r rune) bool { return r != '\n' && r != '\r' }))
			continue
		case r == '"':
			end := 1 + strings.IndexAny(rest[1:], "\"\r\n")
			if end == 0 || rest[end] != '"' {
				fail(t.at, "this quotation mark is never closed")
			}
			t.kind, t.text = quotedToken, rest[:end+1]
		case isWord(r):
			if t.kind, t.text = nameToken, span(rest, isWord); unicode.IsDigit(r) {
				t.kind = numberToken
			} else if slices.Contains(keywords, t.text) {
				t.kind = symbolToken
			}
		default:
			i := slices.IndexFunc(symbols, func(s string) bool { return strings.HasPrefix(rest, s) })
			if i < 0 {
				fail(t.at, "%s", strings.TrimSuffix(fmt.Sprintf("%q means nothing here: %s", rest[:size], advice[r]), ": "))
			}
			t.kind, t.text = symbolToken, symbols[i]
		}
		tokens = append(tokens, t)
		offset += len(t.text)
	}
	return append(tokens, token{endToken, "", pos{f, len(strings.TrimRight(f.text, "\r\n"))}})
}
