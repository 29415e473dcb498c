package level

import (
	"context"
	"errors"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/formic-lab/formic/internal/testkit/needs"
)

var steps = []image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

// anyMap draws noise, with rubbish past the ends of its rows.
func anyMap(t *rapid.T) *Map {
	m := New(rapid.OneOf(rapid.IntRange(1, 140), rapid.SampledFrom([]int{63, 64, 65, 128})).Draw(t, "width"), rapid.IntRange(1, 30).Draw(t, "height"))
	random, fill := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), rapid.SampledFrom([]int{0, 20, 35, 45, 70, 98, 100}).Draw(t, "fill")
	for i := range m.Walls {
		m.Walls[i] = random.Uint64()
	}
	for _, p := range tiles(m) {
		m.Set(p.X, p.Y, random.IntN(100) < fill)
	}
	return m
}

func tiles(m *Map) (all []image.Point) {
	for i := range m.Width * m.Height {
		all = append(all, image.Pt(i%m.Width, i/m.Width))
	}
	return all
}

func floorOf(m *Map) []image.Point {
	return slices.DeleteFunc(tiles(m), func(p image.Point) bool { return m.Wall(p.X, p.Y) })
}

// flood is the plain twin of regions and of the wave.
func flood(m *Map, from image.Point) map[image.Point]int {
	moves := map[image.Point]int{from: 0}
	for queue := []image.Point{from}; len(queue) > 0; queue = queue[1:] {
		for _, step := range steps {
			p := queue[0].Add(step)
			if _, seen := moves[p]; !seen && !m.Wall(p.X, p.Y) {
				moves[p], queue = moves[queue[0]]+1, append(queue, p)
			}
		}
	}
	return moves
}

func drawn(rows ...string) *Map {
	m := New(len(rows[0]), len(rows))
	for _, p := range tiles(m) {
		m.Set(p.X, p.Y, rows[p.Y][p.X] == '#')
	}
	return m
}

func TestRegionsAndMeasuresMatchAFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		r, region, deadEnds := m.Regions(), map[image.Point]int{}, 0
		var sizes []int
		for _, p := range floorOf(m) {
			if region[p] == 0 {
				reached := flood(m, p)
				sizes = append(sizes, len(reached))
				for q := range reached {
					region[q] = len(sizes)
				}
			}
			if len(slices.DeleteFunc(slices.Clone(steps), func(d image.Point) bool { return m.Wall(p.X+d.X, p.Y+d.Y) })) == 1 {
				deadEnds++
			}
		}
		for _, p := range tiles(m) {
			if got := r.At(p.X, p.Y); got != region[p]-1 {
				t.Fatalf("%v is in region %d, not %d", p, got, region[p]-1)
			}
		}
		if s := Measure(m); !slices.Equal(r.Sizes, sizes) || s.Regions != len(sizes) || s.Floor != len(region) || s.DeadEnds != deadEnds {
			t.Fatalf("%+v and sizes %v; want %d dead ends and %v", s, r.Sizes, deadEnds, sizes)
		}
		if m.KeepLargest(); m.Floor() != slices.Max(append(sizes, 0)) || m.Regions().Count() > 1 {
			t.Fatalf("kept %d tiles of %v", m.Floor(), sizes)
		}
	})
}

func TestTheWaveMatchesAFloodFill(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		floor := floorOf(m)
		if len(floor) == 0 {
			if m.PlaceEnds(); m.HasEnds() {
				t.Fatal("solid rock has ends")
			}
			return
		}
		checkWave(t, m, rapid.SampledFrom(floor).Draw(t, "from"), rapid.SampledFrom(floor).Draw(t, "to"))
	})
}

func TestTheWaveCrossesItsBlocks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range needs.Cases(6, 200) {
		m, fill := New(1+random.IntN(200), 100+random.IntN(100)), 20+random.IntN(22)
		for _, p := range tiles(m) {
			m.Set(p.X, p.Y, random.IntN(100) < fill)
		}
		m.KeepLargest()
		floor := floorOf(m)
		checkWave(t, m, floor[random.IntN(len(floor))], floor[random.IntN(len(floor))])
	}
}

func checkWave(t rapid.TB, m *Map, from, to image.Point) {
	moves, farthest := flood(m, from), from
	for _, p := range floorOf(m) {
		if moves[p] > moves[farthest] {
			farthest = p
		}
	}
	if p, n := m.Farthest(from); p != farthest || n != moves[p] {
		t.Fatalf("farthest is %v at %d, not %v at %d", p, n, farthest, moves[farthest])
	}
	want, reached := moves[to]
	if !reached {
		want = -1
	}
	if got := m.Distance(from, to); got != want {
		t.Fatalf("%d moves, not %d", got, want)
	}
}

func TestConnectOnlyDigsAndLeavesOneSealedRegion(t *testing.T) {
	ctx := t.Context()
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		before := m.Clone()
		before.Seal()
		tunnels, err := m.Connect(ctx, Digging{Winding: rapid.Bool().Draw(t, "winding"), Seed: rapid.Uint64().Draw(t, "digging")})
		if floor := floorOf(m); err != nil || len(floor) > 0 && len(flood(m, floor[0])) != len(floor) || tunnels != max(before.Regions().Count()-1, 0) {
			t.Fatalf("%d tunnels, %v:\n%v", tunnels, err, m)
		}
		for _, p := range tiles(m) {
			if wall := m.Wall(p.X, p.Y); wall && !before.Wall(p.X, p.Y) || !wall && !p.In(m.Bounds().Inset(1)) {
				t.Fatalf("%v is wrong:\n%v", p, m)
			}
		}
	})
}

func TestConnectTakesTheShortestWayThatIsAllowed(t *testing.T) {
	m := drawn("#######", "#..#.##", "#.#####", "#.###.#", "#######")
	free, masked, cancelled := m.Clone(), m.Clone(), m.Clone()
	if _, err := free.Connect(t.Context(), Digging{}); err != nil || free.Floor() != m.Floor()+3 {
		t.Errorf("%v\n%v", err, free)
	}
	within := drawn("#######", "#..#.##", "#....##", "#.###.#", "#######")
	if n, err := masked.Connect(t.Context(), Digging{Within: within}); err != nil || n != 1 || strings.Fields(masked.String())[1] != "#..#.##" || masked.Regions().Count() != 2 {
		t.Errorf("%d tunnels, %v\n%v", n, err, masked)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := cancelled.Connect(ctx, Digging{}); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestCropAndFillMatchSingleTiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, corner := anyMap(t), image.Pt(rapid.IntRange(-70, 140).Draw(t, "x"), rapid.IntRange(-3, 20).Draw(t, "y"))
		r := image.Rectangle{corner, corner.Add(image.Pt(rapid.IntRange(1, 200).Draw(t, "dx"), 5))}
		c, filled, wall := m.Crop(r), m.Clone(), rapid.Bool().Draw(t, "wall")
		for _, p := range tiles(c) {
			if c.Wall(p.X, p.Y) != m.Wall(p.X+corner.X, p.Y+corner.Y) {
				t.Fatalf("the crop differs at %v", p)
			}
		}
		filled.Fill(r, wall)
		for _, p := range tiles(m) {
			if filled.Wall(p.X, p.Y) != (p.In(r) && wall || !p.In(r) && m.Wall(p.X, p.Y)) {
				t.Fatalf("the fill differs at %v", p)
			}
		}
	})
}
