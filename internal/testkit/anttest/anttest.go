// Package anttest makes worlds for the tests of packages that build on ant.
package anttest

import (
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

// Lone returns one ant on a blank plane.
func Lone(t testing.TB, l grid.Lattice, rule string) *ant.World {
	t.Helper()
	return must(ant.New(ant.Lone(must(ant.ParseRule(l, rule))(t))))(t)
}

var turns = [...][]ant.Turn{
	grid.Square: {ant.Left, ant.Right, ant.None, ant.About},
	grid.Hex:    {ant.Left, ant.Right, ant.None, ant.About, ant.Left2, ant.Right2},
	grid.Cube:   {ant.Left, ant.Right, ant.None, ant.Up, ant.Down},
}

// RandomLone returns one ant on the plane, with a small rule of any kind and
// perhaps some painted cells.
func RandomLone(t testing.TB, r *rand.Rand) *ant.World {
	t.Helper()
	l := []grid.Lattice{grid.Square, grid.Square, grid.Square, grid.Hex, grid.Cube}[r.IntN(5)]
	choice := turns[l][:2+r.IntN(len(turns[l])-1)]
	colours := 2 + r.IntN(3)
	table := make([][]ant.Move, 1+r.IntN(2)*r.IntN(3))
	order := r.Perm(len(table) * colours)
	reversible := r.IntN(2) == 0
	for i, to := range order {
		if !reversible {
			to = r.IntN(len(order))
		}
		move := ant.Move{Colour: uint8(to % colours), Turn: choice[r.IntN(len(choice))], State: uint8(to / colours)}
		table[i/colours] = append(table[i/colours], move)
	}
	w := must(ant.New(ant.Lone(must(ant.NewRule(l, table))(t))))(t)
	if r.IntN(2) == 0 {
		side := 1 + r.Int64N(60)
		box := grid.Centred(grid.Point{X: side, Y: side, Z: 3}).Intersect(w.Cells().Shape().Extent())
		must(0, w.Soup(t.Context(), box, r.Float64()*r.Float64(), r.Uint64()))(t)
	}
	return w
}
