package graph

import (
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	listMarker = lazy.Compile(`^([ \t]*)(?:[-*+•–]|\d+[.)])[ \t]+`)
	// barePoint is a number such as "2.", in a table of which "1." is no marker.
	barePoint = lazy.Compile(`^\d+\.(\s|$)`)
	// tableLine is a row between bars, or the line under the headings.
	tableLine = lazy.Compile(`^(\|.*\||[-:+| ]*-[: ]*[|+][: ]*-[-:+| ]*)$`)
)

// withoutMarkdown drops the bullets or numbers of a list, and refuses a table. The first lines tell.
func withoutMarkdown(text string) (string, error) {
	number, lines, items := 0, 0, 0
	for line := range strings.Lines(text) {
		number++
		if tableLine().MatchString(strings.TrimSpace(line)) {
			return "", lineError{number, "this is a Markdown table: write an edge on each line, as in a,b"}
		}
		if isContent(line) {
			lines++
		}
		if marker := listMarker().FindString(line); marker != "" && !barePoint().MatchString(line[len(marker):]) {
			items++
		}
		if lines == 100 {
			break
		}
	}
	if items == 0 || 2*items < lines {
		return text, nil
	}
	return withoutMarkers(text)
}

func isContent(line string) bool {
	line = strings.TrimSpace(line)
	return line != "" && !isComment(line) && !strings.HasPrefix(line, "```")
}

func withoutMarkers(text string) (string, error) {
	var plain strings.Builder
	number, indents := 0, map[string]bool{}
	for line := range strings.Lines(text) {
		number++
		marker := listMarker().FindStringSubmatch(line)
		if marker != nil {
			indents[marker[1]] = true
			line = line[len(marker[0]):]
		}
		switch {
		case marker == nil && isContent(line):
			return "", lineError{number, "this line is no item of the list: put # before a title"}
		case len(indents) > 1:
			return "", lineError{number, "this list is nested: write an edge on each line, as in a,b"}
		}
		plain.WriteString(line)
	}
	return plain.String(), nil
}
