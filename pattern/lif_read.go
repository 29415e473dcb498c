package pattern

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
)

const lifMagic = "#Life 1.0"

// A stretch is live cells in a row.
type stretch struct{ x, y, length int64 }

// A lifReader follows Life 1.05, which has blocks of rows, and 1.06, which has a cell a line. Their
// cells come in any order, and may come twice.
type lifReader struct {
	opts      Options
	rule      string
	at        grid.Point // where the next row starts
	stretches []stretch
	listed    int64 // cells
}

func readLif(text string, opts Options) (*Pattern, error) {
	r := lifReader{opts: opts}
	for line := range wholeFile(text).lines() {
		var err error
		switch line.text[0] {
		case '#':
			err = r.readComment(line)
		case '.', '*':
			err = r.readRow(line)
		default:
			if r.at, err = readPlace(line); err == nil {
				err = r.add(r.at.X, 1, line)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	if len(r.stretches) == 0 {
		return nil, fault(`the file has no cells, so it may be cut short; write rows of "." and "*", or x and y`)
	}
	return r.pattern(), nil
}

func (r *lifReader) readComment(line span) (err error) {
	switch tag, value := line.tag(); {
	case tag == "#N" && value.text == "": // with more, it is a name
		r.rule = "B3/S23"
	case tag == "#R":
		r.rule = strings.Clone(value.text)
	case tag == "#P" && value.text != "":
		r.at, err = readPlace(value)
	}
	return err
}

func readPlace(s span) (grid.Point, error) {
	fields := strings.Fields(s.text[:min(len(s.text), headBytes)])
	if len(fields) == 2 {
		x, xErr := strconv.ParseInt(fields[0], 10, 64)
		y, yErr := strconv.ParseInt(fields[1], 10, 64)
		if xErr == nil && yErr == nil && min(x, y) >= -grid.Reach && max(x, y) <= grid.Reach {
			return grid.Point{X: x, Y: y}, nil
		}
	}
	return grid.Point{}, s.fault("%s is not a place; write two whole numbers within 2e18 of 0, as in -3 4", s.quoted())
}

func (r *lifReader) readRow(line span) error {
	for x := 0; x < len(line.text); {
		rest := line.text[x:]
		live := len(rest) - len(strings.TrimLeft(rest, "*"))
		if live > 0 {
			if err := r.add(r.at.X+int64(x), int64(live), line); err != nil {
				return err
			}
		} else if rest[0] != '.' {
			return line.from(x).fault(`%s is not a cell of Life 1.05; use "." and "*"`, line.from(x).first().quoted())
		}
		x += max(live, 1)
	}
	r.at.Y++
	return nil
}

func (r *lifReader) add(x, length int64, place span) error {
	if err := r.opts.checkRoom(r.listed, length, place); err != nil {
		return err
	}
	r.listed += length
	r.stretches = append(r.stretches, stretch{x, r.at.Y, length})
	return nil
}

func (r *lifReader) pattern() *Pattern {
	slices.SortFunc(r.stretches, func(a, b stretch) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
	var box grid.Box
	for _, s := range r.stretches {
		box = box.Union(grid.Run{Start: grid.Point{X: s.x, Y: s.y}, Length: s.length}.Box())
	}
	var cells runs
	for _, s := range r.stretches {
		start := grid.Point{X: s.x, Y: s.y}.Sub(box.Min)
		end := start.X + s.length
		if done := cells.open.End(); done.Y == start.Y {
			start.X = max(start.X, done.X)
		}
		if start.X < end {
			cells.paint(start, end-start.X, 1)
		}
	}
	p := newPattern(Lif, box.Size(), cells)
	p.Rule = r.rule
	p.place(box.Min)
	return p
}
