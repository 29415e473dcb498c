package life

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
)

func mustParse(t testing.TB, text string) Rule {
	t.Helper()
	r, err := ParseRule(text)
	check(t, err)
	return r
}

// randomArranged spells a rule in Hensel's notation, as a MAP or as Wolfram's.
func randomArranged(random *rand.Rand, states int, b0 bool) string {
	switch kind := random.IntN(8); {
	case kind == 0 && states == 2 && !b0:
		return fmt.Sprint("W", 2*random.IntN(128))
	case kind < 3:
		table := make([]byte, []int{64, 16, 4}[random.IntN(3)])
		for i := range table {
			table[i] = byte(random.Uint32())
		}
		if table[0] &= 0x7f; b0 {
			table[0] |= 0x80
		}
		text := "MAP" + base64.RawStdEncoding.EncodeToString(table)
		if states > 2 {
			text += fmt.Sprint("/", states)
		}
		return text
	}
	var birth, survival letterSet
	for count := range birth {
		toss := func(rune) bool { return random.IntN(2) == 0 }
		birth[count], survival[count] = keepLetters(lettersOf(count), toss), keepLetters(lettersOf(count), toss)
	}
	if birth[0] = ""; b0 {
		birth[0] = lettersOf(0)
	}
	if states > 2 {
		return fmt.Sprintf("%v/%v/%d", survival, birth, states)
	}
	return fmt.Sprintf("B%v/S%v", birth, survival)
}

// stepByDefinition steps the cells of a box. On the plane, the ground is alive or not
// before the step and after it, and the cells are those that differ from it.
func stepByDefinition(s Setup, cells grid.Map, generation int64) grid.Map {
	d, box, next := s.Rule.Definition, grid.Centred(s.Size), grid.Map{}
	var before, after uint8
	if s.Topology == Plane {
		reach := grid.Point{X: int64(d.Range()), Y: int64(d.Range())}
		box = cells.Bounds()
		box.Min, box.Max = box.Min.Sub(reach), box.Max.Add(reach)
		if s.Rule.LiveGround(generation) {
			before = 1
		}
		if s.Rule.LiveGround(generation + 1) {
			after = 1
		}
	}
	size := box.Size()
	states := make([]uint8, size.X*size.Y)
	for p, state := range cells {
		states[(p.Y-box.Min.Y)*size.X+p.X-box.Min.X] = state
	}
	for i := range size.X * size.Y {
		state := after ^ d.Next(func(dx, dy int) uint8 {
			x, y := i%size.X+int64(dx), i/size.X+int64(dy)
			if s.Topology == Torus {
				x, y = (x%size.X+size.X)%size.X, (y%size.Y+size.Y)%size.Y
			}
			if x < 0 || y < 0 || x >= size.X || y >= size.Y {
				return before
			}
			return before ^ states[y*size.X+x]
		})
		if state != 0 {
			next[box.Min.Add(grid.Point{X: i % size.X, Y: i / size.X})] = state
		}
	}
	return next
}

// holdToDefinition runs a soup, with an edit and a copy on the way.
func holdToDefinition(t *testing.T, random *rand.Rand, s Setup, steps int64) {
	t.Helper()
	w := newWorld(t, s, nil)
	check(t, w.Soup(t.Context(), grid.Centred(s.Size), random.Float64(), random.Uint64()))
	want := cellsOf(w)
	for step := range steps {
		switch random.IntN(6) {
		case 0:
			p, state := randomCell(random, s), uint8(1+random.IntN(s.Rule.States-1))
			check(t, w.Set(p, state))
			want[p] = state
		case 1:
			old := w
			w = old.Clone()
			check(t, old.Step(t.Context(), 1))
		}
		check(t, w.Step(t.Context(), 1))
		if want = stepByDefinition(s, want, step); !maps.Equal(cellsOf(w), want) {
			t.Fatalf("%v on a %v of %v differs after step %d", s.Rule, s.Topology, s.Size, step)
		}
	}
}

func TestArrangedRulesEqualTheirDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for range 60 {
		s := randomSetup(random)
		b0 := random.IntN(3) == 0 && (s.Rule.States == 2 || s.Topology != Plane)
		s.Rule = mustParse(t, randomArranged(random, s.Rule.States, b0))
		holdToDefinition(t, random, s, 6)
	}
}

func TestLookupEqualsItsPortableTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 7))
	for i := range 40 {
		a := mustParse(t, randomArranged(random, 2, i%2 == 0)).Definition.(arranged)
		l, n, stride := newLookup(&a), 1+random.IntN(70), 1+random.IntN(5)
		cells := make([]uint64, n+2*stride+2)
		for j := range cells {
			cells[j] = [...]uint64{random.Uint64(), 1, 1 << 63, 0}[min(3, random.IntN(1+i))]
		}
		got, want := make([]uint64, n), make([]uint64, n)
		l.step(got, cells, cells[1:], cells[2:], stride)
		if l.stepPortable(want, cells, cells[1:], cells[2:], stride); !slices.Equal(got, want) {
			t.Fatalf("%v: got %x, want %x", a, got, want)
		}
	}
}
