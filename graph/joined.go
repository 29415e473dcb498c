package graph

import (
	"fmt"
	"slices"
	"strings"
)

// A field such as a-b is an edge or a name. The rest of the file tells which, or else it is refused.

// joinedPairs reads a-b 3: an edge in the first field, and then its weight.
func joinedPairs(rows []row, mark byte) ([]row, error) {
	if !slices.ContainsFunc(rows, isWide) {
		return nil, nil
	}
	headed := len(rows) > 2 && isWide(rows[0]) && splitPair(rows[0], 0) == nil &&
		!slices.ContainsFunc(rows[0].fields, headsSource().MatchString)
	if headed {
		rows = rows[1:]
	}
	var pairs []row
	weighted, several := true, true
	for _, r := range rows {
		ends := splitPair(r, 0)
		if ends == nil && isWide(r) {
			return nil, nil
		}
		if ends == nil {
			ends = []string{r.fields[0], ""}
		}
		pairs = append(pairs, row{line: r.line, fields: ends})
		for i := 1; i < len(r.fields); i++ {
			weighted = weighted && isValue(strings.Trim(r.fields[i], "()[]:"))
			several = several && splitPair(r, i) != nil
		}
	}
	wide := slices.IndexFunc(rows, isWide)
	if wide < 0 || all(pairs, isNumberedName) && !arrow().MatchString(rows[wide].fields[0]) {
		return nil, nil
	}
	plain := arrow().MatchString(rows[wide].fields[0]) || areLinked(pairs)
	switch {
	case several && !mayAllBeEdges(rows):
		return nil, nil
	case !several && weighted && plain && !headed:
		return pairs, nil
	case !several && !weighted && (!areLinked(pairs) || slices.ContainsFunc(rows, endsAtPair)):
		return nil, nil
	}
	return nil, lineError{rows[wide].line, fmt.Sprintf(
		"in %.40q, %.40q may be an edge or a name: write one edge on each line, as in a,b, "+
			"under the headings source and target",
		strings.Join(rows[wide].fields, string(mark)), strings.TrimSuffix(rows[wide].fields[0], ":"))}
}

func isWide(r row) bool { return len(r.fields) > 1 }

func endsAtPair(r row) bool { return splitPair(r, 1) != nil }

// splitPair returns the two names that a field joins, or nil.
func splitPair(r row, i int) []string {
	text, joint := strings.TrimSuffix(r.field(i), ":"), bareDash
	if r.quoted || isNumber(text) || strings.Contains(text, ": ") {
		return nil
	}
	if arrow().MatchString(text) {
		joint = arrow
	}
	ends := splitAt(joint(), text)
	if len(ends) != 2 || slices.Contains(ends, "") {
		return nil
	}
	return ends
}

// isNumberedName knows the likes of user-7, and lets a lone name pass.
func isNumberedName(pair row) bool {
	return pair.fields[1] == "" || !isNumber(pair.fields[0]) && isNumber(pair.fields[1])
}

// areLinked reports whether some pair ends where another begins.
func areLinked(pairs []row) bool {
	heads := namesIn(pairs, 0)
	return slices.ContainsFunc(pairs, func(r row) bool { return heads[r.fields[1]] && r.fields[0] != r.fields[1] })
}

// mayAllBeEdges looks at rows whose fields are all pairs. Whole names recur, and of edges only the ends do.
func mayAllBeEdges(rows []row) bool {
	wholes, ends, shared := map[string]bool{}, map[string]bool{}, false
	for _, r := range rows {
		for i, field := range r.fields {
			if wholes[field] {
				return false
			}
			wholes[field] = true
			for _, end := range splitPair(r, i) {
				shared = shared || ends[end]
				ends[end] = true
			}
		}
	}
	return shared
}
