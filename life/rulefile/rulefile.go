// Package rulefile reads Golly's .rule files as rules for package life: a @TABLE or a @TREE, and
// @COLORS. It has Wireworld built in.
//
//nolint:misspell // Golly spells its keywords so.
package rulefile

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/textfile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 32 << 20

// A File is what a .rule file says.
type File struct {
	// Rule has a [life.ByteRule] for its definition.
	Rule life.Rule
	// Colours has one for each state, which is transparent if the file gives none.
	Colours []color.RGBA
}

// Read reads a .rule file. Patterns find a rule by its file's name, so that is what the rule is
// called; if name is "", the @RULE line gives it.
func Read(r io.Reader, name string) (*File, error) {
	text, err := textfile.Read(r, MaxBytes)
	if err != nil {
		return nil, err
	}
	parts := split(string(text))
	if parts.name == "" {
		return nil, errors.New("it is not one of Golly's rules, which start with @RULE and a name")
	}
	if name == "" {
		name = parts.name
	}
	f := new(File)
	switch parts.body.title {
	case "@TABLE":
		f.Rule, err = readTable(name, parts.body)
	case "@TREE":
		f.Rule, err = readTree(name, parts.body)
	default:
		err = errors.New("it has no @TABLE or @TREE, so it does not say how cells change")
	}
	if err != nil {
		return nil, err
	}
	f.Colours = readColours(parts.colours, f.Rule.States)
	return f, nil
}

// Defines reports whether a rule came from a file, so that its states are not ages.
func Defines(r life.Rule) bool {
	switch r.Definition.(type) {
	case *table, *tree:
		return true
	}
	return false
}

// A section is the text from a line such as @TABLE up to the next.
type section struct {
	title string
	line  int // of the title
	text  string
}

// each reads the lines that hold more than a comment, and says on which one an error arose.
func (s section) each(read func(line string) error) error {
	number := s.line
	for line := range strings.Lines(s.text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		if err := read(line); err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	return nil
}

func (s section) lacks(what string) error {
	return fmt.Errorf("line %d: the %s has no %s", s.line, s.title, what)
}

type sections struct {
	name          string
	body, colours section
}

// split keeps, as Golly does, the first table or tree and the first colours.
func split(text string) (found sections) {
	text = "\n" + strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	line := 0
	for part := range strings.SplitSeq(text, "\n@") {
		heading, rest, _ := strings.Cut(part, "\n")
		fields := strings.Fields("@" + heading)
		s := section{fields[0], line, rest}
		line += 1 + strings.Count(part, "\n")
		switch {
		case s.title == "@RULE" && found.name == "" && len(fields) > 1:
			found.name = fields[1]
		case (s.title == "@TABLE" || s.title == "@TREE") && found.body.title == "":
			found.body = s
		case s.title == "@COLORS" && found.colours.title == "":
			found.colours = s
		}
	}
	return found
}

func number(what, text string, least, most int) (int, error) {
	text = strings.TrimSpace(text)
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, fmt.Errorf("%s is %q: use a number from %d to %s", what, words.Clip(text, 30), least, words.Number(most))
	}
	return n, nil
}

// readColours passes over what it cannot use, as Golly does.
func readColours(s section, states int) []color.RGBA {
	colours := make([]color.RGBA, states)
	_ = s.each(func(line string) error {
		var n []int
		for field := range strings.FieldsSeq(strings.ReplaceAll(line, ",", " ")) {
			value, err := strconv.ParseUint(field, 10, 16)
			if err != nil || len(n) == 6 {
				break
			}
			n = append(n, int(value))
		}
		switch {
		case len(n) == 6: // a gradient over the live states
			for state := 1; state < states; state++ {
				mix := func(i int) uint8 { return uint8(n[i] + (n[i+3]-n[i])*(state-1)/max(1, states-2)) }
				colours[state] = color.RGBA{mix(0), mix(1), mix(2), 255}
			}
		case len(n) >= 4 && n[0] < states:
			colours[n[0]] = color.RGBA{uint8(n[1]), uint8(n[2]), uint8(n[3]), 255}
		}
		return nil
	})
	return colours
}
