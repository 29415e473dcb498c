package live

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	colours "github.com/formic-lab/formic/internal/rgb"
)

// maxColours is as many as a rule can paint.
const maxColours = 255

// colourTexts are those of [Colours], [TrailColour] and [AntColour].
type colourTexts [3]string

// parseColours reads a control's colours, which commas or spaces part.
func parseColours(id ID, text string) (list []rgb, err error) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		c, ok := colours.Parse(word)
		switch {
		case !ok:
			return nil, fmt.Errorf("%.20q is no colour: write #rrggbb, or a name in CSS such as navy", word)
		case id != Colours && len(list) == 1:
			return nil, errors.New("give one colour")
		case len(list) == maxColours:
			return nil, fmt.Errorf("give at most %d colours", maxColours)
		}
		list = append(list, hex(uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B)))
	}
	return list, nil
}

func formatColours(list []rgb) string {
	var codes []string
	for _, c := range list {
		codes = append(codes, fmt.Sprintf("#%02x%02x%02x", int(255*c[0]+0.5), int(255*c[1]+0.5), int(255*c[2]+0.5)))
	}
	return strings.Join(codes, ",")
}

// palette returns the chosen one, under any of the user's own colours.
func (s *Settings) palette() palette {
	own := func(id ID) []rgb {
		list, _ := parseColours(id, s.Text(id)) // a mistake gives none
		return list
	}
	p := palettes[s.count(Palette)]
	if ramp := own(Colours); ramp != nil {
		p = palette{ramp: ramp, trail: along(ramp, 0.5), ant: p.ant}
	}
	if trail := own(TrailColour); trail != nil {
		p.trail = trail[0]
	}
	if ant := own(AntColour); ant != nil {
		p.ant = ant[0]
	}
	return p
}
