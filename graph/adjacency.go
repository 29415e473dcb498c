package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Adjacency lists give a node and then its neighbours. Like the other notations, each
// function here returns such rows, or nil if the file is not written in its way.

// colonLists reads a: b c, and a: b, c.
func colonLists(rows []row, mark byte) (lists []row, err error) {
	if !all(rows, func(r row) bool { return strings.Contains(strings.Join(r.fields, " ")+" ", ": ") }) {
		return nil, nil
	}
	for _, r := range rows {
		head, rest, _ := strings.Cut(strings.Join(r.fields, "\n")+"\n", ":")
		lists = append(lists, row{line: r.line, fields: []string{bareName(strings.ReplaceAll(head, "\n", " ")), rest}})
	}
	heads := namesIn(lists, 0)
	// A comma in any list parts the names in all of them, however few lines have one.
	punctuated := mark == ' ' && !slices.ContainsFunc(rows, func(r row) bool { return r.quoted }) &&
		slices.ContainsFunc(lists, func(r row) bool { return strings.ContainsAny(mask(flatList(r.fields[1])), ",;") })
	spaced := mark == ' ' && !punctuated &&
		all(lists, func(r row) bool { return !strings.Contains(mask(r.fields[0]), " ") })
	recur := false
	for i, r := range lists {
		rest := strings.Trim(r.fields[1], "[]{} \n")
		if mark == ' ' && !spaced {
			rest = flatList(rest)
		}
		if punctuated {
			rest = strings.ReplaceAll(rest, ";", ",")
		}
		if punctuated || strings.Contains(r.fields[1], "[") {
			rest = strings.Join(splitMasked(rest, mask(rest), ','), "\n")
		}
		lists[i].fields = r.fields[:1]
		for name := range strings.SplitSeq(rest, "\n") {
			lists[i].fields = append(lists[i].fields, bareName(name))
			recur = recur || heads[bareName(name)]
		}
	}
	switch {
	case recur || spaced || punctuated:
		return lists, checkRunTogether(lists, heads)
	case len(heads) < len(lists) || len(lists) == 0:
		return nil, nil
	}
	return nil, lineError{rows[0].line, "a colon may come before a list of neighbours, or be part of a name: " +
		"write an edge on each line, under the headings source and target"}
}

// flatList puts the words of a list back on one line, without its brackets or a mark that only ends it.
func flatList(words string) string {
	return strings.ReplaceAll(strings.Trim(words, "[]{},; \n"), "\n", " ")
}

// checkRunTogether refuses a neighbour that has no list of its own, and is two other names with a space between.
func checkRunTogether(lists []row, heads map[string]bool) error {
	known := map[string]bool{}
	for _, r := range lists {
		for _, name := range r.fields {
			known[name] = true
		}
	}
	for _, r := range lists {
		for _, name := range r.fields {
			for i, c := range name {
				if c == ' ' && !heads[name] && known[name[:i]] && known[name[i+1:]] {
					return lineError{r.line, fmt.Sprintf("%.40q may be one name or two: "+
						"put commas between neighbours, or give it a line of its own", name)}
				}
			}
		}
	}
	return nil
}

// bareName drops spaces and Python's quotes.
func bareName(name string) string {
	name = strings.TrimSpace(name)
	if len(name) > 2 && name[0] == name[len(name)-1] && (name[0] == '\'' || name[0] == '"') {
		return name[1 : len(name)-1]
	}
	return name
}

// multilineLists reads NetworkX's node and degree, then a line for each neighbour.
func multilineLists(rows []row, _ byte) (lists []row, err error) {
	neighbours, marked := 0, false
	for i := 0; i < len(rows); {
		head, last := rows[i], len(rows[i].fields)-1
		degree, err := strconv.Atoi(head.fields[last])
		if err != nil || last == 0 || head.attributes || degree < 0 || degree >= len(rows)-i {
			return nil, brokenMultiline(rows)
		}
		names := []string{strings.Join(head.fields[:last], " ")}
		for _, r := range rows[i+1 : i+1+degree] {
			if len(r.fields) > 1 && !r.attributes {
				return nil, brokenMultiline(rows)
			}
			names, marked = append(names, strings.Join(r.fields, " ")), marked || r.attributes
		}
		lists = append(lists, row{line: head.line, fields: names})
		neighbours += degree
		i += 1 + degree
	}
	if !marked && (neighbours == 0 || !allBeginRows(lists, namesIn(lists, 0))) {
		return nil, nil
	}
	return lists, nil
}

func brokenMultiline(rows []row) error {
	if len(rows) < 2 || rows[0].attributes || !rows[1].attributes || len(rows[1].fields) > 1 {
		return nil
	}
	return lineError{rows[0].line, "this begins as a multiline adjacency list, but its degrees do not match " +
		"its lines: save it again, or as an edge list"}
}

const spacedNames = "may hold names with spaces: put tabs or commas between the names, or quotes round them"

