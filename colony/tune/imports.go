package tune

import (
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

// Outside comments, the language has quotation marks only round a file to import.
var commentOrPath = lazy.Compile(`//[^\n]*|"[^"\n]*"`)

// MoveImports returns a source's text with the path of each imported file replaced,
// for a copy that will lie in another folder. Paths have forward slashes.
func MoveImports(text string, move func(path string) string) string {
	return commentOrPath().ReplaceAllStringFunc(text, func(found string) string {
		if found[0] != '"' {
			return found
		}
		return `"` + move(strings.ReplaceAll(strings.Trim(found, `"`), `\`, "/")) + `"`
	})
}

// Imports returns the path of each file that a source's text imports, even if it has faults.
func Imports(text string) (paths []string) {
	MoveImports(text, func(path string) string {
		paths = append(paths, path)
		return path
	})
	return paths
}
