package league

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/lazy"
)

// A listedMatch is a match as the page and the JSON give it.
type listedMatch struct {
	Red     side   `json:"red"`
	Black   side   `json:"black"`
	Winner  string `json:"winner"`
	World   string `json:"world"`
	Seed    uint32 `json:"seed"`
	Command string `json:"command"` // that plays it again
}

type side struct {
	Name string `json:"name"`
	colony.Tally
}

func (r *Report) listed(m tournament.Match, score colony.Score) listedMatch {
	plan := r.tournament.Plan()
	red, black, world, seed := &r.Entries[m.Red], &r.Entries[m.Black], &r.Worlds[m.Board], plan.Seeds[m.Seed]
	return listedMatch{
		Red: side{red.Name, score[colony.Red]}, Black: side{black.Name, score[colony.Black]},
		Winner: score.Winner(), World: world.Name, Seed: seed, Command: r.command(m, [2]string{red.quoted, black.quoted}),
	}
}

// command replays a match between two quoted paths.
func (r *Report) command(m tournament.Match, sides [2]string) string {
	plan := r.tournament.Plan()
	command := fmt.Sprintf("formic colony match %s %s --board %s --seed %d",
		sides[colony.Red], sides[colony.Black], r.Worlds[m.Board].quoted, plan.Seeds[m.Seed])
	if plan.Rounds != colony.Rounds {
		command += fmt.Sprint(" --rounds ", plan.Rounds)
	}
	return command
}

var bare = lazy.Compile(`^[A-Za-z0-9_./][A-Za-z0-9_./:+-]*$`)

// quote makes a path one argument, and no flag, in a POSIX shell. Entries are named
// by whoever sends them in, and the reader of a report will paste its commands.
func quote(path string) string {
	path = filepath.ToSlash(path)
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	if bare().MatchString(path) {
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
