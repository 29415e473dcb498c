package life

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
)

// walkedIn returns the cell that p stands for, by crossing one edge at a time.
func walkedIn(s Setup, p grid.Point) grid.Point {
	box := s.box(everywhere)
	for s.Topology == Torus && !p.In(box) {
		switch {
		case p.X < box.Min.X:
			p.X, p.Y = p.X+s.Size.X, p.Y-s.Shift.Y
		case p.X >= box.Max.X:
			p.X, p.Y = p.X-s.Size.X, p.Y+s.Shift.Y
		case p.Y < box.Min.Y:
			p.X, p.Y = p.X-s.Shift.X, p.Y+s.Size.Y
		default:
			p.X, p.Y = p.X+s.Shift.X, p.Y-s.Size.Y
		}
	}
	return p
}

// stepAcrossSeams is the definition of a step for the cells in box.
func stepAcrossSeams(s Setup, cells grid.Map, box grid.Box) grid.Map {
	next := grid.Map{}
	for p := box.Min; p.Y < box.Max.Y; p.Y++ {
		for p.X = box.Min.X; p.X < box.Max.X; p.X++ {
			at := func(dx, dy int) uint8 { return cells[walkedIn(s, p.Add(grid.Point{X: int64(dx), Y: int64(dy)}))] }
			var state uint8
			if s.Rule.Definition != nil {
				state = s.Rule.Definition.Next(at)
			} else {
				state = s.Rule.Next(cells[p], plainCount(s.Rule.Neighbourhood, func(dx, dy int) bool { return at(dx, dy) == 1 }))
			}
			if state != 0 {
				next[p] = state
			}
		}
	}
	return next
}

func TestShiftedToriAndTubesFollowTheirDefinition(t *testing.T) {
	const steps = 6
	random := rand.New(rand.NewPCG(18, 3))
	rules := []string{"B3/S23", "B2/S34H", "B2/S345/C4", "B2-a/S12", "R2,C3,M1,S4..9,B4..7,NM", "B03/S23", ""}
	for i := range needs.Cases(35, 700) {
		s := Setup{Topology: Torus, Rule: Rule{States: 4}}
		if text := rules[i%len(rules)]; text != "" {
			s.Rule, _ = ParseRule(text)
		} else {
			s.Rule.Definition = randomLopsided(random)
		}
		s.Size = grid.Point{X: []int64{1, 2, 7, 62, 63, 64, 65}[random.IntN(7)], Y: 1 + random.Int64N(7), Z: 1}
		shift := []int64{-70, -2, -1, 1, 3, 64}[random.IntN(6)]
		if random.IntN(2) == 0 {
			s.Size.X, s.Size.Y = s.Size.Y, s.Size.X
		}
		soup := grid.Centred(s.Size)
		switch kind := random.IntN(4); {
		case kind == 0:
			s.Shift.X = shift
		case kind == 1 || s.Rule.HasGround():
			s.Shift.Y = shift
		case s.Size.X > s.Size.Y:
			s.Size.X, s.Topology = 0, Topology(kind-1)
		default:
			s.Size.Y, s.Topology = 0, Topology(kind-1)
		}
		w := newWorld(t, s, nil)
		check(t, w.Soup(t.Context(), soup, 0.4, random.Uint64()))
		want := cellsOf(w)
		for range steps {
			want = stepAcrossSeams(s, want, grown(soup.Union(want.Bounds()), 17).Intersect(s.box(everywhere)))
			check(t, w.Step(t.Context(), 1))
			if !maps.Equal(cellsOf(w), want) {
				t.Fatalf("%+v differs at step %d", s, w.Steps())
			}
			if random.IntN(4) == 0 {
				w = w.Clone()
			}
		}
	}
}
