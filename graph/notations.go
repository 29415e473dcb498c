package graph

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	arrow = lazy.Compile(`<?[-=]+>|<[-=]+|--+|[→←↔]`)
	// A dash or a colon joins two names only in a line that has no arrow, and only once.
	spacedDash = lazy.Compile(`\s[-–—]\s`)
	bareDash   = lazy.Compile(`[-–—:]`)
)

// networkXLists is the heading that NetworkX gives to both kinds of adjacency list.
var networkXLists = lazy.Compile(`^#.*\n# GMT .*\n#`)

// readNotation returns rows of a node and its neighbours, or nil for a table of edges.
// Plain is the rows that are not tagged; the others count if an edge ends at a tag.
func readNotation(text string, rows, plain []row, mark byte) ([]row, error) {
	notations := []func([]row, byte) ([]row, error){
		bracketedPairs, joinedPairs, colonLists, multilineLists, arrowChains,
	}
	if networkXLists().MatchString(text) {
		notations = []func([]row, byte) ([]row, error){multilineLists, wholeLists}
		rows = slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.line <= 3 })
		plain = rows
	}
	for _, notation := range notations {
		lists, err := notation(plain, mark)
		endsAtTag := func(r row) bool { return slices.ContainsFunc(r.fields, isTag) }
		if len(plain) < len(rows) && (len(plain) == 0 || slices.ContainsFunc(lists, endsAtTag)) {
			lists, err = notation(rows, mark)
		}
		if err != nil || lists != nil {
			return lists, err
		}
	}
	return nil, nil
}

func isArrow(text string) bool {
	return text == "-" || text != "" && strings.IndexByte("<-=\xe2", text[0]) >= 0 && arrow().FindString(text) == text
}

// bracketedPairs reads (1, 2), as Python prints an edge, with any weight after the two.
func bracketedPairs(rows []row, _ byte) (lists []row, err error) {
	weighted := all(rows, func(r row) bool { return len(r.fields) == 2 && !r.attributes && isNumber(r.fields[1]) })
	for _, r := range rows {
		text := strings.TrimSuffix(r.fields[0], ":")
		if len(r.fields) > 1 && !weighted || len(text) < 2 || mask(text) != "("+strings.Repeat("_", len(text)-2)+")" {
			return nil, nil
		}
		text = strings.TrimSpace(text[1 : len(text)-1])
		masked := mask(strings.ReplaceAll(text, "'", `"`))
		names := splitMasked(text, masked, ',')
		if len(names) < 2 {
			names = splitMasked(text, masked, ' ')
		}
		if len(names) < 2 {
			return nil, nil
		}
		lists = append(lists, row{line: r.line, fields: []string{bareName(names[0]), bareName(names[1])}})
	}
	return lists, nil
}

// arrowChains reads a -> b, a - b, a-b and the like, and chains such as a -> b -> c.
func arrowChains(rows []row, mark byte) (lists []row, err error) {
	joint := findJoint(rows, mark)
	if joint == nil {
		return nil, nil
	}
	chains := make([]row, len(rows))
	for i, r := range rows {
		text := strings.Join(r.fields, " ")
		if mark != ' ' {
			text = r.fields[0]
		}
		chains[i] = row{line: r.line, fields: splitAt(joint, text)}
		several := joint == bareDash() && len(chains[i].fields) > 2 || mark != ' ' && !all(r.fields[1:], isNumberOrGap)
		if several || slices.Contains(chains[i].fields, "") {
			return nil, lineError{r.line, fmt.Sprintf(
				"%.40q is not plainly two names: write an edge on each line, as in a,b",
				strings.Join(r.fields, string(mark)))}
		}
	}
	if err := dropWeights(chains); err != nil {
		return nil, err
	}
	for _, r := range chains {
		for i := range max(len(r.fields)-1, 1) {
			lists = append(lists, row{line: r.line, fields: []string{r.fields[i], r.field(i + 1)}})
		}
	}
	return lists, nil
}

// findJoint returns what joins the names, if every line with several fields has it.
func findJoint(rows []row, mark byte) *regexp.Regexp {
	wide := slices.ContainsFunc(rows, func(r row) bool { return len(r.fields) > 1 })
	joined := func(r row) bool {
		switch {
		case len(r.fields) == 1:
			return true
		case mark != ' ':
			return arrow().MatchString(mask(r.fields[0])) && !arrow().MatchString(r.fields[1])
		}
		inner := " " + strings.Join(r.fields[1:len(r.fields)-1], " ") + " "
		weighted := arrow().MatchString(r.fields[0]) && isNumber(r.fields[1])
		return arrow().MatchString(inner) || spacedDash().MatchString(inner) || weighted
	}
	if !all(rows, joined) {
		return nil
	}
	for _, joint := range []*regexp.Regexp{arrow(), spacedDash(), bareDash()} {
		has := func(r row) bool { return joint.MatchString(mask(strings.Join(r.fields, " "))) }
		if slices.ContainsFunc(rows, has) && (joint != bareDash() || !wide) {
			return joint
		}
	}
	return nil
}

// splitAt splits at a joint. An arrow's line may still have only a dash.
func splitAt(joint *regexp.Regexp, text string) (names []string) {
	masked, from := mask(text), 0
	if joint == arrow() && !arrow().MatchString(masked) {
		joint = spacedDash()
	}
	for _, at := range joint.FindAllStringIndex(masked, -1) {
		names, from = append(names, bareName(text[from:at[0]])), at[1]
	}
	return append(names, bareName(strings.TrimSuffix(text[from:], ";")))
}

// dropWeights cuts what follows the last name of a chain, unless names have spaces. It refuses what may be more names.
func dropWeights(chains []row) error {
	heads := namesIn(chains, 0)
	for name := range heads {
		if strings.Contains(mask(name), " ") {
			return nil
		}
	}
	isHead := func(name string) bool { return heads[name] && !isNumber(name) }
	table := make([]row, len(chains)) // the first name, and the words of the last
	shown, numbered, short := false, true, true
	for i, r := range chains {
		last := r.fields[len(r.fields)-1]
		words := splitMasked(last, mask(last), ' ')
		table[i].fields = r.fields[:1]
		if len(r.fields) > 1 {
			table[i].fields = append([]string{r.fields[0]}, words...)
		}
		numbered = numbered && (len(r.fields) < 2 || len(words) > 1 && isNumber(words[1]))
		if len(words) > 1 {
			shown = shown || slices.ContainsFunc(words, isHead) || spelling(words[0]) < word || words[1][0] == '['
			short = short && spelling(words[0]) < word
		}
	}
	if !shown && !numbered {
		return nil
	}
	further := furtherColumns(table)
	mayBeNames := further.nodes || further.likeNames && (further.uneven || further.words && short)
	for i, r := range chains {
		last := &r.fields[len(r.fields)-1]
		switch {
		case len(table[i].fields) < 3:
		case mayBeNames:
			return lineError{r.line, fmt.Sprintf("%.40q may be several neighbours, or one and its label: "+
				"write an edge on each line, as in a,b, or a list, as in a: b c", *last)}
		default:
			*last = strings.TrimSuffix(table[i].fields[1], ":")
		}
	}
	return nil
}
