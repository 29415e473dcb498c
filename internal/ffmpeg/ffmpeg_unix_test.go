//go:build unix

package ffmpeg

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

// ffmpeg 9 gives the cause in the first of five lines.
func TestAMissingStreamIsKnownFromAnyLine(t *testing.T) {
	program := filepath.Join(t.TempDir(), "ffmpeg")
	script := "#!/bin/sh\nprintf '%s\\n' 'Stream map matches no streams.' two three four five >&2\nexit 234\n"
	if err := os.WriteFile(program, []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	stream, err := Start(program)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := io.ReadAll(stream); !errors.Is(err, ErrNoStream) {
		t.Error(err)
	}
}
