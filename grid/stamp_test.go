package grid

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

func TestStampCropAndSumEqualAMap(t *testing.T) {
	for seed := range needs.Cases[uint64](8, 150) {
		r, solid := rand.New(rand.NewPCG(seed, 0)), seed%4 == 0
		point := func(reach int64) Point {
			p := Point{r.Int64N(2*reach) - reach, r.Int64N(2*reach) - reach, 0}
			if solid {
				p = Point{p.X / 4, p.Y / 4, (r.Int64N(2*reach) - reach) / 4}
			}
			return p
		}
		g, want := New(Shape{Solid: solid}), Map{}
		for range 300 {
			p, colour := point(60), uint8(1+r.IntN(255))
			g.Set(p, colour)
			want[p] = colour
		}
		box, step, count := BoxAt(point(60)).Union(BoxAt(point(60))), point(40), r.Int64N(12)
		if step == (Point{}) {
			continue
		}
		before := maps.Clone(want)
		for k := range count {
			move := step.Mul(k + 1)
			maps.DeleteFunc(want, func(p Point, _ uint8) bool { return p.In(box.Add(move)) })
			for p, colour := range before {
				if p.In(box) {
					want[p.Add(move)] = colour
				}
			}
		}
		if !g.Stamp(box, Line{step}, count, func() bool { return false }) || !maps.Equal(maps.Collect(g.Painted()), want) {
			t.Fatalf("seed %d: the stamps differ", seed)
		}
		g.Sum()
		kept, sum := BoxAt(point(200)).Union(BoxAt(point(200))), uint64(0)
		g.Crop(kept)
		maps.DeleteFunc(want, func(p Point, _ uint8) bool { return !p.In(kept) })
		for p, colour := range want {
			sum += uint64(colour) * Weight(p.Sub(step)) * Weight(step)
		}
		if g.Sum() != sum || !maps.Equal(maps.Collect(g.Painted()), want) {
			t.Fatalf("seed %d: the crop or its sum differs", seed)
		}
	}
}
