package cue

import (
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	comment = lazy.Compile(`(^\s*"?|\s)(#|//).*|(?i)^"?sep=.*`)
	// failedFormula would otherwise pass for a comment.
	failedFormula = lazy.Compile(`#(N/A|DIV/0!|[A-Z]{3,}[!?])`)
	cueLike       = lazy.Compile(`(?i)^\W*(version\W+\d|[\d.,:]+ ?\w{0,2}\W+[a-z])`)
	// A comma parts columns if it comes straight after the time, and no digit follows.
	commaRow = lazy.Compile(`^\s*("|,|[^\s,]*( \w+)?\s*,\s*([^\d\s]|$))`)

	timeTitle    = lazy.Compile(`(?i)^(time|timecode|timestamp|seconds?|secs?|at|when|t)(\b|_)`)
	controlTitle = lazy.Compile(`(?i)^(control|key|parameter|param|action|cue|command|setting|name|what)s?\b`)
	valueTitle   = lazy.Compile(`(?i)^(value|val|argument|arg|to|amount)s?\b`)
	proseTitle   = lazy.Compile(`(?i)^(note|comment|remark|description|label|text|memo)s?\b`)
	// unitTitle stands for the times only where no title says "time".
	unitTitle = lazy.Compile(`(?i)^(m?s|msecs?|millis|(milli|micro)[- ]?sec(ond)?s?|` +
		`(min|minute|hour|frame|beat|bar|measure|tick|sample)s?)(\b|_)`)

	// A number that is not quoted falls into two cells at its comma.
	splitNumber    = lazy.Compile(`^\d+,\d[\d.]*%?$`)
	splitThousands = lazy.Compile(`^[1-9]\d{0,2},\d{3}(\.\d+)?$`)
	wholeNumber    = lazy.Compile(`^\d+$`)
)

var (
	colourControl = lazy.Compile(`(?i)\b(colou?rs|(trail|ant)[-_ ]colou?r)\b`)
	markedColour  = lazy.Compile(`(?i)#(?:([\da-f]{6})|([\da-f])([\da-f])([\da-f]))\b`)
)

// unmarkColours takes the # from the colours that follow such a control, or they would pass for a comment.
func unmarkColours(line string) string {
	if !strings.Contains(line, "#") {
		return line
	}
	name := colourControl().FindStringIndex(line)
	if name == nil {
		return line
	}
	return line[:name[1]] + markedColour().ReplaceAllString(line[name[1]:], "$1$2$2$3$3$4$4")
}

// A header says which of a spreadsheet's columns matter.
type header struct {
	mark    rune // 0 if the lines under it are plain ones
	titles  []string
	columns []int         // of time, control and value
	unit    time.Duration // of a bare number as a time
	numbers map[int]bool  // the columns that are seen to hold numbers of their own
}

// findHeader returns the index of the line after a row of titles, and that row; or 0 and an empty one.
func findHeader(lines []string) (int, header, error) {
	if first, h, err := findHeaderBy(timeTitle, lines); first > 0 {
		return first, h, err
	}
	return findHeaderBy(unitTitle, lines)
}

func findHeaderBy(timeTitle lazy.Regexp, lines []string) (int, header, error) {
	const mostAbove, longest = 20, 64 << 10
	for i, line := range lines[:min(len(lines), mostAbove)] {
		if len(line) > longest {
			continue
		}
		line = comment().ReplaceAllString(line, "")
		for _, mark := range ",;\t| " {
			h := header{mark: mark, titles: fields(line, mark)}
			when, control := timeColumn(timeTitle, h.titles), slices.IndexFunc(h.titles, controlTitle().MatchString)
			if when < 0 || control < 0 {
				continue
			}
			h.columns = []int{when, control}
			if value := slices.IndexFunc(h.titles, valueTitle().MatchString); value >= 0 {
				h.columns = append(h.columns, value)
			}
			title := h.titles[when]
			if mark == ' ' {
				h.mark, title = 0, strings.Join(h.titles[when:max(control, when+1)], " ")
			}
			var err error
			h.unit, err = unitOf(title)
			return i + 1, h, err
		}
	}
	return 0, header{}, nil
}

// timeColumn prefers a time that can be read to one in frames or beats. It returns -1 if there is none.
func timeColumn(timeTitle lazy.Regexp, titles []string) int {
	readable := slices.IndexFunc(titles, func(title string) bool {
		_, err := unitOf(title)
		return timeTitle().MatchString(title) && err == nil
	})
	if readable >= 0 {
		return readable
	}
	return slices.IndexFunc(titles, timeTitle().MatchString)
}

// pair returns a cell and the next, as they would be if they were one number.
func pair(row []string, column int) string {
	if column+1 >= len(row) {
		return ""
	}
	return row[column] + "," + row[column+1]
}

// survey notes the columns with a number that cannot be the rest of the cell before.
func (h *header) survey(lines []string) {
	h.numbers = map[int]bool{}
	if h.mark != ',' || len(h.titles) == len(h.columns) {
		return
	}
	for _, line := range lines {
		row := fields(line, h.mark)
		for _, column := range h.columns {
			both := pair(row, column)
			if both != "" && wholeNumber().MatchString(row[column+1]) && !splitThousands().MatchString(both) {
				h.numbers[column+1] = true
			}
		}
	}
}

// checkSplit refuses a row in which a number may run on into a column that is passed over.
func (h *header) checkSplit(line string, row []string) error {
	for _, column := range h.columns {
		both, next := pair(row, column), column+1
		if h.mark != ',' || next == len(h.titles) || !splitNumber().MatchString(both) || !strings.Contains(line, both) {
			continue
		}
		likely := proseTitle().MatchString(h.titles[next]) || splitThousands().MatchString(both) && !h.numbers[next]
		if len(row) > len(h.titles) || likely && !slices.Contains(h.columns, next) {
			return fmt.Errorf("%.40q may be one number or two cells: leave out the comma, or quote the cells", both)
		}
	}
	return nil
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
// parted its columns, if any did.
func (h *header) plain(line string) (text string, mark rune, err error) {
	if h.mark != 0 && !strings.HasPrefix(strings.TrimLeft(line, `" `), "#") {
		if row := fields(line, h.mark); len(row) > 1 && !versionLine().MatchString(row[0]+" ") {
			return h.pick(row), h.mark, h.checkSplit(line, row)
		}
	}
	line = strings.TrimSpace(comment().ReplaceAllString(line, ""))
	if i := strings.IndexAny(line, ";\t|"); i >= 0 {
		mark = rune(line[i])
	} else if commaRow().MatchString(line) {
		mark = ','
	} else {
		return line, 0, nil
	}
	row := slices.DeleteFunc(fields(line, mark), func(field string) bool { return field == "" })
	if len(row) > 3 && mark == ',' {
		row = []string{row[0], row[1], strings.Join(row[2:], ",")} // a turmite's table, not quoted
	}
	return strings.Join(row, " "), mark, nil
}

func (h *header) pick(row []string) string {
	var picked []string
	for _, column := range h.columns {
		if column == len(h.titles)-1 && column < len(row) {
			// Fields past the last title are the rest of a value such as 1,000.
			picked = append(picked, strings.Join(row[column:], string(h.mark)))
		} else if column < len(row) {
			picked = append(picked, row[column])
		}
	}
	return strings.TrimSpace(comment().ReplaceAllString(strings.Join(picked, " "), ""))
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
