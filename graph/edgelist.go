package graph

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// readEdges reads every format that is lines of names. Many of them look alike, so the
// whole file tells which it is, and one that could be read two ways is refused.
func (b *builder) readEdges(text string) error {
	text, err := withoutMarkdown(text)
	if err != nil {
		return err
	}
	mark := separator(text)
	rows, err := readRows(text, mark)
	if err != nil {
		return err
	}
	plain := withoutTagged(rows)
	if err := refuseOtherFormats(plain, mark); err != nil {
		return err
	}
	lists, err := readNotation(text, rows, plain, mark)
	if err != nil || lists != nil {
		b.addLists(lists)
		return err
	}
	rows, c, err := dataRows(rows, plain, mark)
	if err != nil {
		return err
	}
	if err := checkRows(rows, c); err != nil {
		return err
	}
	if c.headed() && mark == ' ' {
		if err := checkWidths(rows, c); err != nil {
			return err
		}
	}
	if !c.headed() {
		adjacent, err := listsNeighbours(rows, mark)
		if err != nil || adjacent {
			b.addLists(rows)
			return err
		}
		if err := checkFirstRow(rows); err != nil {
			return err
		}
	}
	for i, r := range rows {
		rows[i].fields = []string{r.field(c.from), r.field(c.to)}
	}
	mendNumbers(rows)
	b.addLists(rows)
	return nil
}

// addLists joins the first name of each row to the others.
func (b *builder) addLists(rows []row) {
	for _, r := range rows {
		if r.field(0) == "" {
			continue
		}
		v := b.node(r.fields[0])
		for _, name := range r.fields[1:] {
			if name != "" {
				b.edges = append(b.edges, [2]int32{v, b.node(name)})
			}
		}
	}
}

func withoutTagged(rows []row) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.tagged })
}

// dataRows drops headings and comments. Plain is the rows that are not tagged.
func dataRows(rows, plain []row, mark byte) ([]row, columns, error) {
	plain, c, err := skipHeadings(plain)
	if err != nil {
		return nil, c, err
	}
	var tagged []row
	for _, r := range rows {
		if r.tagged {
			tagged = append(tagged, r)
		}
	}
	if usesTags(plain, tagged, c, mark) {
		known := namesIn(slices.Concat(plain, tagged), c.to)
		tagged = slices.DeleteFunc(tagged, func(r row) bool {
			prose := mark == ' ' && len(r.fields) > 2 && !isNumber(r.fields[2])
			return prose || len(r.fields) == 1 && !r.attributes && !known[r.fields[0]]
		})
		return append(plain, tagged...), c, nil
	}
	for i, r := range plain {
		if mark == ' ' && !r.quoted && isTag(r.field(1)) && r.fields[1][0] == '#' {
			plain[i].fields = r.fields[:1]
		}
	}
	if len(tagged) == 0 || !c.headed() || mark == ' ' {
		return plain, c, nil
	}
	known := namesIn(plain, c.from, c.to)
	for _, r := range tagged {
		name := r.fields[0][1:]
		edge := c.from == 0 && r.line > c.line && r.field(c.to) != ""
		prose := !known[r.field(c.to)] && strings.Contains(name+r.field(c.to), " ")
		if edge && !prose && !known[name] && !isNumber(name) {
			return nil, c, lineError{r.line, fmt.Sprintf(
				"%.40q may be a name or a comment: put a name in quotes, or a space after a comment's mark",
				r.fields[0])}
		}
	}
	return plain, c, nil
}

// usesTags reports whether names such as #go are nodes, as they are if an edge ends at one.
// Between spaces a single one may as well be a comment after a lone name.
func usesTags(plain, tagged []row, c columns, mark byte) bool {
	heads, seen := namesIn(tagged, 0), 0
	for _, r := range slices.Concat(plain, tagged) {
		if name := r.field(c.to); isTag(name) {
			seen++
			if mark != ' ' || seen > 1 || r.tagged || r.attributes || heads[name] {
				return true
			}
		}
	}
	return slices.ContainsFunc(tagged, func(r row) bool { return r.attributes && len(plain) == 0 })
}

