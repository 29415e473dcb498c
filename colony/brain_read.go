package colony

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/formic-lab/formic/internal/words"
)

var forms = []string{
	Sense: "Sense PLACE YES NO CONDITION", Mark: "Mark MARKER NEXT", Unmark: "Unmark MARKER NEXT", PickUp: "PickUp YES NO",
	Drop: "Drop NEXT", Turn: "Turn Left|Right NEXT", Move: "Move YES NO", Flip: "Flip ODDS YES NO",
}

// Vocabulary returns the words of a contest file: those that start an instruction, and the rest.
func Vocabulary() (ops, operands []string) {
	return slices.Clone(opNames), slices.Concat(placeNames, turnNames, conditionNames)
}

// ReadBrain reads a contest file, and returns the line of each state too. Blank
// lines and comments take no state. A fault in the text is an [*Error].
func ReadBrain(r io.Reader, name string) (b Brain, lines []int, err error) {
	if err := readLines(r, name, func(line int, text string) error {
		if len(b) == MaxStates {
			return fmt.Errorf("a brain has at most %s states", words.Number(MaxStates))
		}
		in, err := parseInstruction(text)
		b, lines = append(b, in), append(lines, line)
		return err
	}); err != nil {
		return nil, nil, err
	}
	if len(b) == 0 {
		return nil, nil, &Error{name, 0, "it has no instructions"}
	}
	for state, in := range b {
		if target := max(in.Yes, in.No); int(target) >= len(b) {
			return nil, nil, &Error{name, lines[state], fmt.Sprintf("there is no state %d: the last is %d", target, len(b)-1)}
		}
	}
	return b, lines, nil
}

// IsInstruction reports whether a line, without its comment, is one of a contest file.
func IsInstruction(line string) bool {
	_, err := parseInstruction(line)
	return err == nil
}

// tokens reads the words of one line. After an error it reads nothing.
type tokens struct {
	rest string
	form string
	err  error
}

func (t *tokens) next() (token string) {
	t.rest = strings.TrimLeftFunc(t.rest, unicode.IsSpace)
	end := strings.IndexFunc(t.rest, unicode.IsSpace)
	if end < 0 {
		end = len(t.rest)
	}
	token, t.rest = t.rest[:end], t.rest[end:]
	return token
}

func (t *tokens) fail(token, wanted string) {
	switch {
	case t.err != nil:
	case token == "":
		t.err = fmt.Errorf("the line ends where %s should be: write %s", wanted, t.form)
	default:
		t.err = fmt.Errorf("%.40q should be %s", token, wanted)
	}
}

func (t *tokens) keyword(names []string) int {
	token := t.next()
	i := slices.IndexFunc(names, func(name string) bool { return len(name) == len(token) && strings.EqualFold(name, token) })
	if i < 0 {
		t.fail(token, words.List(names, "or"))
	}
	return max(i, 0)
}

func (t *tokens) number(what string, least, most uint64) uint64 {
	token := t.next()
	n, err := strconv.ParseUint(token, 10, 64)
	if errors.Is(err, strconv.ErrRange) && strings.Trim(token, "0123456789") == "" {
		err = nil
	}
	if err != nil || n < least || n > most {
		t.fail(token, what)
	}
	return n
}

func parseInstruction(text string) (Instruction, error) {
	t := tokens{rest: text}
	in := Instruction{Op: Op(t.keyword(opNames))}
	t.form = forms[in.Op]
	marker := func() uint8 { return uint8(t.number("a marker from 0 to 5", 0, Markers-1)) }
	state := func() uint16 { return uint16(t.number("a state from 0 to 9999", 0, MaxStates-1)) }
	switch in.Op {
	case Sense:
		in.Place = Place(t.keyword(placeNames))
	case Mark, Unmark:
		in.Marker = marker()
	case Turn:
		in.Place = LeftAhead + Place(t.keyword(turnNames))
	case Flip:
		// Draws are below 2^14, so all larger odds are alike.
		in.Odds = uint32(min(t.number("odds of 1 or more", 1, math.MaxUint64), math.MaxInt32))
	}
	in.Yes = state()
	if in.No = in.Yes; in.Op.Branches() {
		in.No = state()
	}
	if in.Op == Sense {
		if in.Condition = Condition(t.keyword(conditionNames)); in.Condition == Marker {
			t.form = "Sense PLACE YES NO Marker MARKER"
			in.Marker = marker()
		}
	}
	if extra := t.next(); extra != "" && t.err == nil {
		return in, fmt.Errorf("%.40q is one too many: write %s, and put ; before a comment", extra, t.form)
	}
	return in, t.err
}
