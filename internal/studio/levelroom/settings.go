package levelroom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
)

// A setting is something that a control or a link can change.
type setting struct {
	name   string
	linked string // its value in a link, or "" to be left out
	set    func(string) error
}

// bind returns the setting of a variable, which is in the link unless it has its usual value.
func bind[T comparable](name string, v *T, usual T, read func(string) (T, error), show func(T) string) setting {
	s := setting{name: name, set: assign(v, read)}
	if *v != usual {
		s.linked = show(*v)
	}
	return s
}

func assign[T any](v *T, read func(string) (T, error)) func(string) error {
	return func(text string) error {
		value, err := read(text)
		if err == nil {
			*v = value
		}
		return err
	}
}

// then returns settings that do something more once they have been set.
func then(more func(), settings ...setting) []setting {
	for i, s := range settings {
		settings[i].set = func(text string) error {
			err := s.set(text)
			if err == nil {
				more()
			}
			return err
		}
	}
	return settings
}

func readWhole(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := parse.Count(int64(least), int64(most))(text)
		return int(n), err
	}
}

func whole(name string, v *int, usual, least, most int) setting {
	return bind(name, v, usual, readWhole(least, most), strconv.Itoa)
}

func share(name string, v *float64, usual float64) setting {
	return bind(name, v, usual, parse.Share, showShare)
}

func choice(name string, v *string, usual string, choices ...string) setting {
	return bind(name, v, usual, parse.OneOf(choices...), asItIs)
}

func toggle(name string, v *bool, usual bool) setting {
	return bind(name, v, usual, func(text string) (bool, error) {
		word, err := parse.OneOf("on", "off")(text)
		return word == "on", err
	}, stage.OnOff)
}

// seedText keeps a seed as it was typed.
func seedText(v *string, usual string) setting {
	return bind("seed", v, usual, func(text string) (string, error) {
		if len(text) > 200 || !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl) {
			return "", errors.New("write a number, or a few words on one line")
		}
		_, err := parse.Seed(text)
		return text, err
	}, asItIs)
}

// seedOf returns the number of a seed that [seedText] has let in.
func seedOf(text string) uint64 {
	seed, _ := parse.Seed(text)
	return seed
}

func asItIs(text string) string               { return text }
func showShare(share float64) string          { return strconv.FormatFloat(share, 'g', -1, 64) }
func showNumber[N int64 | uint64](n N) string { return fmt.Sprint(n) }
func clamp[T cmp.Ordered](v, low, high T) T   { return min(max(v, low), high) }

// A size counts tiles or cells. Only the cube has a depth.
type size struct{ width, height, depth int }

func (s size) String() string {
	if s.depth > 0 {
		return fmt.Sprintf("%dx%dx%d", s.width, s.height, s.depth)
	}
	return fmt.Sprintf("%dx%d", s.width, s.height)
}

// A sizing is a size, and its limits.
type sizing struct {
	*size
	usual       size
	least, most int
}

// settings returns the size, which is in the link, and each side, which has a slider.
func (s sizing) settings() []setting {
	side := readWhole(s.least, s.most)
	read := func(text string) (size, error) {
		sides, err := parse.Size(text)
		if err != nil || slices.Min(sides) < int64(s.least) || slices.Max(sides) > int64(s.most) || len(sides) == 3 && s.depth == 0 {
			return size{}, fmt.Errorf("write a size such as %v, with sides from %d to %d", s.usual, s.least, s.most)
		}
		along := func(i int) int { return int(sides[min(i, len(sides)-1)]) }
		return size{along(0), along(1), min(s.depth, 1) * along(2)}, nil
	}
	settings := []setting{bind("size", s.size, s.usual, read, size.String), {name: "width", set: assign(&s.width, side)}, {name: "height", set: assign(&s.height, side)}}
	if s.depth > 0 {
		settings = append(settings, setting{name: "depth", set: assign(&s.depth, side)})
	}
	return settings
}

func (s sizing) controls(step float64) []stage.Control {
	controls := []stage.Control{stage.Whole("width", "Width", s.width, s.least, s.most), stage.Whole("height", "Height", s.height, s.least, s.most)}
	if s.depth > 0 {
		controls = append(controls, stage.Whole("depth", "Layers", s.depth, s.least, s.most))
	}
	for i := range controls {
		controls[i].Step = step
	}
	return controls
}

// A line is a command in the making.
type line struct{ stage.Command }

func newLine(words ...string) *line { return &line{stage.Command{Args: words}} }

// flag adds a flag, unless the command would take that value by itself.
func (l *line) flag(name, value, usual string) {
	if strings.HasPrefix(value, "-") {
		l.Args = append(l.Args, "--"+name+"="+value)
	} else if value != usual {
		l.Args = append(l.Args, "--"+name, value)
	}
}

func (l *line) input(flag string, in stage.Input) {
	l.Args, l.Inputs = append(l.Args, "--"+flag, in.Name), append(l.Inputs, in)
}
