package league

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
)

// command returns the command that plays a match again.
func (r *Report) command(m tournament.Match) string {
	plan := r.tournament.Plan()
	command := fmt.Sprintf("formic colony match %s %s --board %s --seed %d",
		r.Entries[m.Red].quoted, r.Entries[m.Black].quoted, r.Worlds[m.Board].quoted, plan.Seeds[m.Seed])
	if plan.Rounds != colony.Rounds {
		command += fmt.Sprint(" --rounds ", plan.Rounds)
	}
	return command
}

var bare = regexp.MustCompile(`^[A-Za-z0-9_./][A-Za-z0-9_./:+-]*$`)

// quote makes a path one argument, and no flag, in a POSIX shell. Entries are named
// by whoever sends them in, and the reader of a report will paste its commands.
func quote(path string) string {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if bare.MatchString(path) {
		return path
	}
	if utf8.ValidString(path) && !strings.ContainsFunc(path, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	// Such bytes would not survive a web page or the clipboard. Quotes are escaped too,
	// so that a shell without $'…' only fails to find the file.
	var text strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c > '~' || c == '\'' || c == '\\' {
			fmt.Fprintf(&text, `\%03o`, c)
		} else {
			text.WriteByte(c)
		}
	}
	return "$'" + text.String() + "'"
}
