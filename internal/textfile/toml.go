package textfile

import (
	"bytes"
	"fmt"

	"github.com/formic-lab/formic/internal/lazy"
)

const maxTOMLDepth = 100

// tomlPieces matches comments and strings, closed or not, and the marks that change the depth.
var tomlPieces = lazy.Compile(`#.*|"""(?:\\(?s:.)?|[^\\])*?(?:"{3,5}|\z)|'''(?s:.*?)(?:'{3,5}|\z)` +
	`|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[][{}.,\n]`)

// CheckTOMLDepth refuses TOML whose arrays, tables and dotted keys are deeply nested.
// The decoder's own limit is more than a browser's stack holds.
func CheckTOMLDepth(text []byte) error {
	depth := 0
	line := 1
	starts := []int{0} // the depth at which an item starts, in each open bracket
	for rest := text; ; {
		at := tomlPieces().FindIndex(rest)
		if at == nil {
			return nil
		}
		piece := rest[at[0]:at[1]]
		rest = rest[at[1]:]
		line += bytes.Count(piece, []byte("\n"))
		switch piece[0] {
		case '[', '{':
			depth++
			starts = append(starts, depth)
		case ']', '}':
			starts = starts[:max(1, len(starts)-1)]
			depth = starts[len(starts)-1]
		case ',', '\n':
			depth = starts[len(starts)-1]
		case '.':
			depth++
		}
		if depth > maxTOMLDepth {
			return fmt.Errorf("line %d: this is nested more than %d deep", line, maxTOMLDepth)
		}
	}
}
