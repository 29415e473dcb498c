package maze

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// A watched maze grows a step at a time.
func TestLeapEqualsSteps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		hole := rapid.IntRange(3, 50).Draw(t, "hole")
		b, err := Grid(rapid.IntRange(1, 70).Draw(t, "width"), rapid.IntRange(1, 12).Draw(t, "height"), func(x, y int) bool { return (x+3*y+1)%hole != 0 })
		if err != nil {
			t.Fatal(err)
		}
		o := Options{Algorithm: rapid.SampledFrom([]Algorithm{LifeMaze, Mazectric}).Draw(t, "rule"), Seed: rapid.Uint64().Draw(t, "seed")}
		quick, err := Generate(t.Context(), b, o)
		if err != nil {
			t.Fatal(err)
		}
		o.Watch = func(*Maze, int) error { return nil }
		if plain, err := Generate(t.Context(), b, o); err != nil || !slices.Equal(quick.rock, plain.rock) || !slices.Equal(quick.open, plain.open) {
			t.Fatalf("the mazes differ: %v", err)
		}
	})
}
