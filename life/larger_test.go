package life

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// randomLarger has its limits about the counts that a soup of that density gives.
func randomLarger(random *rand.Rand, reach int, density float64) larger {
	l := larger{reach: reach, states: []int{2, 2, 3, 256}[random.IntN(4)], middle: random.IntN(2)}
	l.shape = "MNC"[random.IntN(3)]
	size := l.count(func(int, int) uint8 { return 1 })
	for _, counts := range []*limits{&l.birth, &l.survival} {
		counts.least = max(1, int(density*float64(size))-random.IntN(1+reach))
		counts.most = min(size-1, counts.least+random.IntN(3*reach))
	}
	return l
}

func TestCounterEqualsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for i := range needs.Cases(40, 600) {
		l := randomLarger(random, 1+random.IntN(3+i/4), 0.4)
		kernel := l.NewKernel()
		for range 3 { // scratch is kept from one block to the next
			next := Block{Width: []int{1, 32, 1 + random.IntN(70)}[random.IntN(3)], Height: 1 + random.IntN(3), Stride: 70}
			next.Cells = make([]uint8, next.Stride*next.Height)
			now := Block{Width: next.Width + 2*l.reach, Height: next.Height + 2*l.reach}
			now.Stride = now.Width + random.IntN(3)
			now.Cells = make([]uint8, now.Stride*(now.Height-1)+now.Width)
			for j := range now.Cells {
				now.Cells[j] = uint8([]int{0, 0, 1, 1, (l.states - 1 - j%2) &^ (2 / l.states)}[random.IntN(5)])
			}
			kernel(next, now)
			want := make([]uint8, len(next.Cells))
			for j := range next.Width * next.Height {
				x, y := j%next.Width, j/next.Width
				want[y*next.Stride+x] = l.Next(func(dx, dy int) uint8 {
					return now.Cells[(y+l.reach+dy)*now.Stride+x+l.reach+dx]
				})
			}
			if !slices.Equal(next.Cells, want) {
				t.Fatalf("%v differs on %d×%d cells", l, next.Width, next.Height)
			}
		}
	}
}

func TestLargerWorldsEqualTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 10))
	for i := range needs.Cases(15, 300) {
		s, l := randomSetup(random), randomLarger(random, 1+random.IntN(4), 0.3)
		if s.Topology != Plane && i%4 == 0 {
			l.birth.least = 0
		}
		s.Rule = mustParse(t, l.String())
		holdToDefinition(t, random, s, 4)
	}
}

func TestSettledMajorityLeaps(t *testing.T) {
	w := newWorld(t, Setup{Rule: mustParse(t, "R4,C0,M1,S41..81,B41..81,NM")}, nil)
	check(t, w.Soup(t.Context(), grid.Centred(grid.Point{X: 80, Y: 80, Z: 1}), 0.7, 1))
	check(t, w.Step(t.Context(), 200))
	settled := fmt.Sprint(w.Population(), w.Bounds())
	check(t, w.Step(t.Context(), 1e15))
	if got := fmt.Sprint(w.Population(), w.Bounds()); got != settled || w.Population() == 0 {
		t.Errorf("got %s, want %s", got, settled)
	}
}
