package levelroom

import (
	"strings"

	"github.com/formic-lab/formic/internal/studio/stage"
)

// A line is a command in the making.
type line struct{ stage.Command }

func newLine(words ...string) *line { return &line{stage.Command{Args: words}} }

// flag adds a flag, unless the command would take that value by itself.
func (l *line) flag(name, value, usual string) {
	if strings.HasPrefix(value, "-") {
		l.Args = append(l.Args, "--"+name+"="+value)
	} else if value != usual {
		l.Args = append(l.Args, "--"+name, value)
	}
}
