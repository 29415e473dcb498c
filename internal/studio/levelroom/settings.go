package levelroom

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formic-lab/formic/internal/setting/parse"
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
	return func(text string) error { return parse.Into(v, read, text) }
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

func whole(name string, v *int, usual, least, most int) setting {
	return bind(name, v, usual, parse.Int(least, most), strconv.Itoa)
}

func share(name string, v *float64, usual float64) setting {
	return bind(name, v, usual, parse.Share, showShare)
}

func choice(name string, v *string, usual string, choices ...string) setting {
	return bind(name, v, usual, parse.OneOf(choices...), asItIs)
}

func toggle(name string, v *bool, usual bool) setting {
	return bind(name, v, usual, parse.OnOff, stage.OnOff)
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
