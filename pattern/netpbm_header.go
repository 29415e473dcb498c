package pattern

import (
	"strconv"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
)

var (
	plainNetPBMMagic = lazy.Compile(`^[Pp][1-3](\s|#|$)`)
	rawNetPBMMagic   = lazy.Compile(`^P[4-7](\s|#|$)`)
)

type netPBMHeader struct {
	format                       Format
	plain                        bool
	width, height, depth, maxval int64
}

// A netPBMScanner reads words, between which there may be comments.
type netPBMScanner struct {
	file span
	at   int
}

func isNetPBMSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func (s *netPBMScanner) rest() span { return s.file.from(s.at) }

// restOfLine stops before the line's end.
func (s *netPBMScanner) restOfLine() span {
	rest := s.rest()
	if end := strings.IndexAny(rest.text, "\r\n"); end >= 0 {
		rest = rest.slice(0, end)
	}
	s.at += len(rest.text)
	return rest
}

func (s *netPBMScanner) skipSpace() {
	for s.at < len(s.file.text) {
		switch c := s.file.text[s.at]; {
		case c == '#':
			s.restOfLine()
		case isNetPBMSpace(c):
			s.at++
		default:
			return
		}
	}
}

// word returns an empty span at the end of the file.
func (s *netPBMScanner) word() span {
	s.skipSpace()
	start, text := s.at, s.file.text
	for s.at < len(text) && text[s.at] != '#' && !isNetPBMSpace(text[s.at]) {
		s.at++
	}
	return s.file.slice(start, s.at)
}

// number reads the named field of a header.
func (s *netPBMScanner) number(name string, most int64) (int64, error) {
	word := s.word()
	if word.text == "" {
		return 0, word.fault("the file ends before the header's %s; save it again", name)
	}
	n, err := strconv.ParseInt(word.text, 10, 64)
	if err != nil || n < 1 || n > most {
		return 0, word.fault("the %s is %s; write a whole number from 1 to %d", name, word.quoted(), most)
	}
	return n, nil
}

const maxNetPBMSide = 1<<31 - 1

// header leaves s at the first sample.
func (s *netPBMScanner) header() (h netPBMHeader, err error) {
	s.at = len(s.file.trimLeft().before)
	kind := s.word().text[1] - '1'
	if kind == 6 {
		h, err = s.pamFields()
	} else {
		h, err = s.pnmFields([]Format{PBM, PGM, PPM}[kind%3])
	}
	if h.plain = kind < 3; err == nil && !h.plain {
		s.endRawHeader()
	}
	return h, err
}

func (s *netPBMScanner) pnmFields(format Format) (h netPBMHeader, err error) {
	h = netPBMHeader{format: format, depth: 1, maxval: 1}
	if format == PPM {
		h.depth = 3
	}
	if h.width, err = s.number("width", maxNetPBMSide); err != nil {
		return h, err
	}
	if h.height, err = s.number("height", maxNetPBMSide); err != nil || format == PBM {
		return h, err
	}
	h.maxval, err = s.number("maximum value", fullScale)
	return h, err
}

func (s *netPBMScanner) pamFields() (h netPBMHeader, err error) {
	h.format = PAM
	for err == nil {
		switch word := s.word(); strings.ToUpper(word.text) {
		case "WIDTH":
			h.width, err = s.number("width", maxNetPBMSide)
		case "HEIGHT":
			h.height, err = s.number("height", maxNetPBMSide)
		case "DEPTH":
			h.depth, err = s.number("depth", 4)
		case "MAXVAL":
			h.maxval, err = s.number("maximum value", fullScale)
		case "TUPLTYPE":
			err = checkTupleType(s.restOfLine().trim())
		case "ENDHDR":
			if min(h.width, h.height, h.depth, h.maxval) == 0 {
				err = word.fault("the header is not complete; give WIDTH, HEIGHT, DEPTH and MAXVAL")
			}
			return h, err
		case "":
			err = word.fault("the file ends before ENDHDR; save it again")
		default:
			err = word.fault("%s is not a PAM field; use WIDTH, HEIGHT, DEPTH, MAXVAL, TUPLTYPE and ENDHDR", word.quoted())
		}
	}
	return h, err
}

// checkTupleType refuses channels, such as CMYK, that would be taken for others.
func checkTupleType(name span) error {
	switch strings.TrimSuffix(strings.ToUpper(name.text), "_ALPHA") {
	case "", "BLACKANDWHITE", "GRAYSCALE", "RGB":
		return nil
	}
	return name.fault("the tuple type %s is not read; use BLACKANDWHITE, GRAYSCALE or RGB, with or without _ALPHA", name.quoted())
}

// endRawHeader skips just one white space, since the first sample may look
// like another. CRLF is one only if the header's other lines end so.
func (s *netPBMScanner) endRawHeader() {
	if strings.HasPrefix(s.rest().text, "#") {
		s.restOfLine()
	}
	if rest := s.rest(); strings.HasPrefix(rest.text, "\r\n") && strings.Contains(rest.before, "\r\n") {
		s.at++
	}
	s.at = min(s.at+1, len(s.file.text))
}
