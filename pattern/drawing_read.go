package pattern

import (
	"strings"

	"github.com/formic-lab/formic/grid"
)

const (
	blankSymbols = ".-_"
	markSymbols  = "#OoXx*@"
	digitSymbols = "0123456789"
)

func isMark(s string) bool { return len(s) == 1 && strings.Contains(markSymbols, s) }

// symbolColour returns the colour that a character of a drawing stands for.
func symbolColour(c byte) (int, bool) {
	switch {
	case isDigit(c):
		return int(c - '0'), true
	case strings.IndexByte(blankSymbols, c) >= 0:
		return 0, true
	}
	return 1, strings.IndexByte(markSymbols, c) >= 0
}

// A symbolTable is [symbolColour] for every character, or -1 for one that is no cell.
type symbolTable [256]int8

func newSymbolTable() (t *symbolTable) {
	t = new(symbolTable)
	for c := range t {
		t[c] = -1
		if colour, ok := symbolColour(byte(c)); ok {
			t[c] = int8(colour)
		}
	}
	return t
}

// A drawingStyle is the habits of a drawing, in which a character is a cell.
// They decide what its white space means.
type drawingStyle struct {
	dots, digits bool // it has such symbols
	life         bool // it has "O" or "*", as Life plaintext does
	ragged       bool // its rows differ in length
	padded       bool // some row ends in a blank, so blanks are not left out
	first        span
}

func (s *sheet) drawingStyle() (d drawingStyle) {
	for r := range s.rows() {
		cells := r.trim()
		if d.first.text == "" {
			d.first = cells
		}
		d.dots = d.dots || strings.ContainsAny(cells.text, blankSymbols)
		d.digits = d.digits || strings.ContainsAny(cells.text, digitSymbols)
		d.life = d.life || strings.ContainsAny(cells.text, "Oo*")
		d.ragged = d.ragged || len(cells.text) != len(d.first.text)
		last, _ := symbolColour(cells.text[len(cells.text)-1])
		d.padded = d.padded || last == 0 && len(cells.text) > 1
	}
	return d
}

// spacesAreCells reports whether the drawing has no other way to show a blank.
func (d drawingStyle) spacesAreCells() bool { return !d.dots && !d.digits }

// blankRows returns how many rows the empty lines above r stand for.
func (d drawingStyle) blankRows(r row) (int64, error) {
	switch {
	case r.gaps == 0, !d.ragged && !d.life && (d.padded || d.digits):
		return 0, nil
	case !d.padded && (d.ragged || d.life):
		return r.gaps, nil
	}
	return 0, r.fault("the empty line above may or may not be a row of blank cells; remove it, or fill it with dots")
}

func (s *sheet) readDrawing() (size grid.Point, err error) {
	style, symbols := s.drawingStyle(), newSymbolTable()
	indent := func(r row) int { return len(r.text) - len(r.trimLeft().text) }
	least, most := len(s.body.text), 0
	for r := range s.rows() {
		least, most = min(least, indent(r)), max(most, indent(r))
	}
	var at grid.Point
	for r := range s.rows() {
		if r.z != at.Z {
			at = grid.Point{Z: r.z}
		}
		cells := r.trim()
		if style.spacesAreCells() {
			cells = r.slice(least, indent(r)+len(cells.text))
		}
		if err := style.checkSymbols(cells, symbols); err != nil {
			return size, err
		}
		switch {
		case style.ragged && !style.spacesAreCells() && indent(r) > least:
			return size, r.fault(`the indent may or may not be blank cells; remove it, or write "." for each`)
		case style.digits && !style.dots && len(cells.text) != len(style.first.text):
			return size, cells.fault("this row has %d digits, and line %d has %d; make them equal, or put a comma after each number",
				len(cells.text), style.first.line(), len(style.first.text))
		}
		blankRows, err := style.blankRows(r)
		if err != nil {
			return size, err
		}
		at.Y += blankRows
		if err := s.paintDrawn(at, cells, symbols); err != nil {
			return size, err
		}
		at.Y++
		size.X, size.Y = max(size.X, int64(len(cells.text))), max(size.Y, at.Y)
	}
	return size, nil
}

func (d drawingStyle) checkSymbols(cells span, symbols *symbolTable) error {
	for x := range len(cells.text) {
		if c := cells.text[x]; symbols[c] < 0 && (c != ' ' || !d.spacesAreCells()) {
			return cells.from(x).fault(`%s is not a cell; use "." for blank and "#" or a digit for a colour, and start a comment with "!"`,
				cells.from(x).first().quoted())
		}
	}
	return nil
}

func (s *sheet) paintDrawn(at grid.Point, cells span, symbols *symbolTable) error {
	var checked byte
	for x := range len(cells.text) {
		c := cells.text[x]
		colour := int(symbols[c])
		if colour <= 0 && c != '0' {
			continue
		}
		symbol := cells.slice(x, x+1)
		if c != checked {
			if err := s.checkAlphabet(symbol); err != nil {
				return err
			}
			checked = c
		}
		at.X = int64(x)
		if err := s.paint(at, colour, symbol); err != nil {
			return err
		}
	}
	return nil
}
