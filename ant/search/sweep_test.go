package search

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

func parse(t testing.TB, l grid.Lattice, text string) *ant.Rule {
	t.Helper()
	rule, err := ant.ParseRule(l, text)
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func turnsOf(t testing.TB, l grid.Lattice, text string) (turns []ant.Turn) {
	rule := parse(t, l, text)
	for c := range rule.Colours() {
		turns = append(turns, rule.Move(0, uint8(c)).Turn)
	}
	return turns
}

func rulesOf(f *Family) (rules []string) {
	for i := range f.Count {
		rules = append(rules, f.Case(i).Rule)
	}
	return rules
}

// everyRule visits all the rules of one size, with nothing left out.
func everyRule(l grid.Lattice, states, colours int, turns []ant.Turn, letters bool, visit func(*ant.Rule)) {
	var fill func(moves []ant.Move)
	fill = func(moves []ant.Move) {
		if len(moves) == states*colours {
			visit(ruleOf(l, moves, colours))
			return
		}
		for i := range states * colours {
			if letters && i != (len(moves)+1)%colours {
				continue
			}
			for _, turn := range turns {
				fill(append(moves, ant.Move{Colour: uint8(i % colours), Turn: turn, State: uint8(i / colours)}))
			}
		}
	}
	fill(nil)
}

// A sweep and Canonical find repeats by opposite means: by merging, and by telling apart.
func TestSweepsMatchBruteForce(t *testing.T) {
	for _, c := range []struct {
		lattice         grid.Lattice
		states, colours int // no states for letters
		turns           string
	}{
		{grid.Square, 0, 12, "LR"}, {grid.Square, 0, 6, "LRNU"}, {grid.Square, 0, 6, "LN"},
		{grid.Hex, 0, 4, "L1R1L2R2NU"}, {grid.Hex, 0, 6, "L1R1L2"}, {grid.Cube, 0, 4, "LRUDN"}, {grid.Cube, 0, 6, "LRD"},
		{grid.Square, 2, 2, "LRNU"}, {grid.Square, 1, 4, "LRN"}, {grid.Square, 4, 1, "LRU"}, {grid.Cube, 1, 3, "LRUD"},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			if c.lattice == grid.Square && c.states == 2 {
				needs.Slow(t) // the largest family by far
			}
			turns := turnsOf(t, c.lattice, c.turns)
			want := map[string]bool{}
			everyRule(c.lattice, max(c.states, 1), c.colours, turns, c.states == 0, func(r *ant.Rule) {
				if r = Canonical(r); r.States() == max(c.states, 1) && r.Colours() == c.colours {
					want[r.String()] = true
				}
			})
			family, err := Letters(c.lattice, Range{c.colours, c.colours}, turns)
			if c.states > 0 {
				family, err = Tables(c.lattice, Range{c.states, c.states}, Range{c.colours, c.colours}, turns)
			}
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, rule := range rulesOf(family) {
				got = append(got, Canonical(parse(t, c.lattice, rule)).String())
			}
			if slices.Sort(got); !slices.Equal(got, slices.Sorted(maps.Keys(want))) {
				t.Errorf("the sweep has %d rules for %d kinds", len(got), len(want))
			}
		})
	}
}

// Two states and three colours are too many for brute force, but are the least
// in which states and colours can both fold.
func TestLargerSweepIsCanonical(t *testing.T) {
	family, err := Tables(grid.Square, Range{2, 2}, Range{3, 3}, []ant.Turn{ant.Left, ant.Right})
	if err != nil {
		t.Fatal(err)
	}
	for i := 0; i < family.Count; i += 41 {
		if rule := parse(t, grid.Square, family.Case(i).Rule); Canonical(rule).String() != rule.String() {
			t.Fatalf("%s stands for %s", Canonical(rule), rule)
		}
	}
}

func TestLettersAreThePrimitiveWords(t *testing.T) {
	var want []string
	for length := 2; length <= 12; length++ {
		for n := range 1 << (length - 1) {
			word := strings.NewReplacer("0", "R", "1", "L").Replace(fmt.Sprintf("%0*b", length, n))
			if strings.Index((word + word)[1:], word) == length-1 {
				want = append(want, word)
			}
		}
	}
	family, err := Letters(grid.Square, Range{2, 12}, []ant.Turn{ant.Left, ant.Right})
	if err != nil || !slices.Equal(rulesOf(family), want) {
		t.Errorf("got %v, %v; want %d rules", family, err, len(want))
	}
}

