package analysis

import (
	"context"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// randomSeveral returns a few ants close together, with one rule or two.
func randomSeveral(t *testing.T, seed uint64) *ant.World {
	r := rand.New(rand.NewPCG(seed, 17))
	lone := anttest.RandomLone(t, r)
	rules := []*ant.Rule{lone.Ant(0).Rule}
	if other := anttest.RandomLone(t, r); other.Lattice() == lone.Lattice() {
		rules = append(rules, other.Ant(0).Rule)
	}
	s := ant.Setup{Collide: ant.Collision(r.IntN(4)), Seed: seed, Steps: r.Int64N(9) - 4}
	for _, place := range r.Perm(16)[:2+r.IntN(3)] {
		s.Ants = append(s.Ants, ant.Ant{
			Rule: rules[r.IntN(len(rules))], At: grid.Point{X: int64(place % 4), Y: int64(place / 4)},
			Heading: ant.Heading(r.IntN(ant.Headings(lone.Lattice()))),
		})
	}
	w, err := ant.New(s)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// A glimpse is what the definition of a period speaks of. A dead ant has the zero one.
type glimpse struct {
	alive   bool
	colour  uint8
	heading ant.Heading
	move    grid.Point
}

// glimpses stores every step of every ant.
func glimpses(t *testing.T, w *ant.World, rounds int64) [][]glimpse {
	all, ants, began := make([][]glimpse, w.AntCount()), w.Ants(), w.Steps()
	for i := range all {
		all[i] = make([]glimpse, rounds)
	}
	if _, err := w.Observe(t.Context(), rounds, func(s *ant.Step) bool {
		all[s.Ant][s.Round-began-1] = glimpse{true, s.Read, ants[s.Ant].Heading, s.At.Sub(s.Cell)}
		ants[s.Ant].Heading = s.Heading
		return true
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

// plainFate returns the least period of the later half of the rounds, and when it begins.
func plainFate(l grid.Lattice, began int64, ants ...[]glimpse) Result {
	n := len(ants[0])
	repeatsFrom := func(period int) (from int) {
		for _, seen := range ants {
			at := n - period
			for at > 0 && seen[at-1] == seen[at-1+period] {
				at--
			}
			from = max(from, at)
		}
		return from
	}
	period := 1
	for period < n/4 && repeatsFrom(period) > n/2 {
		period++
	}
	r := Result{Verdict: Cycle, Period: int64(period), Onset: began + int64(repeatsFrom(period))}
	for _, seen := range ants {
		var drift grid.Point
		for _, g := range seen[n-period:] {
			drift = drift.Add(g.move)
		}
		switch {
		case !seen[n-1].alive:
		case r.Drift != nil && !slices.Equal(r.Drift, coordinates(l, drift)):
			return Result{Verdict: Apart, Period: r.Period, Onset: r.Onset}
		case drift != grid.Point{}:
			r.Verdict = Highway
			fallthrough
		default:
			r.Drift = coordinates(l, drift)
		}
	}
	return r
}

func TestSeveralAntsEqualPlain(t *testing.T) {
	const budget = 1024
	verdicts := map[Verdict]int{}
	for seed := range needs.Cases[uint64](60, 1500) {
		w := randomSeveral(t, seed)
		start := w.Clone()
		got, err := Analyze(t.Context(), w, Options{Steps: budget})
		if err != nil {
			t.Fatal(err)
		}
		if got.Verdict == Unresolved || got.Period > budget {
			continue
		}
		l, began := start.Lattice(), start.Steps()
		seen := glimpses(t, start, 8*budget)
		want := plainFate(l, began, seen...)
		for i, a := range start.Ants() {
			own := Result{Verdict: Dead, Onset: a.Since}
			if a.Away == ant.Present {
				own = plainFate(l, began, seen[i])
			}
			want.Onset, want.Ants = max(want.Onset, own.Onset), append(want.Ants, own)
			verdicts[own.Verdict]++
		}
		if !reflect.DeepEqual(got.Result, want) {
			t.Fatalf("seed %d:\n got %+v\nwant %+v", seed, got.Result, want)
		}
		verdicts[got.Verdict]++
	}
	if min(verdicts[Highway], verdicts[Cycle], verdicts[Apart], verdicts[Dead]) < needs.Cases(2, 50) {
		t.Errorf("some verdict was hardly tried: %v", verdicts)
	}
}

func TestAntsAreResolvedUnlessTheyWillMeet(t *testing.T) {
	const (
		slow    = "{{{0,4,1}},{{0,4,2}},{{0,1,0}}}" // a cell in three rounds
		painter = "{{{1,1,0},{1,1,0}}}"
		shy     = "{{{0,1,0},{1,2,0}}}" // turns on paint
	)
	type placed struct {
		rule    string
		x, y    int64
		heading ant.Heading
	}
	for _, c := range []struct {
		ants []placed
		want Verdict
	}{
		{[]placed{{"N", 0, 0, ant.East}, {"N", 1e15, 0, ant.West}}, Unresolved},
		{[]placed{{"U", 0, 0, ant.West}, {"U", 1, 0, ant.East}}, Cycle}, // they only ever bounce
		{[]placed{{"N", 0, 0, ant.West}, {"N", 1e15, 0, ant.East}}, Apart},
		{[]placed{{"N", 0, 0, ant.East}, {"N", 1e15, 1, ant.West}}, Apart},
		{[]placed{{"N", 0, 0, ant.East}, {slow, 1e4, 0, ant.East}}, Unresolved},
		{[]placed{{slow, 0, 0, ant.East}, {"N", 9, 0, ant.East}}, Apart},
		{[]placed{{"N", 0, 0, ant.East}, {"R", 1e4, 0, ant.East}}, Unresolved},
		{[]placed{{shy, 0, 0, ant.East}, {painter, 1e4, 0, ant.East}}, Unresolved},
		{[]placed{{shy, 0, 0, ant.East}, {painter, 1e4, 5000, ant.North}}, Unresolved},
		{[]placed{{painter, 0, 0, ant.East}, {shy, 1e4, 0, ant.East}}, Highway},
	} {
		s := ant.Setup{Collide: ant.Bounce}
		for _, p := range c.ants {
			rule := anttest.Lone(t, grid.Square, p.rule).Ant(0).Rule
			s.Ants = append(s.Ants, ant.Ant{Rule: rule, At: grid.Point{X: p.x, Y: p.y}, Heading: p.heading})
		}
		w, err := ant.New(s)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := Analyze(t.Context(), w, Options{Steps: 1000}); err != nil || got.Verdict != c.want {
			t.Errorf("%v: %s, %v; want %s", c.ants, got.Verdict, err, c.want)
		}
	}
}

func ExampleAnalyze_several() {
	rule, _ := ant.ParseRule(grid.Square, "RL")
	w, _ := ant.New(ant.Setup{Ants: []ant.Ant{{Rule: rule}, {Rule: rule, At: grid.Point{X: 200}, Heading: ant.South}}})
	r, _ := Analyze(context.Background(), w, Options{Steps: 1e5})
	fmt.Println(r.Verdict, r.Onset, r.Ants[0].Drift, r.Ants[1].Drift)
	// Output: apart 9977 [-2 2] [2 -2]
}
