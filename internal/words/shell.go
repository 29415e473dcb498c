package words

import (
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var plainWord = lazy.Compile(`^[\w%+,./:=-]+$`)

// Shell makes text one argument in a POSIX shell, for a command that people will paste.
func Shell(text string) string {
	if plainWord().MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
