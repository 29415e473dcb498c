package setting

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/formic-lab/formic/internal/setting/parse"
)

// A Kind says how a value is completed, and which control suits it.
type Kind int

// The kinds of value.
const (
	Text Kind = iota
	Number
	Fraction // from 0 to 1
	Switch
	Choice // one of the Choices
	File
	Folder
)

// A Form is what people are told of a type.
type Form struct {
	Kind     Kind
	Arg      string // what help calls the value, such as N or FILE
	Min, Max float64
	// Choices are words to offer. Unless the kind is Choice, other text may do too.
	Choices []string
	// Extensions are those that a file to be written may have.
	Extensions []string
}

// A Type reads and writes values. The errors of Parse say what to write instead.
type Type[T any] struct {
	Form
	Parse func(string) (T, error)
	Show  func(T) string
}

// New returns a type whose values are shown as package fmt prints them.
func New[T any](arg string, read func(string) (T, error)) Type[T] {
	return Type[T]{Form{Arg: arg}, read, func(value T) string { return fmt.Sprint(value) }}
}

// As returns the type with another word for its value in help.
func (t Type[T]) As(arg string) Type[T] {
	t.Arg = arg
	return t
}

// Offering returns the type with words for the shell to offer.
func (t Type[T]) Offering(choices ...string) Type[T] {
	t.Choices = choices
	return t
}

// Shown returns the type with another way to write its values.
func (t Type[T]) Shown(show func(T) string) Type[T] {
	t.Show = show
	return t
}

func (t Type[T]) of(kind Kind, least, most float64) Type[T] {
	t.Kind, t.Min, t.Max = kind, least, most
	return t
}

// Whole is whole numbers in a range: 20000, 20_000, 20k or 2e4.
func Whole[N int | int64](least, most N) Type[N] {
	return New("N", func(text string) (N, error) {
		n, err := parse.Count(int64(least), int64(most))(text)
		return N(n), err
	}).of(Number, float64(least), float64(most))
}

// Share is a number from 0 to 1, or a percentage.
func Share() Type[float64] {
	show := func(share float64) string { return strconv.FormatFloat(share, 'f', -1, 64) }
	return New("SHARE", parse.Share).of(Fraction, 0, 1).Shown(show)
}

// OnOff is a switch.
func OnOff() Type[bool] {
	read := func(text string) (bool, error) {
		if on, err := strconv.ParseBool(text); err == nil {
			return on, nil
		}
		return parse.OnOff(text)
	}
	return New("", read).of(Switch, 0, 1).Shown(func(on bool) string {
		if on {
			return "on"
		}
		return "off"
	})
}

// OneOf is one of the words, in either case.
func OneOf[T ~string](words ...T) Type[T] {
	var names []string
	for _, word := range words {
		names = append(names, string(word))
	}
	return New("NAME", func(text string) (T, error) {
		name, err := parse.OneOf(names...)(text)
		return T(name), err
	}).of(Choice, 0, 0).Offering(names...)
}

// Enum is constants that count from 0, by their names in that order.
func Enum[T ~int | ~uint8](names ...string) Type[T] {
	return New("NAME", func(text string) (T, error) {
		name, err := parse.OneOf(names...)(text)
		return T(max(slices.Index(names, name), 0)), err
	}).of(Choice, 0, 0).Offering(names...).Shown(func(value T) string { return names[value] })
}

// Words is any text.
func Words(arg string) Type[string] {
	return New(arg, func(text string) (string, error) { return text, nil })
}

// Path is the name of a file.
func Path() Type[string] { return New("FILE", parse.Path).of(File, 0, 0) }

// FolderPath is the name of a folder.
func FolderPath() Type[string] {
	return New("DIR", func(text string) (string, error) {
		if text == "" {
			return "", errors.New("it needs the name of a folder")
		}
		return text, nil
	}).of(Folder, 0, 0)
}

// Memory is an amount such as 512M or 8GiB, in bytes.
func Memory() Type[int64] { return New("BYTES", parse.Memory) }

// Size is N, WxH or WxHxD, as that many lengths.
func Size() Type[[]int64] {
	return New("SIZE", parse.Size).Shown(func(sides []int64) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprint(sides), "[]"), " ", "x")
	})
}

// Seed is a number or any text, kept as it was typed. Package seed gives its number.
func Seed() Type[string] {
	return New("SEED", func(text string) (string, error) {
		if text == "" {
			return "", errors.New("write a number or some text")
		}
		return text, nil
	})
}

// IsOneLine reports whether text is fit to go in a link and in a shown command.
func IsOneLine(text string, most int) bool {
	return len(text) <= most && utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// Flat is N or WxH. A side beyond any limit becomes 2³⁰, for its engine to refuse in its own words.
func Flat() Type[image.Point] {
	return New("SIZE", func(text string) (image.Point, error) {
		sides, err := parse.Size(text)
		if err != nil {
			return image.Point{}, err
		}
		if len(sides) > 2 {
			return image.Point{}, errors.New("this is flat, so write N or WxH")
		}
		return image.Pt(int(min(sides[0], 1<<30)), int(min(sides[len(sides)-1], 1<<30))), nil
	}).Shown(func(size image.Point) string { return fmt.Sprintf("%dx%d", size.X, size.Y) })
}
