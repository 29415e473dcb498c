package ants

import (
	"errors"
	"fmt"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
)

// The side of the field, and of a soup on the plane, when no size is given.
const (
	usualSide     = 128
	usualCubeSide = 64
)

// Choice is one of the names, as an engine's own function reads them.
func Choice[T any](read func(string) (T, error), names ...string) setting.Type[T] {
	t := setting.New("NAME", read).Offering(names...)
	t.Kind = setting.Choice
	return t
}

// Lattice is --lattice.
func Lattice(field *setting.Optional[grid.Lattice]) setting.Setting {
	lattices := Choice(grid.ParseLattice, "square", "hex", "cube")
	return setting.Maybe(field, "lattice", lattices, "square (the default), hex or cube")
}

// ImpliedLattice returns the lattice that a rule's name or a size implies, for when none is given.
func ImpliedLattice(rule string, sides []int64) grid.Lattice {
	if len(sides) == 3 {
		return grid.Cube
	}
	if named, ok := ant.LookUp(rule); ok {
		return named.Lattice
	}
	return grid.Square
}

// SizeOn returns the size that some lengths mean on a lattice, or with none the default.
func SizeOn(l grid.Lattice, sides []int64) (grid.Point, error) {
	switch {
	case l == grid.Cube && len(sides) == 0:
		return grid.Point{X: usualCubeSide, Y: usualCubeSide, Z: usualCubeSide}, nil
	case len(sides) == 0:
		return grid.Point{X: usualSide, Y: usualSide, Z: 1}, nil
	case l == grid.Cube && len(sides) == 1:
		return grid.Point{X: sides[0], Y: sides[0], Z: sides[0]}, nil
	case l == grid.Cube && len(sides) == 3:
		return grid.Point{X: sides[0], Y: sides[1], Z: sides[2]}, nil
	case l == grid.Cube:
		return grid.Point{}, errors.New("--size: the cube needs one length or three, as in 64 or 64x48x32")
	case len(sides) == 3:
		return grid.Point{}, fmt.Errorf("--size: the %s lattice is flat; give two lengths, or use --lattice cube", l)
	}
	return grid.Point{X: sides[0], Y: sides[len(sides)-1], Z: 1}, nil
}

// Coordinates returns those that a point has on a lattice, for JSON.
func Coordinates(l grid.Lattice, p grid.Point) []int64 {
	if l == grid.Cube {
		return []int64{p.X, p.Y, p.Z}
	}
	return []int64{p.X, p.Y}
}

// Corners returns the coordinates of the least cell of a box and then the greatest, or nil if it is empty.
func Corners(l grid.Lattice, box grid.Box) []int64 {
	if box.Empty() {
		return nil
	}
	last := box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1})
	return append(Coordinates(l, box.Min), Coordinates(l, last)...)
}
