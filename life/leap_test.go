package life

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/formic-lab/formic/grid"
)

// onTiles steps a world without a trial of the memo.
func onTiles(t *testing.T, w *World, steps int64) {
	t.Helper()
	for range steps {
		check(t, w.Step(t.Context(), 1))
	}
}

// keepInMemo moves the cells there for good.
func keepInMemo(t *testing.T, w *World) {
	t.Helper()
	if !w.on {
		check(t, w.toMemo(w.setup.Memory))
	}
	w.credit = math.Inf(1)
}

func checkSame(t *testing.T, got, want *World) {
	t.Helper()
	if !maps.Equal(cellsOf(got), cellsOf(want)) || got.Population() != want.Population() || got.Bounds() != want.Bounds() {
		t.Fatalf("%v differs at step %d", got.setup.Rule, got.Steps())
	}
}

func TestLeapsEqualSteps(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	for range 30 {
		s := Setup{Rule: randomRule(random), Generation: random.Int64N(2)}
		if s.Rule.States = []int{2, 2, 2, 3, 7}[random.IntN(5)]; s.Rule.States > 2 {
			s.Rule.Birth &^= 1
		}
		want := newWorld(t, s, nil)
		box := grid.Centred(grid.Point{X: 9, Y: 7, Z: 1}).Add(grid.Point{X: random.Int64N(200) - 100, Y: random.Int64N(40)})
		check(t, want.Soup(t.Context(), box, 0.4, random.Uint64()))
		got := want.Clone()
		for range 3 {
			keepInMemo(t, got)
			steps := random.Int64N(20)
			check(t, got.Step(t.Context(), steps))
			onTiles(t, want, steps)
			shrink := 1 + random.Int64N(40)
			if a, b := got.Sample(box, shrink), want.Sample(box, shrink); !reflect.DeepEqual(a.Cover, b.Cover) {
				t.Fatalf("got %v, want %v", a, b)
			}
			switch random.IntN(4) {
			case 0:
				got = got.Clone()
			case 1:
				check(t, got.toTiles())
			case 2:
				check(t, got.SetTree(want.Tree()))
			case 3:
				run := grid.Run{Start: box.Min, Length: random.Int64N(150), Colour: uint8(random.IntN(2))}
				check(t, got.SetRun(run))
				check(t, want.SetRun(run))
			}
			checkSame(t, got, want)
		}
	}
}

func TestAGliderLeaps(t *testing.T) {
	w := newWorld(t, Setup{Rule: Conway}, glider)
	check(t, w.Step(t.Context(), 1e18))
	if want := glider.Bounds().Add(grid.Point{X: 25e16, Y: 25e16}); w.Bounds() != want || w.Population() != 5 {
		t.Errorf("%d cells are in %v", w.Population(), w.Bounds())
	}
}
