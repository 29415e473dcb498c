package graph

import (
	"encoding/csv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

// A row is the fields of one line, without the empty ones at its end.
type row struct {
	line       int
	fields     []string
	quoted     bool
	attributes bool // NetworkX's {...} followed the fields
	tagged     bool // it begins as #go does, which is a comment or a name
}

// field returns "" past the end of the row.
func (r row) field(i int) string {
	if i < len(r.fields) {
		return r.fields[i]
	}
	return ""
}

// isTag reports whether a comment's mark is joined to a word.
func isTag(text string) bool {
	return len(text) > 1 && isComment(text) && !strings.ContainsAny(text[1:2], "#% \t")
}

func isComment(text string) bool { return text[0] == '#' || text[0] == '%' }

// mask blanks what is inside the quotes and brackets that begin a name, as in (0, 1),
// so that their commas and spaces split nothing.
func mask(line string) string {
	if !strings.ContainsAny(line, `"([`) {
		return line
	}
	masked, from, depth := []byte(line), 0, 0
	for i := range len(line) {
		c := line[i]
		switch {
		case depth == 0:
			if strings.IndexByte(`"([`, c) >= 0 && (i == 0 || strings.IndexByte(" \t,;|>-", line[i-1]) >= 0) {
				from, depth = i, 1
			}
			continue
		case line[from] == '"':
			if c == '"' && !strings.HasPrefix(line[i+1:], `"`) && (line[i-1] != '"' || i-1 == from) {
				depth = 0
			}
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
		for k := from + 1; depth == 0 && k < i; k++ {
			masked[k] = '_'
		}
	}
	return string(masked)
}

// cutAttributes drops NetworkX's {...} from the end of a masked line.
func cutAttributes(masked string) (rest string, found bool) {
	i := strings.IndexByte(masked, '{')
	if i < 1 || strings.IndexByte(" \t,;|", masked[i-1]) < 0 {
		return masked, false
	}
	after := masked[i+1:]
	if !strings.HasPrefix(after, "}") && !strings.Contains(after, ":") {
		return masked, false
	}
	return masked[:i-1], true
}

// cutComment drops a comment from the end of a masked line. A # that is joined to a
// word begins one only after two names, and never in a name such as Room #5.
func cutComment(masked string, mark byte) string {
	masked, _, _ = strings.Cut(masked, " # ")
	before, after, found := strings.Cut(masked, " #")
	if !found || !isTag("#"+after) {
		return before
	}
	first, second, _ := strings.Cut(before, string(mark))
	numbered := mark != ' ' && after[0] >= '0' && after[0] <= '9'
	listed := strings.HasSuffix(first, ":") || isArrow(strings.TrimSpace(second))
	if numbered || listed || strings.TrimSpace(second) == "" {
		return masked
	}
	return before
}

var (
	// decimalComma is two names between spaces, and a weight such as 0,5.
	decimalComma = lazy.Compile(`^[^ ,]+ +[^ ,]+ +-?\d+,\d+$`)
	// padding is the tabs that only line up the columns of another mark.
	padding = lazy.Compile(`\t*([;,|])\t*`)
)

// separator returns the mark that most of the first lines have, or else a space.
func separator(text string) byte {
	var lines, tagged []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || isComment(line) && (!isTag(line) || len(tagged) == 100) {
			continue
		}
		masked, _ := cutAttributes(mask(line))
		masked = padding().ReplaceAllString(cutComment(masked, ' '), "$1")
		if decimalComma().MatchString(masked) {
			masked = " "
		}
		if isTag(line) {
			tagged = append(tagged, masked)
			continue
		}
		lines = append(lines, masked)
		if len(lines) == 100 {
			break
		}
	}
	if len(lines) == 0 {
		lines = tagged
	}
	best, most := ' ', 0
	for _, mark := range "\t;,| " {
		n := 0
		for _, line := range lines {
			if strings.ContainsRune(line, mark) && (mark != ' ' || !strings.ContainsRune(line, best)) {
				n++
			}
		}
		if n > most {
			best, most = mark, n
		}
	}
	return byte(best)
}

// readRows splits a table at a mark. It skips blank lines, and what can only be a comment.
func readRows(text string, mark byte) (rows []row, err error) {
	number, comments := 0, !networkXLists().MatchString(text)
	for line := range strings.Lines(text) {
		number++
		line = strings.Trim(line, " \n\x1a")
		wrapping := strings.HasPrefix(line, "sep=") || strings.HasPrefix(line, "```")
		if line == "" || wrapping || isComment(line) && !isTag(line) {
			continue
		}
		r, ok := splitRow(line, mark, comments)
		if !ok && !r.tagged {
			return nil, lineError{number, "the quotes do not match: put one at each end of the name, on one line"}
		}
		if len(r.fields) > 0 {
			r.line = number
			rows = append(rows, r)
		}
	}
	return rows, nil
}

func splitRow(line string, mark byte, comments bool) (r row, ok bool) {
	masked := mask(line)
	if comments {
		masked = cutComment(masked, mark)
	}
	masked, r.attributes = cutAttributes(masked)
	line = line[:len(masked)]
	r.tagged, r.quoted = isTag(line), strings.Contains(masked, `"`)
	if r.quoted {
		reader := csv.NewReader(strings.NewReader(line))
		reader.Comma, reader.TrimLeadingSpace, reader.LazyQuotes = rune(mark), true, true
		fields, err := reader.Read()
		if err != nil || strings.Count(line, `"`)%2 == 1 {
			return r, false
		}
		r.fields = fields
	} else {
		r.fields = splitMasked(line, masked, mark)
	}
	for i := range r.fields {
		r.fields[i] = strings.TrimSpace(r.fields[i])
	}
	for len(r.fields) > 0 && r.fields[len(r.fields)-1] == "" {
		r.fields = r.fields[:len(r.fields)-1]
	}
	return r, true
}

// splitMasked splits a line where its mask has the mark.
func splitMasked(line, masked string, mark byte) (fields []string) {
	if mark == ' ' || mark == '\t' && !strings.Contains(masked, "\t") {
		fields = strings.Fields(masked)
	} else {
		fields = strings.Split(masked, string(mark))
	}
	for i, at := 0, 0; line != masked && i < len(fields); i++ {
		at += strings.Index(masked[at:], fields[i])
		fields[i] = line[at : at+len(fields[i])]
		at += len(fields[i])
	}
	return fields
}
