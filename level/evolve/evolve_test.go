package evolve

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/testkit/needs"
	"github.com/formic-lab/formic/level"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func noise(b breeder, width, height int) *level.Map {
	m, fill := level.New(width, height), b.below(80)
	for i := range width * height {
		m.Set(i%width, i/width, b.below(100) < fill)
	}
	m.Seal()
	return m
}

func wallsNear(m *level.Map, x, y, radius int) int {
	return (2*radius+1)*(2*radius+1) - m.Crop(image.Rect(x-radius, y-radius, x+radius+1, y+radius+1)).Floor()
}

// plainShape finds the arcs as the regions of the ring alone.
func plainShape(m *level.Map, x, y int) int {
	ring := m.Crop(image.Rect(x-1, y-1, x+2, y+2))
	if ring.Set(1, 1, true); ring.Floor() == 8 {
		return open
	}
	regions, arcs := ring.Regions(), map[int]bool{-1: true}
	for _, p := range []image.Point{{1, 0}, {0, 1}, {2, 1}, {1, 2}} {
		arcs[regions.At(p.X, p.Y)] = true
	}
	return [...]int{shut, edge, passage}[min(len(arcs)-1, 2)]
}

func plainPass(m *level.Map, s Stage) {
	counted := m.Clone()
	for _, quarter := range []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}} {
		seen := m.Clone()
		for y := 2 - quarter.Y; y < m.Height-1; y += 2 {
			for x := 2 - quarter.X; x < m.Width-1; x += 2 {
				table, walls := s.Birth, wallsNear(counted, x, y, s.Radius)
				if seen.Wall(x, y) {
					table, walls = s.Survive, walls-1
				}
				m.Set(x, y, *table.sets()[plainShape(seen, x, y)]>>walls&1 != 0)
			}
		}
	}
}

func TestApplyEqualsItsDefinition(t *testing.T) {
	b := breeder{rand.NewPCG(1, 1)}
	for range 60 {
		r, want := b.child(b.fresh(), b.fresh()), noise(b, 1+b.below(130), 1+b.below(9))
		got := want.Clone()
		must(t, r.Apply(t.Context(), got))
		for _, s := range r.Stages {
			for range s.Passes {
				plainPass(want, s)
			}
		}
		if got.String() != want.String() {
			t.Fatalf("%+v gave\n%swant\n%s", r, got, want)
		}
	}
}

func TestLookEqualsItsDefinition(t *testing.T) {
	b := breeder{rand.NewPCG(2, 2)}
	for range 40 {
		m, want := noise(b, 3+b.below(140), 3+b.below(20)), look{}
		one := func(is bool) int { return map[bool]int{true: 1}[is] }
		for i := range m.Width * m.Height {
			x, y := i%m.Width, i/m.Width
			a, b, c, d := m.Wall(x, y), m.Wall(x+1, y), m.Wall(x, y+1), m.Wall(x+1, y+1)
			want.roomy += one(wallsNear(m, x, y, 1) == 0)
			want.solid += one(wallsNear(m, x, y, 1) == 9)
			want.hall += one(wallsNear(m, x, y, 3) == 0)
			want.specks += one(a && !b && !c && !m.Wall(x-1, y) && !m.Wall(x, y-1)) + one(a == d && b == c && a != b)
			want.euler += one(!a) - one(!a && !b) - one(!a && !c) + one(!a && !b && !c && !d)
		}
		if got := lookOf(m); got != want {
			t.Fatalf("got %+v, want %+v, for\n%s", got, want, m)
		}
	}
}

func readFile(t testing.TB, path string) (Rule, string) {
	data, err := os.ReadFile(path)
	must(t, err)
	r, err := ReadRule(bytes.NewReader(data))
	must(t, err)
	return r, string(data)
}

func TestStoredRuleKeepsItsMaps(t *testing.T) {
	r, text := readFile(t, "testdata/v1.json")
	m, err := r.Grow(t.Context(), 80, 50, 7)
	must(t, err)
	if sum := fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(m.String()))); sum != "91c574c5" {
		t.Errorf("the map's sum is %s", sum)
	}
	saved, err := ReadRule(strings.NewReader("\ufeff\n" + strings.NewReplacer("\n", "\r\n", "fill", "Fill").Replace(text)))
	if must(t, err); !reflect.DeepEqual(saved, r) {
		t.Errorf("as Windows saves it, it reads as %+v", saved)
	}
}

