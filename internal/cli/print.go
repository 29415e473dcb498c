package cli

import (
	"bytes"
	"encoding/json"
	"io"
	"os"

	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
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
	if _, err := w.to.Write(bytes.Map(words.Harmless, text)); err != nil {
		return 0, err
	}
	return len(text), nil
}

var harmlessText = words.OneLine

func printJSON(document any) error { return tool.Failed(json.NewEncoder(os.Stdout).Encode(document)) }
