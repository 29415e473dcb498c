package lang

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/textfile"
)

// A Position is a place in a file. Lines and columns count from 1.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A file is a text, and where its lines start.
type file struct {
	name, text string
	starts     []int
}

func readFile(r io.Reader, name string, most int) (*file, error) {
	data, err := textfile.Read(r, int64(most))
	if errors.Is(err, textfile.ErrTooLarge) {
		return nil, &colony.Error{Name: name, Message: err.Error()}
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	f := &file{name, string(data), []int{0}}
	for i, c := range data {
		if c == '\n' || c == '\r' && !strings.HasPrefix(f.text[i:], "\r\n") {
			f.starts = append(f.starts, i+1)
		}
	}
	return f, nil
}

func (f *file) line(number int) string {
	text := f.text[f.starts[number-1]:]
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		return text[:end]
	}
	return text
}

// A pos is a byte of a file.
type pos struct {
	file   *file
	offset int
}

func (p pos) position() Position {
	line, _ := slices.BinarySearch(p.file.starts, p.offset+1)
	return Position{p.file.name, line, 1 + utf8.RuneCountInString(p.file.text[p.file.starts[line-1]:p.offset])}
}

func (p pos) String() string { return p.position().String() }
