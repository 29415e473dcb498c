package lang

import (
	"bytes"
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
	counts     []int // the characters before every stretch of the text
}

// stretch is the most bytes that are read to find a column, however long its line.
const stretch = 256

func readFile(r io.Reader, name string, most int) (*file, error) {
	data, err := textfile.Read(r, int64(most))
	switch {
	case errors.Is(err, textfile.ErrTooLarge):
		return nil, &colony.Error{Name: name, Message: err.Error()}
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	case bytes.IndexByte(data, 0) >= 0:
		return nil, &colony.Error{Name: name, Message: "this is not text (it has zero bytes): save it as UTF-8"}
	}
	f := &file{name, string(data), []int{0}, []int{0}}
	for i, c := range data {
		if (i+1)%stretch == 0 {
			f.counts = append(f.counts, f.counts[i/stretch]+characters(f.text[i+1-stretch:i+1]))
		}
		if c == '\n' || c == '\r' && !strings.HasPrefix(f.text[i:], "\r\n") {
			f.starts = append(f.starts, i+1)
		}
	}
	return f, nil
}

// characters counts those that start in text.
func characters(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}

func (f *file) charactersBefore(offset int) int {
	return f.counts[offset/stretch] + characters(f.text[offset/stretch*stretch:offset])
}

func (f *file) line(number int) string {
	end := len(f.text)
	if number < len(f.starts) {
		end = f.starts[number]
	}
	return strings.TrimRight(f.text[f.starts[number-1]:end], "\r\n")
}

// A pos is a byte of a file.
type pos struct {
	file   *file
	offset int
}

func (p pos) position() Position {
	line, _ := slices.BinarySearch(p.file.starts, p.offset+1)
	return Position{p.file.name, line, 1 + p.file.charactersBefore(p.offset) - p.file.charactersBefore(p.file.starts[line-1])}
}

func (p pos) String() string { return p.position().String() }
