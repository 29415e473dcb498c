package ffmpeg

import "strings"

// LastWords keeps the end of what a program writes to it.
type LastWords struct{ tail []byte }

func (w *LastWords) Write(p []byte) (int, error) {
	const keptBytes = 2048
	w.tail = append(w.tail, p...)
	w.tail = w.tail[max(0, len(w.tail)-keptBytes):]
	return len(p), nil
}

// said reports whether the phrase is anywhere in what was kept.
func (w *LastWords) said(phrase string) bool { return strings.Contains(string(w.tail), phrase) }

// After returns, on one line, how the program ended and what it said last.
func (w *LastWords) After(ending error) string {
	if w.said("not on whitelist") {
		return "it is a playlist, or of a rare format, and neither is read"
	}
	const keptLines = 3
	lines := strings.FieldsFunc(string(w.tail), func(r rune) bool { return r == '\n' || r == '\r' })
	if len(lines) == 0 {
		return ending.Error()
	}
	return ending.Error() + ": " + strings.Join(lines[max(0, len(lines)-keptLines):], "; ")
}
