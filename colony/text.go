package colony

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/formic-lab/formic/internal/textfile"
)

// MaxFileBytes is the size of the largest brain or world that is read.
const MaxFileBytes = 64 << 20

// An Error is a fault in a file.
type Error struct {
	Name    string
	Line    int // from 1; 0 if the fault has no one place
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Name + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Name, e.Line, e.Message)
}

// readLines gives each line that is not blank to use, without its comment. It adds
// the place to any error.
func readLines(r io.Reader, name string, use func(line int, text string) error) error {
	data, err := textfile.Read(r, MaxFileBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return &Error{name, 0, err.Error()}
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	line := 0
	for text := range strings.Lines(strings.ReplaceAll(strings.ReplaceAll(string(data), "\r\n", "\n"), "\r", "\n")) {
		line++
		text, _, _ = strings.Cut(text, ";")
		if text = strings.TrimSpace(text); text == "" {
			continue
		}
		if err := use(line, text); err != nil {
			return &Error{name, line, err.Error()}
		}
	}
	return nil
}
