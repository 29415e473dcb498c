package graph

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	headsSource = lazy.Compile(`(?i)^(source|src|from|node[ _]?[1a]|id[ _]?1)([ _]?(node)?[ _]?(id)?)$`)
	headsTarget = lazy.Compile(`(?i)^(target|dst|dest|destination|to|node[ _]?[2b]|id[ _]?2)` +
		`([ _]?(node)?[ _]?(id)?)$`)
	// headsOther is a column that holds no nodes. Pandas leaves its index without a heading.
	headsOther = lazy.Compile(`(?i)^(|#|no\.?|index|key|row|unnamed: 0|(edge|link)([ _]?(id|no))?|` +
		`weight|cost|length|distance|capacity|count|value|time|timestamp|date|year|type|label|relation)$`)
	headsID = lazy.Compile(`(?i)^(((edge|link)[ _]?)?id|index|unnamed: 0)$`)
	// headsPair is two headings that may as well be an edge.
	headsPair = lazy.Compile(`(?i)^(u v|i j|a b|0 1|head tail|tail head|start end|origin destination|` +
		`parent child|child parent|\pL+[ _]?(1 \pL+[ _]?2|_a \pL+_b))$`)
	// namesNode is a heading that may as well be a node's name.
	namesNode = lazy.Compile(`(?i)^(node|id)[ _]?(\d+|[a-z])$`)
	hasWord   = lazy.Compile(`\pL{3}`)
)

// columns say where the two ends of an edge are.
type columns struct {
	from, to int
	line     int // of the headings, or 0
	width    int // how many headings there are
}

func (c columns) headed() bool { return c.line > 0 }

// skipHeadings drops a row of headings, and any title above it.
func skipHeadings(rows []row) ([]row, columns, error) {
	for i, r := range rows[:min(len(rows), 8)] {
		from := slices.IndexFunc(r.fields, headsSource().MatchString)
		to := slices.IndexFunc(r.fields, headsTarget().MatchString)
		if from < 0 || to < 0 {
			continue
		}
		// Joined files repeat their headings. Below the first row, words that other rows use are names.
		same := func(other row) bool { return slices.Equal(other.fields, r.fields) }
		uses := func(other row) bool {
			ends := []string{other.field(from), other.field(to)}
			return (slices.Contains(ends, r.fields[from]) || slices.Contains(ends, r.fields[to])) && !same(other)
		}
		numbered := namesNode().MatchString(r.fields[from]) && i+1 < len(rows) &&
			namesNode().MatchString(rows[i+1].field(from))
		if !numbered && (i == 0 || !slices.ContainsFunc(rows, uses)) {
			return slices.DeleteFunc(rows[i+1:], same), columns{from, to, r.line, len(r.fields)}, nil
		}
	}
	first := firstOfNumbers(rows)
	if first == 0 && len(rows) > 1 && opensWithOtherColumn(rows) {
		first = 1
	}
	if first == 0 {
		return rows, columns{to: 1}, nil
	}
	c, err := pickColumns(rows[first-1])
	return rows[first:], c, err
}

// firstOfNumbers returns where the data begins if it is numbers under words, or else 0.
func firstOfNumbers(rows []row) int {
	numbers := func(r row) bool { return isNumberOrGap(r.field(0)) && isNumberOrGap(r.field(1)) }
	edge := func(r row) bool {
		return len(r.fields) == 2 && slices.ContainsFunc(r.fields, isNumberOrGap) || r.attributes
	}
	first := slices.IndexFunc(rows, numbers)
	if first < 1 || first > 3 || slices.ContainsFunc(rows[:first], edge) || !all(rows[first:], numbers) {
		return 0
	}
	return first
}

// opensWithOtherColumn reports whether the first row is headings, as in id,person,friend.
func opensWithOtherColumn(rows []row) bool {
	fields := rows[0].fields
	if len(fields) < 3 || fields[0] == "" {
		return len(fields) >= 3
	}
	paired := headsOther().MatchString(fields[0]) && headsPair().MatchString(fields[1]+" "+fields[2])
	return (paired || headsID().MatchString(fields[0])) && !slices.ContainsFunc(fields, isNumber) &&
		!slices.ContainsFunc(rows[1:], func(r row) bool { return slices.Contains(r.fields, fields[0]) })
}

// pickColumns finds the ends under headings that do not say source and target.
func pickColumns(headings row) (columns, error) {
	var left []int
	for i, heading := range headings.fields {
		if !headsOther().MatchString(heading) {
			left = append(left, i)
		}
	}
	if len(left) < 2 {
		return columns{0, 1, headings.line, len(headings.fields)}, nil
	}
	for k := 1; k < len(left); k++ {
		if headsPair().MatchString(headings.fields[left[k-1]] + " " + headings.fields[left[k]]) {
			return columns{left[k-1], left[k], headings.line, len(headings.fields)}, nil
		}
	}
	if len(left) > 2 && strings.EqualFold(headings.fields[left[0]], "id") {
		return columns{}, lineError{headings.line,
			"id may number the edges or name a node: call the columns of the two ends source and target"}
	}
	return columns{left[0], left[1], headings.line, len(headings.fields)}, nil
}

// checkWidths refuses words between spaces that have no heading, unless they are plainly labels.
func checkWidths(rows []row, c columns) error {
	fromEnds := make([]row, len(rows))
	for i, r := range rows {
		r.fields = r.fields[min(c.from, c.to, len(r.fields)):]
		fromEnds[i] = r
	}
	further := furtherColumns(fromEnds)
	for _, r := range rows {
		if len(r.fields) > c.width && (r.attributes || further.words && !further.labels()) {
			return lineError{r.line, fmt.Sprintf("%.40q has more words than there are headings, so it %s",
				strings.Join(r.fields, " "), spacedNames)}
		}
	}
	return nil
}

// checkFirstRow refuses a first row that only its writer can tell from an edge.
func checkFirstRow(rows []row) error {
	if len(rows) < 3 || !standsApart(rows) && !countsTheRest(rows) {
		return nil
	}
	const fix = "if so, put # before it; if not, put the headings source and target above it"
	doubt := "a title or headings, as no other line has these names"
	if countsTheRest(rows) {
		doubt = "the numbers of nodes and edges"
	}
	return lineError{rows[0].line, fmt.Sprintf("%.40q may be %s: %s", strings.Join(rows[0].fields, " "), doubt, fix)}
}

// standsApart reports whether the first row is words that are unlike every name below,
// where names do recur.
func standsApart(rows []row) bool {
	words := slices.ContainsFunc(rows[0].fields, hasWord().MatchString) || slices.Equal(rows[0].fields, []string{"u", "v"})
	if rows[0].attributes || !words {
		return false
	}
	// Names that differ only in a number, as node1 and node7, are alike.
	stem := func(name string) string { return cmp.Or(strings.TrimRight(name, "0123456789"), name) }
	first := []string{stem(rows[0].field(0)), stem(rows[0].field(1))}
	seen, recur := map[string]bool{}, false
	for _, r := range rows[1:] {
		for _, name := range r.fields[:min(len(r.fields), 2)] {
			if slices.Contains(first, stem(name)) {
				return false
			}
			if !recur {
				recur, seen[name] = seen[name], true
			}
		}
	}
	return recur
}

// countsTheRest reports whether the first row is the numbers of nodes and edges below it.
func countsTheRest(rows []row) bool {
	return len(rows[0].fields) == 2 && !rows[0].attributes && rows[0].fields[1] == fmt.Sprint(len(rows)-1) &&
		rows[0].fields[0] == fmt.Sprint(len(namesIn(rows[1:], 0, 1)))
}
