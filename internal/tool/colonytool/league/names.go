package league

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/words"
)

// A Named is a brain or a world.
type Named struct {
	Name        string                 `json:"name"`   // for people
	Source      string                 `json:"source"` // for formic colony match
	Fingerprint tournament.Fingerprint `json:"fingerprint"`
	Depth       int                    `json:"-"` // as in an [Entry]
	quoted      string                 // the source, for a shell
}

// NameEach gives each a different name: its path below the folder that it was found in, or else
// its file's name, after as many more folders as tell it from the others.
func NameEach(things []Named) {
	tails := make([][]string, len(things))
	users := map[string]int{}
	for i, thing := range things {
		parts := splitPath(words.OneLine(thing.Source))
		for from := len(parts) - 1; from >= 0; from-- {
			tail := strings.Join(parts[from:], "/")
			tails[i] = append(tails[i], tail)
			users[tail]++
		}
	}
	taken := map[string]bool{}
	for i := range things {
		var tail string
		for _, tail = range tails[i][things[i].Depth:] {
			if users[tail] == 1 {
				break
			}
		}
		name := tail
		for n := 2; taken[name]; n++ {
			name = fmt.Sprintf("%s (%d)", tail, n)
		}
		taken[name] = true
		things[i].Name = name
	}
}

func splitPath(path string) []string {
	return strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
}
