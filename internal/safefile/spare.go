package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Spare returns a name under which nothing would be replaced: path itself if
// it is not [Taken], or else the first free one of name.interrupted.ext,
// name.interrupted-2.ext and so on.
func Spare(path string) string { return SpareFunc(path, Taken) }

// SpareFunc is like [Spare], but asks taken about each name.
func SpareFunc(path string, taken func(path string) bool) string {
	if !taken(path) {
		return path
	}
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension) + ".interrupted"
	spare := stem + extension
	for n := 2; taken(spare); n++ {
		spare = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return spare
}

// Taken reports whether writing path would replace something. A stream is
// never replaced, so it is not taken.
func Taken(path string) bool {
	_, err := os.Stat(path)
	return err == nil && !IsStream(path)
}
