package search

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
)

var (
	commentPattern = lazy.Compile(`(#|//).*`)
	bulletPattern  = lazy.Compile(`^\s*([-*•]|\d+[.)])\s`)
	headingPattern = lazy.Compile(`(?i)^\s*rules?:?\s*$`)
)

// longestCell is the most that a spreadsheet puts in a cell.
const longestCell = 32 << 10

// A listParser finds the rules in the lines of a list.
type listParser struct {
	lattice grid.Lattice
	found   func(*ant.Rule)

	line, rules int
	// An error before the first rule is held back: it may be a title over a heading.
	held error
	// Under a heading with several columns, only one holds rules.
	separator rune
	column    int
	row       string // the start of one whose quoted cell goes on over several lines
	// A table may go on over several lines.
	open          strings.Builder
	opened, depth int
}

func (p *listParser) feed(line string) error {
	if p.line++; p.depth == 0 && p.row == "" {
		p.opened = p.line
		if p.rules == 0 && p.heading(line) {
			p.held = nil
			return nil
		}
	}
	texts, err := p.texts(line)
	for _, text := range texts {
		var rule *ant.Rule
		if rule, err = ant.ParseRule(p.lattice, text); err != nil {
			if len(texts) > 1 {
				err = fmt.Errorf("%w; put # before a note", err)
			}
			break
		} else if p.held != nil {
			return p.held
		}
		p.rules++
		p.found(rule)
	}
	if err == nil {
		return nil
	}
	if err = fmt.Errorf("line %d: %w", p.opened, err); p.rules > 0 || p.separator != 0 {
		return err
	}
	p.held = cmp.Or(p.held, err)
	return nil
}

func (p *listParser) finish() error {
	switch {
	case p.held != nil:
		return p.held
	case p.depth > 0:
		return fmt.Errorf("line %d: the table is never closed: add the missing }", p.opened)
	case p.row != "":
		return fmt.Errorf(`line %d: a quoted cell is never closed: add the missing "`, p.opened)
	case p.rules == 0:
		return errors.New("there is no rule: put one on each line, as in RL")
	}
	return nil
}

// heading reports whether line names the column of rules, and notes which it is.
func (p *listParser) heading(line string) bool {
	if strings.HasPrefix(line, "#") {
		return false
	}
	for _, separator := range "\t;,|" {
		row := cells(line, separator)
		if column := slices.IndexFunc(row, headingPattern().MatchString); column >= 0 {
			if p.separator = 0; len(row) > 1 {
				p.separator, p.column = separator, column
			}
			return true
		}
	}
	return false
}

func cells(line string, separator rune) []string {
	r := csv.NewReader(strings.NewReader(line))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = separator, true, separator != '\t'
	row, _ := r.Read() // with lazy quotes, only an empty line fails
	return row
}

// texts returns the rules that end on this line.
func (p *listParser) texts(line string) ([]string, error) {
	if line, p.row = p.row+line, ""; strings.HasPrefix(line, `{"`) {
		return p.result(line)
	}
	if p.separator != 0 && !strings.HasPrefix(line, "#") {
		quotes := strings.HasPrefix(line, `"`) || strings.Contains(line, string(p.separator)+`"`)
		if quotes && strings.Count(line, `"`)%2 == 1 {
			if p.row = line + " "; len(line) > longestCell {
				return nil, errors.New(`a quoted cell is never closed: add the missing "`)
			}
			return nil, nil
		}
		row := cells(line, p.separator)
		if strings.Trim(strings.Join(row, ""), " -:") == "" { // blank, or ruled off
			return nil, nil
		} else if p.column >= len(row) || strings.TrimSpace(row[p.column]) == "" {
			return nil, fmt.Errorf("column %d has no rule: fill it in, or put # before the line", p.column+1)
		}
		line = row[p.column]
	}
	texts := p.split(bulletPattern().ReplaceAllString(commentPattern().ReplaceAllString(line, ""), ""))
	if p.depth > 0 && p.separator != 0 {
		return nil, errors.New("the table is not closed within its column: put it in double quotes")
	} else if p.open.Len() > longestLine {
		return nil, errors.New("the table is never closed: add the missing }")
	}
	// R L L R is one rule, and RL LR is two.
	if !slices.ContainsFunc(texts, func(t string) bool { return len(strings.TrimRight(t, "12")) != 1 }) && len(texts) > 1 {
		return []string{strings.Join(texts, " ")}, nil
	}
	return texts, nil
}

// result reads a line of a search's own results.
func (p *listParser) result(line string) ([]string, error) {
	var fields struct{ Rule, Lattice string }
	switch err := json.Unmarshal([]byte(line), &fields); {
	case err != nil || fields.Rule+fields.Lattice == "":
		return nil, errors.New(`this is not a whole line of JSON with a "rule": mend or delete it`)
	case fields.Lattice == "":
		return []string{fields.Rule}, nil
	case fields.Lattice != p.lattice.String():
		return nil, fmt.Errorf("the rules are for the %s lattice: search on that, not the %s", fields.Lattice, p.lattice)
	}
	return nil, nil
}

// split cuts a line at spaces, commas and quotes, except within a table.
func (p *listParser) split(line string) (texts []string) {
	for _, r := range line + " " {
		switch {
		case r == '{' || r == '[':
			p.depth++
		case r == '}' || r == ']':
			p.depth = max(p.depth-1, 0)
		case p.depth == 0 && (unicode.IsSpace(r) || strings.ContainsRune(",;\"'`‘’“”", r)):
			if p.open.Len() > 0 {
				texts = append(texts, p.open.String())
				p.open.Reset()
			}
			continue
		}
		p.open.WriteRune(r)
	}
	return texts
}
