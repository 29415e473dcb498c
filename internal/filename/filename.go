// Package filename answers what every command asks about the names of its files.
package filename

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Among reports whether a path is in a list, however it is spelt there.
func Among(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(other string) bool { return filepath.Clean(other) == filepath.Clean(path) })
}

// SameFile reports whether a file exists, and is one of the others, even through a link.
func SameFile(path string, others ...string) bool {
	first, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(others, func(other string) bool {
		second, err := os.Stat(other)
		return err == nil && os.SameFile(first, second)
	})
}

// UnknownFormat returns the error for an output whose extension is none of the formats.
func UnknownFormat(path, formats string) error {
	return fmt.Errorf("-o %q: the extension picks the format; use %s", path, formats)
}
