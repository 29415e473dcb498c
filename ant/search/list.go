package search

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
)

// MaxListed is the most rules in a list.
const MaxListed = 10_000_000

// maxListBytes ends a stream that repeats itself for ever.
const maxListBytes = 1 << 30

// longestLine holds the largest table, with spaces.
const longestLine = 4 << 20

// A Repeat is a listed rule that is left out, as it is like an earlier one.
type Repeat struct{ Rule, Of string }

// ReadList reads rules as people list them; docs/ant-search.md gives the forms. Of
// rules with one [Canonical] form it keeps the first, and passes each other to
// repeat, which may be nil.
func ReadList(r io.Reader, l grid.Lattice, repeat func(Repeat)) (*Family, error) {
	var rules []string
	seen, digest := map[string]string{}, sha256.New()
	p := listParser{lattice: l, found: func(rule *ant.Rule) {
		text, form := rule.String(), Canonical(rule).String()
		if first, ok := seen[form]; !ok {
			seen[form], rules = text, append(rules, text)
			fmt.Fprintln(digest, text)
		} else if repeat != nil {
			repeat(Repeat{text, first})
		}
	}}
	lines := bufio.NewScanner(transform.NewReader(textfile.Limit(r, maxListBytes), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, longestLine)
	lines.Split(splitLines)
	for lines.Scan() {
		if strings.Contains(lines.Text(), "\x00") {
			return nil, errors.New("this is not text (it has zero bytes): save it as UTF-8, with a rule on each line")
		} else if err := p.feed(lines.Text()); err != nil {
			return nil, err
		} else if len(rules) > MaxListed {
			return nil, fmt.Errorf("there are over %s rules: split the list", words.Number(MaxListed))
		}
	}
	err := lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		err = fmt.Errorf("line %d is too long: put a rule on each line", p.line+1)
	}
	if err := cmp.Or(err, p.finish()); err != nil {
		return nil, err
	}
	spec := Spec{Kind: "list", Lattice: l.String(), Count: len(rules), Digest: hex.EncodeToString(digest.Sum(nil)[:12])}
	return &Family{spec, l, func(i int) Case { return Case{Rule: rules[i]} }}, nil
}

// splitLines is [bufio.ScanLines], but also ends a line at a lone carriage return.
func splitLines(data []byte, atEnd bool) (int, []byte, error) {
	line, _, _ := bytes.Cut(data, []byte("\n")) // a long line is searched many times, and IndexAny is slow
	if i := bytes.IndexByte(line, '\r'); i >= 0 && i+1 < len(line) {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEnd)
}
