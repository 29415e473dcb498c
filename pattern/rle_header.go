package pattern

import (
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/lazy"
)

// maxRLESide is the distance between the furthest coordinates.
const maxRLESide = 2 * grid.MaxCoordinate

var (
	// A rule may hold commas, so it takes the rest of the line.
	rleHeaderField = lazy.Compile(`^(?i)(?:([xy])\s*=\s*([^\s,;]*)[\s,;]*|rule\s*=\s*(.*))`)
	rleExtension   = lazy.Compile(`(?i)\b(pos|gen)\s*=\s*([^\s,]*)(?:\s*,\s*(\S*))?`)
)

type rleHeader struct {
	size       grid.Point
	position   grid.Point
	placed     bool
	unsized    bool
	capitals   bool // the header says "X =", so the cells' case is not to be trusted
	rule       string
	generation string
}

// readPreamble takes what it needs from the comments before the header.
func (h *rleHeader) readPreamble(preamble span) error {
	for line := range preamble.split('\n') {
		switch line = line.trim(); {
		case hasPrefixFold(line.text, "#CXRLE"):
			if err := h.readExtensions(line); err != nil {
				return err
			}
		case strings.HasPrefix(line.text, "#r "): // XLife's way to give the rule
			h.rule = strings.Clone(line.from(3).trim().text)
		}
	}
	return nil
}

func (h *rleHeader) readExtensions(line span) error {
	for {
		m := rleExtension().FindStringSubmatchIndex(line.text)
		if m == nil {
			return nil
		}
		field, value := line.slice(m[0], m[1]), line.text[m[4]:m[1]]
		line = line.from(m[1])
		if hasPrefixFold(field.text, "gen") {
			h.generation = strings.Clone(strings.ReplaceAll(value, ",", ""))
			if !isWhole(h.generation) {
				return field.fault("%s is not a generation; write a whole number, as in Gen=100", field.quoted())
			}
			continue
		}
		xText, yText, _ := strings.Cut(value, ",")
		x, xErr := strconv.ParseInt(strings.TrimSpace(xText), 10, 64)
		y, yErr := strconv.ParseInt(strings.Trim(yText, " \t,"), 10, 64)
		if xErr != nil || yErr != nil || min(x, y) < -grid.MaxCoordinate || max(x, y) > grid.MaxCoordinate {
			return field.fault("%s is not a position; write two whole numbers within 2^61 of 0, as in Pos=-3,4", field.quoted())
		}
		h.position, h.placed = grid.Point{X: x, Y: y}, true
	}
}

func (h *rleHeader) readFields(line span) error {
	h.capitals = h.capitals || line.text[0] == 'X'
	for line.text != "" {
		m := rleHeaderField().FindStringSubmatchIndex(line.text)
		switch {
		case m == nil:
			return line.fault("%s does not belong in the header; write it as x = 3, y = 3, rule = B3/S23, on a line of its own", line.quoted())
		case m[2] < 0:
			h.rule = strings.Clone(line.text[m[6]:])
		default:
			value := line.slice(m[4], m[5])
			n, err := strconv.ParseInt(value.text, 10, 64)
			if err != nil || n < 0 || n > maxRLESide {
				return value.fault("%s is not a size; write a whole number up to 2^62, or 0 if it is not known", value.quoted())
			}
			h.unsized = h.unsized || n == 0
			if hasPrefixFold(line.text, "x") {
				h.size.X = n
			} else {
				h.size.Y = n
			}
		}
		line = line.from(m[1])
	}
	return nil
}

// read takes the comments before start and the header lines from there on,
// and returns the rest.
func (h *rleHeader) read(file span, start int) (body span, err error) {
	if err := h.readPreamble(file.slice(0, start)); err != nil {
		return body, err
	}
	for line := range file.from(start).split('\n') {
		switch line = line.trim(); {
		case isRLEHeader(line.text):
			err = h.readFields(line)
		case line.text == "" || line.text[0] == '#':
			err = h.readPreamble(line)
		default:
			return file.from(len(line.before)), nil
		}
		if err != nil {
			return body, err
		}
	}
	return file.from(len(file.text)), nil
}
