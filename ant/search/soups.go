package search

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// MaxSoups is the most soups in a family.
const MaxSoups = 100_000_000

// longestSeed keeps seeds within the 15 digits that a spreadsheet leaves unrounded.
const longestSeed = 1e14

// A Soup is a random start: [ant.World.Soup] over a [grid.Centred] box.
type Soup struct {
	Density float64 `json:"soup,omitzero"`
	Size    string  `json:"size,omitzero"` // WxH, or in the cube WxHxD
	Seed    uint64  `json:"seed,omitzero"`
}

// Soups returns one rule on n soups. Their seeds count up from the last 14 digits
// of seed, or from 1 if those are zero.
func Soups(rule *ant.Rule, n int, density float64, size grid.Point, seed uint64) (*Family, error) {
	l := rule.Lattice()
	switch {
	case n < 1 || n > MaxSoups:
		return nil, fmt.Errorf("a search takes from 1 to %s soups", words.Number(MaxSoups))
	case !(density > 0 && density <= 1):
		return nil, fmt.Errorf("soups of density %g cannot be searched: use more than 0, and at most 1", density)
	case rule.Colours() < 2:
		return nil, errors.New("a soup needs a rule of two colours or more")
	case min(size.X, size.Y, size.Z) < 1 || l != grid.Cube && size.Z != 1:
		return nil, fmt.Errorf("no soup on the %s lattice is %dx%dx%d cells", l, size.X, size.Y, size.Z)
	}
	first := Soup{density, strings.ReplaceAll(ant.Place(l, size), ",", "x"), max(seed%longestSeed, 1)}
	spec := Spec{Kind: "soups", Lattice: l.String(), Count: n, Rule: rule.String(), Soup: first}
	return &Family{spec, l, func(i int) Case {
		return Case{Rule: rule.String(), Soup: Soup{first.Density, first.Size, first.Seed + uint64(i)}}
	}}, nil
}

func (s Soup) box() (grid.Box, error) {
	size, rest, more := [3]int64{2: 1}, s.Size, true
	for axis := 0; axis < 2 || more; axis++ {
		var side string
		side, rest, more = strings.Cut(rest, "x")
		n, err := strconv.ParseInt(side, 10, 64)
		if err != nil || axis == len(size) {
			return grid.Box{}, fmt.Errorf("a soup's size is WxH or WxHxD, not %.60q", s.Size)
		}
		size[axis] = n
	}
	return grid.Centred(grid.Point{X: size[0], Y: size[1], Z: size[2]}), nil
}

// check says whether a soup, if there is one, suits the lattice and fits the memory.
func (s Soup) check(l grid.Lattice, memory int64) error {
	if s == (Soup{}) {
		return nil
	}
	box, err := s.box()
	if err != nil {
		return err
	} else if box.Empty() || l != grid.Cube && box.Size().Z != 1 {
		return fmt.Errorf("no soup on the %s lattice is %.60q cells", l, s.Size)
	} else if needed := (grid.Shape{Solid: l == grid.Cube, Box: box}).Bytes(); needed > float64(memory) {
		return &ant.MemoryError{Needed: needed, Allowed: float64(memory)}
	}
	return nil
}

// A sparse soup takes about this much for the chunks being painted, and for each cell.
const (
	paintingBytes = 20 << 20
	loneCellBytes = 250
)

// bytes returns about the most that the cells of a checked soup take.
func (s Soup) bytes(l grid.Lattice) int64 {
	if s == (Soup{}) {
		return 0
	}
	box, _ := s.box()
	dense := grid.Shape{Solid: l == grid.Cube, Box: box}.Bytes()
	return int64(min(dense, paintingBytes+loneCellBytes*s.Density*box.Volume()))
}

func (s Soup) paint(ctx context.Context, w *ant.World) error {
	box, err := s.box()
	if err != nil {
		return err
	}
	return w.Soup(ctx, box, s.Density, s.Seed)
}
