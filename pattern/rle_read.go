package pattern

import (
	"strings"
	"unicode"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/words"
)

// MaxRun is the most painted cells that one count of an RLE may stand for, unless
// [Options.MaxCells] is set. No ant's pattern is written with more.
const MaxRun = 100_000_000

var twoStateRule = lazy.Compile(`^(?i)(life|b[0-8]*/?s[0-8]*|s?[0-8]*/b?[0-8]*)(:|$)`)

// readRLE reads text, whose header or cells begin at start.
func readRLE(text string, start int, opts Options) (*Pattern, error) {
	var h rleHeader
	body, err := h.read(wholeFile(text), start)
	if err != nil {
		return nil, err
	}
	r := rleReader{opts: opts}
	if r.capitals, err = h.meansTwoStates(body); err != nil {
		return nil, err
	}
	r.cells.packed = make([]byte, 0, len(body.text)) // about what a soup needs
	if err := r.read(body); err != nil {
		return nil, err
	}
	size := grid.Point{X: max(h.size.X, r.extent.X), Y: max(h.size.Y, r.extent.Y), Z: 1}
	p := newPattern(RLE, size, r.cells)
	p.Rule, p.Generation, p.Unsized = h.rule, h.generation, h.unsized
	if h.placed {
		p.place(h.position)
	}
	if max(p.Box.Max.X, p.Box.Max.Y) > grid.MaxCoordinate+1 {
		return nil, fault("the pattern reaches past coordinate 2^61; give a Pos= nearer to 0")
	}
	return p, nil
}

// meansTwoStates reports whether body is "b" and "o" typed in capitals, which
// are also the letters of states 2 and 15.
func (h *rleHeader) meansTwoStates(body span) (bool, error) {
	sawO := false
	for line := range body.split('\n') {
		if strings.HasPrefix(line.trimLeft().text, "#") {
			continue
		}
		cells, _, ends := strings.Cut(line.text, "!")
		if strings.Trim(cells, "0123456789$BO \t") != "" {
			return false, nil
		}
		sawO = sawO || strings.Contains(cells, "O")
		if ends {
			break
		}
	}
	switch {
	case !sawO:
		return false, nil
	case h.capitals || twoStateRule().MatchString(h.rule):
		return true, nil
	case h.rule == "" && !h.placed:
		return false, body.fault("B and O may be blank and painted, or states 2 and 15; write b and o, or name the rule in a header")
	}
	return false, nil
}

// An rleReader follows the cells of an RLE. A run costs the same however
// long it is.
type rleReader struct {
	opts     Options
	capitals bool // B and O stand for b and o
	mcell    bool // states after X start with a to j, and there is no b or o

	cells      runs
	at, extent grid.Point
	count      int64
	counted    bool
	// Whether each alphabet has been seen. A mixture is a slip of the shift key.
	twoStates, manyStates bool
}

func (r *rleReader) read(body span) error {
	for line := range body.split('\n') {
		if line = line.trim(); strings.HasPrefix(line.text, "#") {
			continue
		}
		if ended, err := r.readCells(line); ended || err != nil {
			return err
		}
	}
	end := body.trim()
	return end.from(len(end.text)).fault(`the RLE has no "!" at its end, so it may be cut short; if it is whole, add one`)
}

// readCells takes a line, and reports whether it has the closing "!".
func (r *rleReader) readCells(line span) (ended bool, err error) {
	for line.text != "" {
		if line = line.from(r.readPlain(line.text)); line.text == "" {
			break
		} else if line.text[0] == '!' {
			return true, nil
		}
		size, err := r.readItem(line)
		if err != nil {
			return false, err
		}
		line = line.from(size)
	}
	return false, nil
}

