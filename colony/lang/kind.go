package lang

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/textfile"
)

// A TextKind is the format that a brain is written in.
type TextKind int

// The kinds of text. An unknown one is empty, or opens with a fault.
const (
	UnknownText TextKind = iota
	SourceText
	ContestText
)

// KindOf tells a brain's format from its first line that is neither blank nor a comment.
func KindOf(text string) TextKind {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, ";")
		line, _, _ = strings.Cut(line, "//")
		line = strings.TrimSpace(line)
		switch word := span(line, isWord); {
		case line == "":
		case word == "override" || slices.Contains(declarations, word):
			return SourceText
		case colony.IsInstruction(line):
			return ContestText
		default:
			return UnknownText
		}
	}
	return UnknownText
}

// Sniff is [KindOf] for the start of a file. It also returns a reader of the whole.
func Sniff(r io.Reader) (TextKind, io.Reader) {
	head, err := io.ReadAll(io.LimitReader(r, MaxSourceBytes))
	text, _ := textfile.Read(bytes.NewReader(head), MaxSourceBytes) // it is within the limit
	whole := io.Reader(bytes.NewReader(head))
	// A terminal would wait for a second end of input.
	if err != nil || len(head) == MaxSourceBytes {
		whole = io.MultiReader(whole, r)
	}
	return KindOf(string(text)), whole
}
