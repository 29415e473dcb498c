package ant

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"unicode"

	"github.com/formic-lab/formic/grid"
)

// ParseRule reads a rule for a lattice: a letter for each colour, as in RL; a
// turmite table, as in {{{1,2,0},{0,8,0}}}; or one of [NamedRules]. Letter case
// and white space do not matter.
func ParseRule(l grid.Lattice, text string) (*Rule, error) {
	if l > grid.Cube {
		return nil, fmt.Errorf("there is no %s", l)
	}
	if named, ok := LookUp(text); ok {
		if named.Lattice != l {
			return nil, fmt.Errorf("rule %s is for the %s lattice, not the %s", named.Name, named.Lattice, l)
		}
		text = named.Rule
	}
	s := scanner{lattice: l, text: []rune(text)}
	read := s.letters
	switch s.peek() {
	case endOfText:
		return nil, errors.New("the rule is empty: give a letter for each colour, as in RL")
	case '{', '[':
		read = s.table
	}
	rule, err := read()
	if err != nil {
		if len(s.text) > 48 {
			text = string(s.text[:45]) + "..."
		}
		return nil, fmt.Errorf("rule %q: %w", text, err)
	}
	return rule, nil
}

const endOfText = -1

type scanner struct {
	lattice grid.Lattice
	text    []rune
	at      int
}

// peek returns the next character that is not white space.
func (s *scanner) peek() rune {
	for ; s.at < len(s.text); s.at++ {
		if !unicode.IsSpace(s.text[s.at]) {
			return s.text[s.at]
		}
	}
	return endOfText
}

// take passes over word, which is in capitals, if it comes next in either case.
func (s *scanner) take(word string) bool {
	s.peek()
	end := s.at + len(word)
	if word == "" || end > len(s.text) {
		return false
	}
	for i, r := range s.text[s.at:end] {
		if unicode.ToUpper(r) != rune(word[i]) {
			return false
		}
	}
	s.at = end
	return true
}

func (s *scanner) expected(what string) error {
	if s.peek() == endOfText {
		return fmt.Errorf("it ends where %s should follow", what)
	}
	return fmt.Errorf("character %d is %q, but should be %s", s.at+1, s.peek(), what)
}

var letterHelp = [...]string{
	grid.Square: "L, R, N or U (R1 and the like need the hex lattice, and D the cube)",
	grid.Hex:    "one of the turns N, R1, R2, U, L2 and L1",
	grid.Cube:   "L, R, U (up), D (down) or N",
}

var codeHelp = [...]string{
	grid.Square: "1 (none), 2 (right), 4 (about) or 8 (left)",
	grid.Hex:    "1 (N), 2 (L1), 4 (R1), 8 (L2), 16 (R2) or 32 (U)",
	grid.Cube:   "1 (none), 2 (right), 4 (about), 8 (left), 16 (up) or 32 (down)",
}

func (s *scanner) letters() (*Rule, error) {
	turns := make([]Turn, 0, 32)
	for s.peek() != endOfText {
		i := 0
		for i < len(spellings[s.lattice]) && !s.take(spellings[s.lattice][i].letter) {
			i++
		}
		if i == len(spellings[s.lattice]) {
			return nil, s.expected(letterHelp[s.lattice])
		}
		if turns = append(turns, spellings[s.lattice][i].turn); len(turns) > MaxColours {
			return nil, fmt.Errorf("it has too many letters: use at most %d", MaxColours)
		}
	}
	return CyclicRule(s.lattice, turns)
}

func (s *scanner) table() (*Rule, error) {
	var table [][]Move
	err := s.list("states", MaxStates, func() error {
		var moves []Move
		err := s.list("colours", MaxColours, func() error {
			m, err := s.move()
			moves = append(moves, m)
			return err
		})
		table = append(table, moves)
		return err
	})
	if err != nil {
		return nil, err
	}
	if s.peek() != endOfText {
		return nil, s.expected("the end, as the table is closed")
	}
	return NewRule(s.lattice, table)
}

func (s *scanner) open() (closer string, err error) {
	switch {
	case s.take("{"):
		return "}", nil
	case s.take("["):
		return "]", nil
	}
	return "", s.expected("{, as in {{{1,2,0},{0,8,0}}}")
}

func (s *scanner) list(of string, most int, item func() error) error {
	closer, err := s.open()
	if err != nil {
		return err
	}
	for range most {
		if err := item(); err != nil {
			return err
		}
		if s.take(closer) {
			return nil
		}
		if !s.take(",") {
			return s.expected("a comma or " + closer)
		}
	}
	return fmt.Errorf("it has too many %s: use at most %d", of, most)
}

func (s *scanner) move() (m Move, err error) {
	closer, err := s.open()
	if err != nil {
		return m, err
	}
	if m.Colour, err = s.number("a colour"); err != nil {
		return m, err
	}
	if !s.take(",") {
		return m, s.expected("a comma and a turn")
	}
	if m.Turn, err = s.turn(); err != nil {
		return m, err
	}
	if !s.take(",") {
		return m, s.expected("a comma and a state")
	}
	if m.State, err = s.number("a state"); err != nil {
		return m, err
	}
	if !s.take(closer) {
		return m, s.expected(closer + " after the colour, turn and state")
	}
	return m, nil
}

func (s *scanner) digits() string {
	s.peek()
	from := s.at
	for s.at < len(s.text) && '0' <= s.text[s.at] && s.text[s.at] <= '9' {
		s.at++
	}
	return string(s.text[from:s.at])
}

func (s *scanner) number(what string) (uint8, error) {
	digits := s.digits()
	if digits == "" {
		return 0, s.expected(what + " from 0 to 255")
	}
	n, err := strconv.ParseUint(digits, 10, 8)
	if err != nil {
		return 0, fmt.Errorf("the number at character %d is too large: use %s from 0 to 255", s.at-len(digits)+1, what)
	}
	return uint8(n), nil
}

// turn reads a code or a compass point. The point's quotes are optional, since
// a shell may have removed them.
func (s *scanner) turn() (Turn, error) {
	s.peek()
	from, code := s.at, s.digits()
	if code == "" {
		_ = s.take("'") || s.take(`"`)
		for _, point := range []string{"N", "E", "S", "W"} {
			if code == "" && s.take(point) {
				code = "'" + point + "'"
			}
		}
		_ = s.take("'") || s.take(`"`)
	}
	if i := slices.IndexFunc(spellings[s.lattice], func(sp spelling) bool { return sp.code == code }); i >= 0 {
		return spellings[s.lattice][i].turn, nil
	}
	if s.at = from; s.peek() == endOfText {
		return 0, s.expected("a turn")
	}
	return 0, fmt.Errorf("the turn at character %d should be %s", from+1, codeHelp[s.lattice])
}