// listsNeighbours reports whether what follows two names is more neighbours, and not a
// weight or a label. Where that cannot be told, or names may have spaces, it refuses.
func listsNeighbours(rows []row, mark byte) (bool, error) {
	long := slices.IndexFunc(rows, func(r row) bool { return len(r.fields) > 2 })
	if long < 0 {
		return false, nil
	}
	doubt := func(r row, what string) (bool, error) {
		return false, lineError{r.line, fmt.Sprintf("%.40q %s", strings.Join(r.fields, " "), what)}
	}
	for _, r := range rows {
		if mark == ' ' && r.attributes && len(r.fields) > 2 {
			return doubt(r, spacedNames)
		}
	}
	heads, doubtful := namesIn(rows, 0), false
	if allBeginRows(rows, heads) {
		var lists bool
		if lists, doubtful = judgeLists(rows); lists {
			return true, nil
		}
	}
	further := furtherColumns(rows)
	switch {
	case mark == ' ' && further.words && !further.labels():
		return doubt(rows[long], spacedNames+"; if it lists neighbours, put a colon after the first; "+
			"if it has more columns, give each a heading, such as source target label")
	case doubtful || further.nodes || further.likeNames && len(heads) == len(rows) && further.uneven,
		len(rows) == 1 && further.words && further.likeNames:
		return doubt(rows[long], "may be a node and its neighbours, or an edge and more columns: "+
			"put a colon after each line's first name, or the headings source and target above their columns")
	}
	return false, nil
}

// wholeLists reads rows that are known to be lists, unless names were split at their spaces.
func wholeLists(rows []row, _ byte) ([]row, error) {
	if !allBeginRows(rows, namesIn(rows, 0)) {
		return nil, nil
	}
	return rows, nil
}

func allBeginRows(rows []row, heads map[string]bool) bool {
	return len(heads) == len(rows) && all(rows, func(r row) bool {
		return !r.attributes && all(r.fields, func(name string) bool { return heads[name] })
	})
}

// judgeLists looks at rows in which every name begins one. Neighbours repeat no name, and give
// each edge once or each both ways. Weights that happen to be names seldom do.
func judgeLists(rows []row) (lists, doubtful bool) {
	pairs, count, widest, even := map[[2]string]bool{}, 0, 0, true
	for _, r := range rows {
		widest, even = max(widest, len(r.fields)), even && len(r.fields) == len(rows[0].fields)
		for _, name := range r.fields[1:] {
			pairs[[2]string{r.fields[0], name}] = true
			count++
		}
	}
	repeats, mutual := count > len(pairs), 0
	for pair := range pairs {
		repeats = repeats || pair[0] == pair[1]
		if pairs[[2]string{pair[1], pair[0]}] {
			mutual++
		}
	}
	switch {
	case widest > 3:
		return !even || !repeats, false
	case repeats:
		return false, false
	case even: // as a ring with weights is
		return mutual == count, false
	}
	return mutual == 0 || mutual == count, true
}

// further describes what follows the first two fields of a table's rows.
type further struct {
	uneven    bool // some edges have more of it than others
	words     bool // some of it is no value
	nodes     bool // some of those words are names in the first two columns
	likeNames bool // it is all spelt as the second column is
	plain     bool // the second column shows itself to hold whole names
}

func (f further) labels() bool { return f.plain && !f.nodes }

func furtherColumns(rows []row) further {
	f, width := further{likeNames: true}, 0
	var names map[string]bool
	for _, r := range rows {
		if len(r.fields) < 2 {
			continue
		}
		f.uneven = f.uneven || width > 0 && width != len(r.fields)
		width = len(r.fields)
		for _, text := range r.fields[2:] {
			f.likeNames = f.likeNames && text != "" && spelling(text) == spelling(r.fields[1])
			if isValue(text) {
				continue
			}
			if names == nil {
				names, f.words = namesIn(rows, 0, 1), true
			}
			f.nodes = f.nodes || names[text] && text != r.fields[1] && text != r.fields[0]
		}
	}
	if f.words {
		heads := namesIn(rows, 0)
		recur := slices.ContainsFunc(rows, func(r row) bool { return heads[r.field(1)] })
		short := all(rows, func(r row) bool { return r.quoted || spelling(r.field(1)) < word })
		f.plain = short && (!f.uneven || !f.likeNames) || recur && !f.uneven
	}
	return f
}

// isValue knows numbers, dates and the likes of weight=3.
func isValue(text string) bool {
	date := len(text) > 1 && strings.Trim(text, "0123456789+-./:TZ") == ""
	return date || isNumberOrGap(text) || strings.ContainsAny(text, "={}")
}

// The ways to spell a field.
const (
	digits = iota
	fraction
	letter
	word
)

func spelling(text string) int {
	switch {
	case strings.Trim(text, "0123456789") == "":
		return digits
	case isNumber(text):
		return fraction
	case !hasWord().MatchString(text):
		return letter
	}
	return word
}