// readPlain takes the short runs of one letter that start text, which are nearly all
// of a soup, and returns their size. Anything that may be a fault is left to readItem.
func (r *rleReader) readPlain(text string) (size int) {
	if r.counted || r.mcell || r.at.X > maxRLESide/2 {
		return 0
	}
	blank, first, letters := byte('b'), byte('o'), byte(1)
	if r.manyStates {
		blank, first, letters = '.', 'A', rleLetters
	}
	at, count, most := r.at, int64(0), r.opts.maxCells()
	for i := range len(text) {
		c := text[i]
		if isDigit(c) && count < 1e6 {
			count = count*10 + int64(c-'0')
			continue
		}
		count = max(count, 1)
		if c-first < letters && count <= most-r.cells.population {
			r.cells.paint(at, count, c-first+1)
			r.extent.X, r.extent.Y = max(r.extent.X, at.X+count), at.Y+1
		} else if c != blank {
			break
		}
		at.X, count, size = at.X+count, 0, i+1
	}
	r.at, r.twoStates = at, r.twoStates || size > 0 && !r.manyStates
	return size
}

// readItem takes the digit, space or tag that starts s, and returns its size.
func (r *rleReader) readItem(s span) (int, error) {
	c := s.text[0]
	if isDigit(c) {
		if r.count > (maxRLESide-int64(c-'0'))/10 {
			return 0, s.fault("the count is above 2^62; use a smaller one")
		}
		r.count, r.counted = r.count*10+int64(c-'0'), true
		return 1, nil
	}
	if c <= ' ' || c > unicode.MaxASCII {
		if spaces := len(s.text) - len(s.trimLeft().text); spaces > 0 {
			if r.counted && isDigit(s.text[spaces]) {
				return 0, s.fault("a count has a space in it; remove the space, or add the missing letter")
			}
			return spaces, nil
		}
	}
	count := max(r.count, 1) // Golly takes a count of 0 as 1 too
	r.count, r.counted = 0, false
	if c == '$' {
		r.at.X = 0
		return 1, advance(&r.at.Y, count, s)
	}
	state, size, err := r.state(s)
	if err != nil {
		return 0, err
	}
	start := r.at
	if err := advance(&r.at.X, count, s); err != nil || state == 0 {
		return size, err
	}
	if err := r.opts.checkRoom(r.cells.population, count, s); err != nil {
		return 0, err
	}
	if count > MaxRun && r.opts.MaxCells == 0 {
		return 0, s.fault("the run has more than the limit of %s painted cells; use a shorter one", words.Number(MaxRun))
	}
	r.cells.paint(start, count, state)
	r.extent = grid.Point{X: max(r.extent.X, r.at.X), Y: r.at.Y + 1}
	return size, nil
}

func advance(coordinate *int64, count int64, place span) error {
	if count > maxRLESide-*coordinate {
		return place.fault("the pattern is more than 2^62 cells across; use smaller counts")
	}
	*coordinate += count
	return nil
}

// state decodes the tag that starts s.
func (r *rleReader) state(s span) (state uint8, size int, err error) {
	isLetter := func(i int) bool { return i < len(s.text) && 'A' <= s.text[i] && s.text[i] <= 'X' }
	first := byte('p') // of the ten prefixes
	if r.mcell {
		first = 'a'
	}
	switch c := s.text[0]; {
	case c == '.':
		return 0, 1, nil
	case first <= c && c <= first+9 && isLetter(1):
		n := int(c-first+1)*rleLetters + int(s.text[1]-'A') + 1
		if n >= maxColours {
			return 0, 0, s.fault("%q is state %d; the last is 255, %cO", s.text[:2], n, first+9)
		}
		state, size, r.manyStates = uint8(n), 2, true
	case r.mcell && !isLetter(0):
		return 0, 0, s.fault("%s is not an MCell cell; use . and the capitals A to X (then aA to jO)", s.first().quoted())
	case c == 'b', c == 'B' && r.capitals:
		state, size, r.twoStates = 0, 1, true
	case c == 'o', c == 'O' && r.capitals, c == 'x', c == 'y': // old files pick out live cells with x and y
		state, size, r.twoStates = 1, 1, true
	case isLetter(0):
		state, size, r.manyStates = c-'A'+1, 1, r.manyStates || c != 'A'
	default:
		return 0, 0, s.fault("%s is not an RLE cell; use b and o, or . and the capitals A to X (then pA to yO)", s.first().quoted())
	}
	if r.twoStates && r.manyStates {
		return 0, 0, s.fault("%q mixes two alphabets; use only b and o, or only . and capitals", s.text[:size])
	}
	return state, size, nil
}