// path returns the distances of each place from the first and from the one a few
// steps before, which no mirror changes.
func path(rule *ant.Rule) (distances []int64) {
	plain := ant.Plain{Setup: ant.Lone(rule), Cells: grid.Map{}}
	places := make([]grid.Point, 3)
	for range 150 {
		plain.Round()
		at := plain.Ants[0].At
		for _, d := range []grid.Point{at, at.Sub(places[len(places)-3])} {
			square := d.X*d.X + d.Y*d.Y + d.Z*d.Z
			if rule.Lattice() == grid.Hex {
				square -= d.X * d.Y
			}
			distances = append(distances, square)
		}
		places = append(places, at)
	}
	return distances
}

func TestCanonicalKeepsThePathAndForgetsLabels(t *testing.T) {
	latticeTurns := [][]ant.Turn{
		grid.Square: {ant.Right, ant.Left, ant.None, ant.About, ant.FaceEast, ant.FaceWest, ant.FaceNorth},
		grid.Hex:    {ant.Right, ant.Left, ant.Right2, ant.Left2, ant.None, ant.About},
		grid.Cube:   {ant.Right, ant.Left, ant.Up, ant.Down, ant.About, ant.None},
	}
	rapid.Check(t, func(t *rapid.T) {
		upTo := func(n int) int { return rapid.IntRange(0, n-1).Draw(t, "n") }
		l, states, colours := grid.Lattice(upTo(3)), 1+upTo(3), 1+upTo(4)
		moves := make([]ant.Move, states*colours)
		for i := range moves {
			moves[i] = ant.Move{Colour: uint8(upTo(colours)), Turn: latticeTurns[l][upTo(len(latticeTurns[l]))], State: uint8(upTo(states))}
		}
		rule := ruleOf(l, moves, colours)
		if !slices.Equal(path(rule), path(Canonical(rule))) {
			t.Fatalf("%s walks unlike %s", Canonical(rule), rule)
		}
		// The disguise has two copies of each state and colour, shuffled, and is mirrored.
		twice := func(n int) (labels []int) {
			for i := 1; i < 2*n; i++ {
				labels = append(labels, i)
			}
			return append([]int{0}, rapid.Permutation(labels).Draw(t, "labels")...)
		}
		state, colour, image := twice(states), twice(colours), mirrors(l, true)[1]
		disguise := make([]ant.Move, 4*len(moves))
		for s := range state {
			for c := range colour {
				m := moves[s%states*colours+c%colours]
				disguise[state[s]*2*colours+colour[c]] = ant.Move{
					Colour: uint8(colour[int(m.Colour)+upTo(2)*colours]), Turn: image[m.Turn], State: uint8(state[int(m.State)+upTo(2)*states]),
				}
			}
		}
		if got := Canonical(ruleOf(l, disguise, 2*colours)); got.String() != Canonical(rule).String() {
			t.Fatalf("%s became %s, and in disguise %s", rule, Canonical(rule), got)
		}
	})
}

func TestBadSweepsAreRefused(t *testing.T) {
	both := []ant.Turn{ant.Left, ant.Right}
	for _, c := range []struct {
		states, colours Range
		turns           []ant.Turn
		want            string
	}{
		{Range{1, 256}, Range{1, 256}, both, "too large"},
		{Range{13, 13}, Range{2, 2}, both, "too large"},
		{Range{1, 1}, Range{26, 26}, both, "too large"},
		{Range{0, 1}, Range{2, 2}, both, "states run upwards"},
		{Range{1, 1}, Range{3, 2}, both, "colours run upwards"},
		{Range{1, 1}, Range{2, 2}, []ant.Turn{ant.Left, ant.Left}, "two turns or more"},
		{Range{1, 1}, Range{2, 2}, []ant.Turn{ant.Left, ant.FaceEast}, "relative turns only"},
		{Range{1, 1}, Range{2, 2}, []ant.Turn{ant.Left, ant.Up}, "square lattice lacks"},
	} {
		if _, err := Tables(grid.Square, c.states, c.colours, c.turns); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: %v", c, err)
		}
	}
}
