package lang

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/internal/words"
	"unicode"
)

// An Error is a fault in a source file.
type Error struct {
	Position
	Message string
	Text    string   // the line
	Notes   []string // how the compiler got there
}

// Error returns the message, and under it, indented, the line, a caret and the notes.
func (e *Error) Error() string {
	const reach = 80 // characters shown on each side of the caret
	line := []rune(strings.Map(visible, e.Text))
	at := min(e.Column-1, len(line))
	before := []rune(strings.TrimLeft(string(line[max(0, at-reach):at]), " "))
	shown := string(before) + string(line[at:min(len(line), at+reach)])
	head := []string{fmt.Sprint(e.Position, ": ", e.Message), strings.TrimRight(shown, " "), strings.Repeat(" ", len(before)) + "^"}
	return strings.Join(append(head, e.Notes...), "\n    ")
}

// visible keeps tabs and control codes from moving the caret.
func visible(r rune) rune {
	if unicode.IsPrint(r) {
		return r
	}
	return ' '
}

func errorAt(at pos, format string, args ...any) *Error {
	p := at.position()
	return &Error{Position: p, Message: fmt.Sprintf(format, args...), Text: at.file.line(p.Line)}
}

// fail abandons the compilation. Every entry point defers [catch].
func fail(at pos, format string, args ...any) { panic(errorAt(at, format, args...)) }

// An interruption abandons the compilation since its context has ended.
type interruption struct{ err error }

func catch(err *error) {
	switch fault := recover().(type) {
	case nil:
	case *Error:
		*err = fault
	case interruption:
		*err = fault.err
	default:
		panic(fault)
	}
}

// suggest returns a hint if one of the names is a likely spelling of word.
func suggest(word string, names []string) string {
	best, least := "", min(2, (len(word)+1)/3)+1
	for _, name := range names {
		if max(len(word), len(name)) > 64 {
			continue
		}
		if d := words.Distance(strings.ToLower(word), strings.ToLower(name)); d < least || d == least && best != "" && name < best {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}