func TestBadFilesSayWhatToDo(t *testing.T) {
	var b strings.Builder
	must(t, WriteRule(&b, FourFive()))
	for _, c := range [][3]string{
		{"formic cave rule", "x", "not a rule"},
		{`"version": 1`, `"version": 2, "new": 1`, "version 2"},
		{"45,", "45", "line 5"},
		{"45", "0.45", "line 4"},
		{"45", "145", "0 to 100"},
		{"45", "null", "give the fill"},
		{"passes", "pases", `no field "pases"`},
		{`"radius": 1`, `"radius": 4`, "stage 1: use a radius"},
		{"5-8", "5-9", "counts up to 8"},
		{"5-8", "8-5", `counts "8-5"`},
	} {
		if _, err := ReadRule(strings.NewReader(strings.Replace(b.String(), c[0], c[1], 1))); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s: got %v, want %s", c[1], err, c[2])
		}
	}
}

func FuzzReadRule(f *testing.F) {
	_, text := readFile(f, "testdata/v1.json")
	f.Add(text)
	f.Fuzz(func(t *testing.T, text string) {
		r, err := ReadRule(strings.NewReader(text))
		if err != nil {
			return
		}
		var b bytes.Buffer
		must(t, WriteRule(&b, r))
		if again, err := ReadRule(&b); err != nil || !reflect.DeepEqual(again, r) {
			t.Fatalf("%+v came back as %+v, %v", r, again, err)
		}
	})
}

func TestBredRuleBeatsFourFiveOnUnseenSeeds(t *testing.T) {
	needs.Slow(t)
	s := Search{Targets: Usual(64, 64), Seed: 1, Budget: 5000, Rules: 3, Unseen: 120}
	rules, _, err := s.Breed(t.Context(), batch.Pool{}, func(int) {})
	must(t, err)
	found, fourFive, err := s.Test(t.Context(), batch.Pool{}, rules)
	must(t, err)
	if len(found) != 3 || fourFive.Maps != 120 || fourFive.Connected > 40 {
		t.Fatalf("%d rules, and the 4-5 rule has %+v", len(found), fourFive)
	}
	playable := 0
	for seed := range uint64(120) {
		m, err := rules[0].Grow(t.Context(), 64, 64, seed+1)
		must(t, err)
		if v := level.Measure(m); v.Regions == 1 && v.FloorShare >= 0.4 && v.FloorShare <= 0.6 {
			playable++
		}
	}
	if playable <= 108 || playable != found[0].Survey.Playable {
		t.Errorf("%d of 120 maps are playable, and the survey is %+v", playable, found[0].Survey)
	}
}

func TestTargetsSteerTheSearch(t *testing.T) {
	for _, want := range []Targets{
		{32, 32, Range{6500, 7500}, Range{0, 1000}, Range{0, 3}},
		{32, 32, Range{4000, 6000}, Range{70, 1000}, Range{20, 1000}},
	} {
		s := Search{Targets: want, Seed: 1, Budget: 4000, Rules: 1, Unseen: 50}
		rules, _, err := s.Breed(t.Context(), batch.Pool{}, func(int) {})
		must(t, err)
		found, _, err := s.Test(t.Context(), batch.Pool{}, rules)
		must(t, err)
		if v := found[0].Survey; !want.Floor.holds(v.mean(v.Floor)) || !want.Path.holds(v.mean(v.Path)) || !want.DeadEnds.holds(v.mean(v.DeadEnds)) {
			t.Errorf("%+v led to %+v", want, v)
		}
	}
}

func TestCoresDoNotMatterAndInterruptionKeepsRules(t *testing.T) {
	s := Search{Targets: Usual(20, 17), Seed: 5, Budget: 800, Rules: 4, Unseen: 1}
	one, _, err := s.Breed(t.Context(), batch.Pool{Workers: 1}, func(int) {})
	must(t, err)
	five, _, err := s.Breed(t.Context(), batch.Pool{Workers: 5}, func(int) {})
	if must(t, err); !reflect.DeepEqual(one, five) {
		t.Error("the rules depend on the workers")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s.Budget = 1e9
	if kept, _, err := s.Breed(ctx, batch.Pool{}, func(int) { cancel() }); len(kept) == 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d rules and %v", len(kept), err)
	}
}
