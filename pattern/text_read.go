package pattern

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
)

var layerLine = lazy.Compile(`^!\s*[zZ]\s*=\s*([-+]?\d+)[\s,;]*$`)

// A sheet is a text file of rows. It is gone through several times, to learn
// its habits and then to read it, so that no list of rows need be kept.
type sheet struct {
	body  span // from the first row or layer on
	depth int64
	opts  Options
	cells runs
	mark  span // the first symbol that checkAlphabet saw
}

// A row is a line of cells, with any indent.
type row struct {
	span
	z    int64
	gaps int64 // empty lines since the last row of the same layer
}

func readRows(text string, opts Options) (*Pattern, error) {
	s := &sheet{opts: opts}
	if err := s.findBody(wholeFile(text)); err != nil {
		return nil, err
	}
	if err := s.countLayers(); err != nil {
		return nil, err
	}
	var size grid.Point
	var err error
	if separator := s.separator(); separator != 0 {
		size, err = s.readTable(separator)
	} else {
		size, err = s.readDrawing()
	}
	if err != nil {
		return nil, err
	}
	if size.X == 0 {
		return nil, noRows()
	}
	size.Z = max(s.depth, 1)
	return newPattern(Text, size, s.cells), nil
}

func noRows() error {
	return fault(`the file has no cells; write rows of "." and "#", or use PNG, NetPBM or RLE`)
}

// findBody passes over titles and comments.
func (s *sheet) findBody(file span) error {
	for line := range file.split('\n') {
		text := strings.TrimSpace(line.text)
		if _, isLayer := layerNumber(text); !isLayer {
			if strings.Trim(text, separators+` "`) == "" || text[0] == '!' || isComment(text) {
				continue
			}
			if err := checkLabels(line); err != nil {
				return err
			}
			if isTitle(text) {
				continue
			}
		}
		s.body = file.from(len(line.before))
		return nil
	}
	return noRows()
}

// layerNumber returns the N of a line "! z=N".
func layerNumber(line string) (string, bool) {
	if strings.HasPrefix(line, "!") {
		if m := layerLine().FindStringSubmatch(line); m != nil {
			return m[1], true
		}
	}
	return "", false
}

func (s *sheet) countLayers() error {
	var last int64
	for line := range s.body.split('\n') {
		number, isLayer := layerNumber(strings.TrimSpace(line.text))
		if !isLayer {
			continue
		}
		z, err := strconv.ParseInt(number, 10, 64)
		switch {
		case err != nil:
			return line.fault("the layer's number is too large; count from z=0")
		case s.depth == 0 && len(line.before) > len(s.body.before):
			return s.body.fault(`this row is in no layer; put a line such as "! z=%d" above it`, z-1)
		case s.depth > 0 && z != last+1:
			return line.fault("layer z=%d follows z=%d; number the layers upwards, one by one", z, last)
		}
		last = z
		s.depth++
	}
	return nil
}

func (s *sheet) rows() iter.Seq[row] {
	return func(yield func(row) bool) {
		var layers, gaps int64
		started := false
		for line := range s.body.split('\n') {
			text := strings.TrimSpace(line.text)
			_, isLayer := layerNumber(text)
			switch {
			case isLayer:
				layers, gaps, started = layers+1, 0, false
			case text == "":
				if started {
					gaps++
				}
			case text[0] == '!', isComment(text):
			default:
				if !yield(row{line, max(layers-1, 0), gaps}) {
					return
				}
				gaps, started = 0, true
			}
		}
	}
}

// checkAlphabet refuses a second kind of mark: it may be an O for a 0, or
// stand for something that is not a cell.
func (s *sheet) checkAlphabet(symbol span) error {
	if s.mark.text == "" {
		s.mark = symbol
	}
	if isDigit(symbol.text[0]) && isDigit(s.mark.text[0]) || strings.EqualFold(symbol.text, s.mark.text) {
		return nil
	}
	return symbol.fault("%s is mixed with the %s of line %d; use one mark throughout, or only numbers",
		symbol.quoted(), s.mark.quoted(), s.mark.line())
}

// paint adds the cell that is written at place.
func (s *sheet) paint(at grid.Point, colour int, place span) error {
	if colour == 0 {
		return nil
	}
	if colours := cmp.Or(s.opts.Colours, maxColours); colour >= colours {
		return place.fault("%s is past the last colour; use 0 to %d", place.quoted(), colours-1)
	}
	if err := s.opts.checkRoom(s.cells.population, 1, place); err != nil {
		return err
	}
	s.cells.paint(at, 1, uint8(colour))
	return nil
}
