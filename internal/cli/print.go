package cli

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode"
)

// Every error, warning and report is printed through these, since it may quote a file.
// Only data and formic's own pictures go straight to the streams.
var (
	stdout io.Writer = cleanWriter{os.Stdout}
	stderr io.Writer = cleanWriter{os.Stderr}
)

// A cleanWriter keeps text from steering a terminal. Each write must hold whole characters.
type cleanWriter struct{ to io.Writer }

func (w cleanWriter) Write(text []byte) (int, error) {
	if _, err := w.to.Write(bytes.Map(harmlessRune, text)); err != nil {
		return 0, err
	}
	return len(text), nil
}

func harmlessRune(r rune) rune {
	if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
		return unicode.ReplacementChar
	}
	return r
}

// harmlessText also keeps a name to its line, and to its column in a table.
func harmlessText(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return harmlessRune(r)
	}, text)
}

// printData prints data that quotes a file: exactly for a program, and cleaned for a terminal.
func printData(write func(io.Writer) error) error {
	if !isTerminal(os.Stdout) {
		return write(os.Stdout)
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	_, err := data.WriteTo(stdout)
	return err
}
