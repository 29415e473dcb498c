package colonytool

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/internal/words"
)

// The most that a profile prints for people. JSON has everything.
const (
	profileLines = 15
	profileSpans = 40
)

func describeProfile(w io.Writer, colour colony.Colour, name string, p trace.Profile) {
	fmt.Fprintf(w, "\n%s (%s): %s, %s; %s of %s reached.\n", words.OneLine(name), colour, words.Count(p.Turns, "turn"),
		words.Count(p.Moves, "move"), words.Number(p.Reached), words.Count(p.States, "state"))
	busiest := p.Lines[:min(len(p.Lines), profileLines)]
	width := 0
	for _, l := range busiest {
		width = max(width, len(placeOf(l)))
	}
	if len(busiest) > 0 {
		fmt.Fprintf(w, "%11s %6s %9s  line\n", "turns", "share", "moves")
	}
	for _, l := range busiest {
		share := 100 * float64(l.Turns) / float64(p.Turns)
		fmt.Fprintf(w, "%11s %5.1f%% %9s  %-*s  %s\n", words.Number(l.Turns), share, words.Number(l.Moves),
			width, placeOf(l), words.OneLine(words.Clip(l.Text, 60)))
	}
	if slices.ContainsFunc(busiest, func(l trace.Line) bool { return l.Merged }) {
		fmt.Fprintln(w, "* shares states with other lines; the first of them gets the turns.")
	}
	if more := len(p.Lines) - len(busiest); more > 0 {
		fmt.Fprintf(w, "--json has the other %s.\n", words.Count(more, "line"))
	}
	if len(p.Unreached) == 0 {
		fmt.Fprintln(w, "Every line was reached.")
	} else {
		fmt.Fprintf(w, "Never reached, %s: %s\n", words.Count(len(p.Unreached), "line"), lineSpans(p.Unreached))
	}
}

func placeOf(l trace.Line) string {
	place := fmt.Sprint(words.OneLine(filepath.Base(l.File)), ":", l.Line)
	if l.Merged {
		return place + "*"
	}
	return place
}

// lineSpans lists lines that are in order, as in "a.ant:3-5, 9; b.ant:1".
func lineSpans(lines []trace.Line) string {
	text, file := "", ""
	for spans := 0; len(lines) > 0; spans++ {
		if spans == profileSpans {
			return text + ", and more under --json"
		}
		first, n := lines[0], 1
		for n < len(lines) && lines[n].File == first.File && lines[n].Line == first.Line+n {
			n++
		}
		if spans > 0 && first.File == file {
			text += fmt.Sprint(", ", first.Line)
		} else {
			text += fmt.Sprint("; ", words.OneLine(filepath.Base(first.File)), ":", first.Line)
		}
		if n > 1 {
			text += fmt.Sprint("-", first.Line+n-1)
		}
		text = strings.TrimPrefix(text, "; ")
		file = first.File
		lines = lines[n:]
	}
	return text
}