func checkRows(rows []row, c columns) error {
	for i, r := range rows {
		if len(r.fields) > 2 && !c.headed() && isArrow(r.fields[1]) {
			rows[i].fields = slices.Delete(r.fields, 1, 2)
			r = rows[i]
		}
		switch source := r.field(c.from); {
		case source == "":
			return lineError{r.line, "the first node is missing: write an edge as a,b"}
		case r.field(c.to) == "" && !r.quoted && strings.ContainsAny(mask(source), ",;\t"):
			return lineError{r.line, fmt.Sprintf(
				"%.40q is not split as the other lines are: use one separator throughout", source)}
		}
	}
	return nil
}

// mendNumbers undoes what a table does to a column of whole numbers with a gap in it:
// it writes 2 as 2.0, and the gap as NA or NaN.
func mendNumbers(rows []row) {
	bare := false
	for _, r := range rows {
		for _, name := range r.fields {
			whole, point := wholePart(name)
			if !isGap(name) && strings.Trim(whole, "-0123456789") != "" {
				return
			}
			bare = bare || !point && !isGap(name)
		}
	}
	for _, r := range rows {
		for i, name := range r.fields {
			switch {
			case i > 0 && isGap(name):
				r.fields[i] = ""
			case bare:
				r.fields[i], _ = wholePart(name)
			}
		}
	}
}

// wholePart drops a point that only zeros follow.
func wholePart(name string) (whole string, point bool) {
	if whole, point = strings.CutSuffix(strings.TrimRight(name, "0"), "."); point && whole != "" {
		return whole, true
	}
	return name, false
}

func isGap(text string) bool {
	return text == "" || text == "NA" || strings.EqualFold(text, "nan") || strings.EqualFold(text, "null")
}

func isNumber(text string) bool {
	if !strings.ContainsAny(text, "0123456789") {
		return false
	}
	_, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return err == nil
}

func isNumberOrGap(text string) bool { return isGap(text) || isNumber(text) }

func all[T any](items []T, test func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !test(item) })
}

// namesIn returns the names in some columns.
func namesIn(rows []row, columns ...int) map[string]bool {
	names := map[string]bool{}
	for _, r := range rows {
		for _, i := range columns {
			names[r.field(i)] = true
		}
	}
	delete(names, "")
	return names
}

func refuseOtherFormats(rows []row, mark byte) error {
	for _, r := range rows {
		if r.fields[0] == "}" || r.fields[len(r.fields)-1] == "{" {
			return lineError{r.line, "this looks like DOT: begin the file with graph {"}
		}
	}
	switch {
	case isMatrix(rows) || isLabelledMatrix(rows):
		return errors.New("this is an adjacency matrix: write an edge on each line, as in a,b")
	case len(rows) > 0 && all(rows, func(r row) bool { return isGraph6(strings.Join(r.fields, string(mark))) }):
		return errors.New("this looks like graph6 or sparse6: save the graph as an edge list, DOT or GraphML")
	}
	return nil
}

// isMatrix knows a square of ones and zeros, or of weights with zeros on its diagonal.
func isMatrix(rows []row) bool {
	if len(rows) < 3 {
		return false
	}
	binary, hollow := true, true
	for i, r := range rows {
		if len(r.fields) != len(rows) {
			return false
		}
		for k, field := range r.fields {
			x, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return false
			}
			binary = binary && (x == 0 || x == 1)
			hollow = hollow && (x == 0 || i != k)
		}
	}
	return binary || hollow
}

// isLabelledMatrix knows a table whose headings are the names that begin its rows.
func isLabelledMatrix(rows []row) bool {
	n := len(rows) - 1
	if n < 2 || len(rows[0].fields) != n && len(rows[0].fields) != n+1 {
		return false
	}
	labels := rows[0].fields[len(rows[0].fields)-n:]
	return slices.EqualFunc(rows[1:], labels, func(r row, label string) bool {
		return r.fields[0] == label && len(r.fields) == n+1 && all(r.fields[1:], isNumberOrGap)
	}) && (rows[0].fields[0] == "" || !all(rows[0].fields, isNumber))
}

// isGraph6 knows a line of that family by its mark, or by the length that its first letter sets.
func isGraph6(text string) bool {
	if strings.HasPrefix(text, ">>") {
		return true
	}
	body := strings.TrimLeft(text, ":&")
	if len(body) < 2 || strings.ContainsFunc(body, func(c rune) bool { return c < '?' || c > '~' }) {
		return false
	}
	n := int(body[0] - '?')
	return body != text || body[0] == '~' || len(body) == 1+(n*(n-1)/2+5)/6
}
