// Package cue reads and writes performances: what is done to the instrument, and when.
//
//	version 2
//	2.5 speed 1000
//	3   gap 0.5 over 2
//	4   reseed
//	8   preset big-square  # a comment
//	12  end
//
// A spreadsheet's rows of time, control and value are read too.
package cue

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/textfile"
)

const (
	version  = "2" // which added ramps, sensitivity and the colours
	maxBytes = 16 << 20
	// longestLine holds the largest typed rule, with spaces.
	longestLine = 4 << 20
)

// A Cue is an action at a time from the start.
type Cue struct {
	At time.Duration
	Action
}

// A Sheet is a whole performance.
type Sheet struct {
	Cues []Cue         // by time, and then as they were written
	End  time.Duration // if Ends
	Ends bool
}

// Add puts a cue after all that are no later.
func (s *Sheet) Add(c Cue) {
	i, _ := slices.BinarySearchFunc(s.Cues, c.At+1, func(have Cue, at time.Duration) int { return cmp.Compare(have.At, at) })
	s.Cues = slices.Insert(s.Cues, i, c)
}

var (
	// plainText undoes what word processors and other systems do to lines and spaces.
	plainText   = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\u202f", " ")
	versionLine = lazy.Compile(`(?i)^version\W+(.*?)\W*$`)
	timedLine   = lazy.Compile(`(?i)^(\S+?(?: (?:ms|s|secs?|seconds?|mins?|minutes?))?)[:,]?\s+(?:[-–—:]\s+)?(.+)$`)
)

// Read reads a cue file. Its errors name the line.
func (p Parser) Read(r io.Reader) (Sheet, error) {
	text, err := textfile.Read(r, maxBytes)
	if errors.Is(err, textfile.ErrTooLarge) {
		return Sheet{}, errors.New("it is over 16 MiB, so it is no cue file")
	} else if err != nil {
		return Sheet{}, err
	}
	var sheet Sheet
	lines := strings.Split(plainText.Replace(string(text)), "\n")
	first, columns, err := findHeader(lines)
	if err != nil {
		return Sheet{}, fmt.Errorf("line %d: %w", first, err)
	}
	if columns.mark != 0 {
		joinQuoted(lines[first:], columns.mark)
		columns.survey(lines[first:])
	}
	for i, line := range lines {
		if len(line) > longestLine {
			return Sheet{}, fmt.Errorf("line %d is over %s: put a cue on each line", i+1, textfile.Amount(longestLine))
		}
		// Above a header, what is no cue is a title.
		if i == first-1 || i < first && !cueLike().MatchString(line) {
			continue
		}
		layout := &columns
		if i < first {
			layout = new(header)
		}
		if err := p.readLine(&sheet, line, layout); err != nil {
			return Sheet{}, fmt.Errorf("line %d: %w", i+1, err)
		}
	}
	if len(sheet.Cues) == 0 && !sheet.Ends {
		return Sheet{}, errors.New("it has no cues: write lines such as 2.5 speed 1000")
	}
	slices.SortStableFunc(sheet.Cues, func(a, b Cue) int { return cmp.Compare(a.At, b.At) })
	return sheet, nil
}

func (p Parser) readLine(sheet *Sheet, line string, columns *header) error {
	line = unmarkColours(line)
	if failure := failedFormula().FindString(line); failure != "" {
		return fmt.Errorf("%s is a spreadsheet's error: put the cell right", failure)
	}
	text, mark, err := columns.plain(line)
	if text == "" || err != nil {
		return err
	}
	if parts := versionLine().FindStringSubmatch(text); parts != nil {
		if parts[1] != "1" && parts[1] != version {
			return fmt.Errorf("the cues have version %.20q, and this formic reads up to %s: update it", parts[1], version)
		}
		return nil
	}
	parts := timedLine().FindStringSubmatch(text)
	if parts == nil {
		return fmt.Errorf("%.40q is no cue: write a time, a control and its value, as in 2.5 speed 1000", text)
	}
	// Spreadsheets part columns with semicolons where the comma is the decimal mark.
	decimalCommas := mark == ';'
	at, err := parseTimeIn(parts[1], cmp.Or(columns.unit, time.Second), decimalCommas)
	if err != nil {
		return fmt.Errorf("the time %.40q: %w", parts[1], err)
	}
	a, err := p.action(parts[2], decimalCommas)
	switch {
	case err != nil:
		return err
	case a.kind != end:
		sheet.Cues = append(sheet.Cues, Cue{at, a})
	case sheet.Ends:
		return errors.New("this is a second end: keep one")
	default:
		sheet.End, sheet.Ends = at, true
	}
	return nil
}
