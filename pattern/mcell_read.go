package pattern

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
)

const mcellMagic = "#MCell"

var (
	mcellBoard = lazy.Compile(`^(\d{1,9})\s*[xX]\s*(\d{1,9})$`)
	// These games spell their rules as Golly does.
	mcellGames = lazy.Compile(`^(?i)(|Life|Generations|Larger than Life|Special rules)$`)
)

// An mcellReader follows the tagged lines of an MCell file. Those tagged #L are RLE with no end.
type mcellReader struct {
	rleReader
	game, rule, gollyRule string
	board                 grid.Point
	wraps                 bool
	last                  span // the last #L
}

func readMCell(text string, opts Options) (*Pattern, error) {
	r := mcellReader{rleReader: rleReader{opts: opts, mcell: true}}
	for line := range wholeFile(text).lines() {
		if err := r.readLine(line); err != nil {
			return nil, err
		}
	}
	switch {
	case r.last.file == "":
		return nil, fault("the file has no #L line of cells, so it may be cut short; fetch or save it again")
	case r.counted:
		return nil, r.last.fault("the cells end in a count, so the file is cut short; fetch or save it again")
	case max(r.extent.X, r.extent.Y) > grid.MaxCoordinate:
		return nil, fault("the pattern reaches past coordinate 2^61; use smaller counts")
	}
	p := newPattern(MCell, grid.Point{X: r.extent.X, Y: r.extent.Y, Z: 1}, r.cells)
	p.Rule = r.fullRule()
	if r.board.X > 0 && r.board.Y > 0 {
		// MCell centres the painted cells, and rounds to the right and down.
		spare := r.board.Sub(grid.BoundsOf(p.Runs()).Size())
		p.place(grid.Point{X: max(0, spare.X+1)/2 - r.board.X/2, Y: max(0, spare.Y+1)/2 - r.board.Y/2})
	}
	return p, nil
}

func (r *mcellReader) readLine(line span) error {
	switch tag, value := line.tag(); tag {
	case "#GAME":
		r.game = value.text
	case "#RULE":
		if len(r.rule) < headBytes { // a longer one is a table, and only named in a message
			r.rule += value.text
		}
	case "#GOLLY":
		r.gollyRule = value.text
	case "#WRAP":
		r.wraps = value.text != "0"
	case "#BOARD":
		sides := mcellBoard().FindStringSubmatch(value.text)
		if sides == nil {
			return value.fault("%s is not a board; write its size, as in #BOARD 300x200", value.quoted())
		}
		r.board.X, _ = strconv.ParseInt(sides[1], 10, 64) // nine digits fit
		r.board.Y, _ = strconv.ParseInt(sides[2], 10, 64)
	case "#L":
		r.last = line
		_, err := r.readCells(value)
		return err
	default:
		if tag[0] != '#' {
			return line.fault(`%s has no tag; start cells with "#L ", and a comment with "#D "`, line.quoted())
		}
	}
	return nil
}

// fullRule spells the rule and the board as an RLE would. A rule of any other game follows
// that game's name, lest it pass for one of Life's.
func (r *mcellReader) fullRule() string {
	rule := r.rule
	if r.gollyRule != "" {
		rule = r.gollyRule
	} else if !mcellGames().MatchString(r.game) {
		rule = r.game + " " + rule
	}
	switch {
	case r.board.X == 0 || r.board.Y == 0:
		return strings.Clone(rule)
	case r.wraps:
		return fmt.Sprintf("%s:T%d,%d", rule, r.board.X, r.board.Y)
	}
	return fmt.Sprintf("%s:P%d,%d", rule, r.board.X, r.board.Y)
}
