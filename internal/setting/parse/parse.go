// Package parse reads the values that people type, so that a flag and the studio's
// control of the same name take the same text. Its errors say what to write instead.
package parse

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/seed"
)

var memoryUnits = map[string]int64{"": 1, "k": 1 << 10, "m": 1 << 20, "g": 1 << 30, "t": 1 << 40}

// Count returns a reader of whole numbers in a range: 20000, 20_000, 20k or 2e4.
func Count(least, most int64) func(string) (int64, error) {
	return func(text string) (int64, error) {
		n, ok := words.ParseCount(text)
		switch {
		case !ok || !n.IsInt():
			return 0, errors.New("write a whole number, such as 20000, 20_000, 20k or 2e4")
		case !n.Num().IsInt64() || n.Num().Int64() < least || n.Num().Int64() > most:
			return 0, fmt.Errorf("use a number from %s to %s", words.Number(least), words.Number(most))
		}
		return n.Num().Int64(), nil
	}
}

// coordinate reads one coordinate of a cell.
var coordinate = Count(-grid.Reach, grid.Reach)

// Reach tells the range of [Coordinate], for messages.
const Reach = "coordinates stay within ±2e18"

// Memory reads an amount such as 512M or 8GiB, as bytes.
func Memory(text string) (int64, error) {
	text = strings.TrimSuffix(strings.ToLower(text), "b")
	if n, ok := words.ParseNumber(strings.TrimSuffix(text, "i"), memoryUnits); ok {
		if bytes, _ := n.Float64(); bytes >= 1<<20 && bytes <= 1<<50 {
			return int64(bytes), nil
		}
	}
	return 0, errors.New("write an amount from 1M to 1024T, such as 512M or 8G")
}

// Size reads N, WxH or WxHxD as that many lengths.
func Size(text string) ([]int64, error) {
	var sides []int64
	for part := range strings.SplitSeq(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x") {
		side, err := Count(1, grid.Reach)(part)
		if n, ok := words.ParseCount(part); err != nil && ok && n.IsInt() && n.Sign() > 0 {
			return nil, errors.New("no side can be over 2e18: use a smaller size")
		}
		sides = append(sides, side)
		if err != nil || len(sides) > 3 {
			return nil, errors.New("write whole numbers from 1 up, as in 128, 160x120 or 64x64x64")
		}
	}
	return sides, nil
}

// Share reads a number from 0 to 1, or a percentage.
func Share(text string) (float64, error) {
	number, percent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(number, 64)
	if percent {
		share /= 100
	}
	if err != nil || !(share >= 0 && share <= 1) {
		return 0, errors.New("write a number from 0 to 1, such as 0.3 or 30%")
	}
	return share, nil
}

// Seed takes a number as it is, and hashes any other text.
func Seed(text string) (uint64, error) {
	if text == "" {
		return 0, errors.New("write a number or some text")
	}
	return seed.Of(text), nil
}

// GameSeed takes a number as the ant game's own seed, and hashes any other text.
func GameSeed(text string) (uint32, error) {
	seed, err := Seed(text)
	n, ok := words.ParseCount(text)
	if ok && n.IsInt() && (n.Sign() < 0 || !n.Num().IsUint64() || seed > math.MaxUint32) {
		return 0, errors.New("the game's seed is a number from 0 to 4,294,967,295, or any text")
	}
	return uint32(seed), err
}

// Path reads the name of a file.
func Path(text string) (string, error) {
	if text == "" {
		return "", errors.New("name a file")
	}
	return text, nil
}

// OneOf returns a reader of the words, in either case.
func OneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		for _, choice := range choices {
			if strings.EqualFold(text, choice) {
				return choice, nil
			}
		}
		return "", errors.New("use " + words.List(choices, "or"))
	}
}

// Place reads x,y (in the cube x,y,z) from the start of a list with commas,
// and returns the rest.
func Place(l grid.Lattice, text string) (p grid.Point, rest string, ok bool) {
	axes := []*int64{&p.X, &p.Y}
	if l == grid.Cube {
		axes = append(axes, &p.Z)
	}
	for _, axis := range axes {
		var field string
		var err error
		field, text, _ = strings.Cut(text, ",")
		if *axis, err = coordinate(field); err != nil {
			return p, "", false
		}
	}
	return p, strings.TrimSpace(text), true
}

// PlaceForm returns what [Place] reads, for messages.
func PlaceForm(l grid.Lattice) string {
	if l == grid.Cube {
		return "x,y,z"
	}
	return "x,y"
}

// Into stores a value if it is read without fault.
func Into[T any](to *T, read func(string) (T, error), text string) error {
	v, err := read(text)
	if err == nil {
		*to = v
	}
	return err
}

// Using returns a function that reads a value, and uses it if it has no fault.
func Using[T any](read func(string) (T, error), use func(T)) func(string) error {
	return func(text string) error {
		value, err := read(text)
		if err == nil {
			use(value)
		}
		return err
	}
}

// Int is [Count] for an int.
func Int(least, most int) func(string) (int, error) {
	return func(text string) (int, error) {
		n, err := Count(int64(least), int64(most))(text)
		return int(n), err
	}
}

// OnOff reads on or off.
func OnOff(text string) (bool, error) {
	word, err := OneOf("on", "off")(text)
	return word == "on", err
}

// Chunk reads X,Y: a chunk of an endless cave.
func Chunk(text string) (chunk [2]int64, err error) {
	x, y, _ := strings.Cut(text, ",")
	for i, part := range [...]string{x, y} {
		if chunk[i], err = Count(-cave.MaxChunk, cave.MaxChunk)(strings.TrimSpace(part)); err != nil {
			return chunk, errors.New("write X,Y, each a whole number from -1e15 to 1e15")
		}
	}
	return chunk, nil
}
