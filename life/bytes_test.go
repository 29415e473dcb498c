package life

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// A lopsided is a rule of four states that looks at a few cells, as far off as its range.
type lopsided struct {
	reach int
	looks [3][2]int
	next  [256]uint8
}

func (l *lopsided) String() string { return "lopsided" }
func (l *lopsided) Range() int     { return l.reach }

func (l *lopsided) Next(at func(dx, dy int) uint8) uint8 {
	seen := at(0, 0)
	for _, d := range l.looks {
		seen = seen<<2 | at(d[0], d[1])
	}
	return l.next[seen]
}

func (l *lopsided) NewKernel() Kernel {
	return func(next, now Block) {
		for y := range next.Height {
			for x := range next.Width {
				next.Row(y)[x] = l.Next(func(dx, dy int) uint8 { return now.Row(y + l.reach + dy)[x+l.reach+dx] })
			}
		}
	}
}

func randomLopsided(random *rand.Rand) *lopsided {
	l := &lopsided{reach: []int{1, 1, 2, 17}[random.IntN(4)]}
	for i := range l.looks {
		l.looks[i] = [2]int{random.IntN(2*l.reach+1) - l.reach, random.IntN(2*l.reach+1) - l.reach}
	}
	// Most cells keep their state or die, so that tiles fall asleep.
	for seen := 1; seen < len(l.next); seen++ {
		l.next[seen] = []uint8{0, uint8(seen >> 6), uint8(seen >> 6), uint8(random.IntN(4))}[random.IntN(4)]
	}
	return l
}

func (l *lopsided) stepPlainly(s Setup, cells grid.Map) grid.Map {
	box := grid.Centred(s.Size)
	place := func(p grid.Point, dx, dy int) grid.Point {
		p = p.Add(grid.Point{X: int64(dx), Y: int64(dy)})
		if s.Topology == Torus {
			p.X -= roundDown(p.X-box.Min.X, s.Size.X)
			p.Y -= roundDown(p.Y-box.Min.Y, s.Size.Y)
		}
		return p
	}
	next := grid.Map{}
	visit := func(p grid.Point) {
		state := l.Next(func(dx, dy int) uint8 { return cells[place(p, dx, dy)] })
		if state != 0 && (s.Topology == Plane || grid.BoxAt(p).Within(box)) {
			next[p] = state
		}
	}
	for p := range cells {
		visit(p)
		for _, d := range l.looks {
			visit(place(p, -d[0], -d[1]))
		}
	}
	for i := int64(0); l.next[0] != 0 && i < s.Size.X*s.Size.Y; i++ {
		visit(box.Min.Add(grid.Point{X: i % s.Size.X, Y: i / s.Size.X}))
	}
	return next
}

func TestBytesEqualTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for i := range needs.Cases(30, 600) {
		l := randomLopsided(random)
		s := Setup{Rule: Rule{States: 4, Definition: l}, Topology: Topology(i % 3)}
		s.Size = grid.Point{X: 1 + random.Int64N(140), Y: 1 + random.Int64N(140), Z: 1}
		if s.Topology != Plane && i%5 == 0 {
			l.next[0], s.Size.Y = 1, 1+s.Size.Y%4
		}
		w, want := newWorld(t, s, nil), grid.Map{}
		for round := range 4 {
			for range 20 * (1 - round%2) {
				p := grid.Centred(s.Size).Min.Add(grid.Point{X: random.Int64N(s.Size.X), Y: random.Int64N(s.Size.Y)})
				want[p] = uint8(random.IntN(4))
				check(t, w.Set(p, want[p]))
			}
			steps := 1 + random.Int64N(6)
			check(t, w.Step(t.Context(), steps))
			for range steps {
				want = l.stepPlainly(s, want)
			}
			if !maps.Equal(cellsOf(w), want) {
				t.Fatalf("case %d, a %v of %v with range %d, differs at step %d", i, s.Topology, s.Size, l.reach, w.Steps())
			}
			if random.IntN(2) == 0 {
				w = w.Clone()
			}
		}
	}
}

func TestBytesKeepToTheirMemory(t *testing.T) {
	spreads := &lopsided{reach: 1, looks: [3][2]int{{1, 0}}}
	for seen := 1; seen < len(spreads.next); seen++ {
		spreads.next[seen] = 1
	}
	w := newWorld(t, Setup{Rule: Rule{States: 4, Definition: spreads}, Memory: 100_000}, grid.Map{{}: 1})
	if err := w.Step(t.Context(), 1e4); !errors.Is(err, grid.ErrTooLarge) || w.Population() != w.Steps()+1 {
		t.Errorf("got %v, with %d cells at step %d", err, w.Population(), w.Steps())
	}
}
