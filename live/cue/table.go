package cue

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

var (
	comment = regexp.MustCompile(`(^\s*"?|\s)(#|//).*|(?i)^"?sep=.*`)
	// failedFormula would otherwise pass for a comment.
	failedFormula = regexp.MustCompile(`#(N/A|DIV/0!|[A-Z]{3,}[!?])`)
	cueLike       = regexp.MustCompile(`(?i)^\W*(version\W+\d|[\d.,:]+ ?\w{0,2}\W+[a-z])`)
	// A comma parts columns if it comes straight after the time, and no digit follows.
	commaRow = regexp.MustCompile(`^\s*("|,|[^\s,]*( \w+)?\s*,\s*([^\d\s]|$))`)

	timeTitle    = regexp.MustCompile(`(?i)^(time|timecode|timestamp|seconds?|secs?|at|when|t)\b`)
	controlTitle = regexp.MustCompile(`(?i)^(control|key|parameter|param|action|cue|command|setting|name|what)s?\b`)
	valueTitle   = regexp.MustCompile(`(?i)^(value|val|argument|arg|to)s?\b`)
)

// A header says which of a spreadsheet's columns matter.
type header struct {
	mark    rune
	columns []int // of time, control and value
	width   int
}

// findHeader returns a row of titles and the index of the line after it, or 0 and nil.
func findHeader(lines []string) (int, *header) {
	const mostAbove, longest = 20, 64 << 10
	for i, line := range lines[:min(len(lines), mostAbove)] {
		if len(line) > longest {
			continue
		}
		for _, mark := range ",;\t| " {
			titles := fields(comment.ReplaceAllString(line, ""), mark)
			h := &header{mark: mark, width: len(titles)}
			for _, title := range []*regexp.Regexp{timeTitle, controlTitle, valueTitle} {
				if column := slices.IndexFunc(titles, title.MatchString); column >= 0 || title != valueTitle {
					h.columns = append(h.columns, column)
				}
			}
			if slices.Contains(h.columns, -1) {
				continue
			} else if mark == ' ' {
				h = nil // the lines under it are plain ones
			}
			return i + 1, h
		}
	}
	return 0, nil
}

// joinQuoted moves the rest of a quoted cell up to the line on which it opens.
func joinQuoted(lines []string, mark rune) {
	open := regexp.MustCompile(regexp.QuoteMeta(string(mark)) + `"([^"]|"")*$`)
	for i := 0; i < len(lines); i++ {
		if strings.Count(lines[i], `"`)%2 == 0 || !open.MatchString(lines[i]) {
			continue
		}
		more := slices.IndexFunc(lines[i+1:], func(line string) bool { return strings.Count(line, `"`)%2 == 1 })
		if more < 0 {
			return
		}
		lines[i] = strings.Join(lines[i:i+more+2], " ")
		clear(lines[i+1 : i+more+2])
	}
}

// plain turns a line or a row into "time control value", and returns the mark that
// parted its columns, if any did. The header may be nil.
func (h *header) plain(line string) (text string, mark rune) {
	if h != nil && !strings.HasPrefix(strings.TrimLeft(line, `" `), "#") {
		if row := fields(line, h.mark); len(row) > 1 && !versionLine.MatchString(row[0]+" ") {
			return h.pick(row), h.mark
		}
	}
	line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
	if i := strings.IndexAny(line, ";\t|"); i >= 0 {
		mark = rune(line[i])
	} else if commaRow.MatchString(line) {
		mark = ','
	} else {
		return line, 0
	}
	row := slices.DeleteFunc(fields(line, mark), func(field string) bool { return field == "" })
	if len(row) > 3 && mark == ',' {
		row = []string{row[0], row[1], strings.Join(row[2:], ",")} // a turmite's table, not quoted
	}
	return strings.Join(row, " "), mark
}

func (h *header) pick(row []string) string {
	var picked []string
	for _, column := range h.columns {
		if column == h.width-1 && column < len(row) {
			// Fields past the last title are the rest of a value such as 1,000.
			picked = append(picked, strings.Join(row[column:], string(h.mark)))
		} else if column < len(row) {
			picked = append(picked, row[column])
		}
	}
	return strings.TrimSpace(comment.ReplaceAllString(strings.Join(picked, " "), ""))
}

// fields returns a row's fields, trimmed, and without the empty ones at its end.
func fields(line string, mark rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = mark, true, mark != '\t'
	row, _ := r.Read() // with lazy quotes, only an empty line fails
	for i := range row {
		row[i] = strings.TrimSpace(row[i])
	}
	for len(row) > 0 && row[len(row)-1] == "" {
		row = row[:len(row)-1]
	}
	return row
}
