package worldgen

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func samples(t *testing.T) (boards []*colony.Board) {
	for i := range 10 {
		boards = append(boards, colonytest.Board(t, colonytest.Official(t, fmt.Sprintf("sample%d.world", i))))
	}
	return boards
}

// Results and commands name worlds by their seeds, so these hashes must never change.
func TestASeedKeepsItsWorld(t *testing.T) {
	for _, c := range []struct {
		first, count uint64
		want         string
	}{
		{0, 1, "ac6a8cd556fc5ed5"},
		{1, 200, "1b5a4cb20e757651"},
		{math.MaxUint64, 1, "2ff7b3d0ea780f4f"},
	} {
		hash := sha256.New()
		for i := range c.count {
			for _, terrain := range Generate(c.first + i).Terrain {
				hash.Write([]byte{byte(terrain)})
			}
		}
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != c.want {
			t.Errorf("%d worlds from seed %d hash to %s", c.count, c.first, got)
		}
	}
}

// anatomy is what all the sample worlds have in common.
func anatomy(b *colony.Board) string {
	var sizes []int
	for _, rock := range regions(b, holds(b, colony.Rocky)) {
		if len(rock) > 4 {
			sizes = append(sizes, len(rock))
		}
	}
	for _, ground := range regions(b, func(p colony.Point) bool { return b.At(p) != colony.Rocky }) {
		sizes = append(sizes, -len(ground))
	}
	slices.Sort(sizes)
	s := Measure(b)
	cutOff := slices.ContainsFunc(s.Patches, func(p Patch) bool { return slices.Contains(p.Steps[:], NoWay) })
	return fmt.Sprint(sizes, s.Rock, s.ShutIn, s.Food, cutOff, Check(b))
}

const contestAnatomy = "[-9094 -44 -12 28 28 28 28 46 50 56 58 60 68 396] 850 56 480 false []"

func TestWorldsHaveTheContestsAnatomy(t *testing.T) {
	for seed := range uint64(100) {
		if got := anatomy(Generate(seed)); got != contestAnatomy {
			t.Fatalf("seed %d: %s", seed, got)
		}
	}
}

func TestSampleWorldsHaveItToo(t *testing.T) {
	for i, b := range samples(t) {
		if got := anatomy(b); got != contestAnatomy {
			t.Errorf("sample %d: %s", i, got)
		}
	}
}

// The mean of each measure over the ten samples must be one that ten of ours could have.
func TestDistancesAreLikeTheSamples(t *testing.T) {
	measures := func(b *colony.Board) map[string]float64 {
		s := Measure(b)
		m := map[string]float64{"hill to hill": float64(s.HillSteps), "nearest food": math.Inf(1)}
		for _, p := range s.Patches {
			near, far := float64(slices.Min(p.Steps[:])), float64(slices.Max(p.Steps[:]))
			m["nearest food"], m["farthest food"] = min(m["nearest food"], near), max(m["farthest food"], near)
			m["food to nearer hill"] += near / float64(len(s.Patches))
			m["food to farther hill"] += far / float64(len(s.Patches))
			m["red's advantage"] += float64(p.Steps[colony.Black]-p.Steps[colony.Red]) / float64(len(s.Patches))
		}
		return m
	}
	const worlds = 300
	theirs, mean, square := map[string]float64{}, map[string]float64{}, map[string]float64{}
	for _, b := range samples(t) {
		for name, x := range measures(b) {
			theirs[name] += x / 10
		}
	}
	for seed := range uint64(worlds) {
		for name, x := range measures(Generate(seed + 1)) {
			mean[name], square[name] = mean[name]+x/worlds, square[name]+x*x/worlds
		}
	}
	for name := range theirs {
		spread := math.Sqrt(square[name] - mean[name]*mean[name])
		t.Logf("%s: theirs %.1f, ours %.1f with deviation %.1f", name, theirs[name], mean[name], spread)
		if math.Abs(theirs[name]-mean[name]) > 2*spread/math.Sqrt(10) {
			t.Errorf("%s is more than two standard errors out", name)
		}
	}
}

func TestBlobsTakeAllSixShapes(t *testing.T) {
	forms, seen := parallelogram(blobWidth, blobHeight).forms(), map[int]bool{}
	for seed := range uint64(10) {
		b := Generate(seed)
		for _, patch := range regions(b, hasFood(b)) {
			for i := range forms {
				if tiles(patch, forms[i:i+1]) {
					seen[i] = true
				}
			}
		}
	}
	if len(seen) != 6 {
		t.Errorf("of %d shapes, %v occur", len(forms), seen)
	}
}

func BenchmarkGenerate(b *testing.B) {
	for seed := uint64(0); b.Loop(); seed++ {
		Generate(seed)
	}
}
