package life

import (
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/needs"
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
	for i := range needs.Cases(20, 400) {
		s := Setup{Rule: randomRule(random), Generation: random.Int64N(2)}
		if i%4 == 0 {
			s.Rule = Conway
		}
		if s.Rule.States = []int{2, 2, 2, 3, 7}[random.IntN(5)]; s.Rule.States > 2 {
			s.Rule.Birth &^= 1
		}
		if i%4 == 1 {
			s.Rule, _ = ParseRule([]string{"B2-a/S12", "B02a3/S1e", "B2-a/S12/C4", "R1,C3,M0,S2..3,B2..3,NM"}[i/4%4])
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
			if a, b := got.Sample(box, shrink), want.Sample(box, shrink); !reflect.DeepEqual(a, b) {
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

func TestTheChoiceOfEngineChangesNoCell(t *testing.T) {
	needs.Slow(t)
	for i, text := range []string{"life", "highlife", "B0123478/S01234678", "B01245/S0145", "B3/S23/C3", "B2-a/S12"} {
		rule, err := ParseRule(text)
		check(t, err)
		var worlds []*World
		for _, memory := range []int64{0, 0, 2 << 20} {
			w := newWorld(t, Setup{Rule: rule, Memory: memory}, nil)
			check(t, w.Soup(t.Context(), grid.Centred(grid.Point{X: 150, Y: 100, Z: 1}), 0.3, uint64(i)))
			worlds = append(worlds, w)
		}
		const steps = 3001
		onTiles(t, worlds[0], steps)
		worlds[1].credit = 1 << 20 // enough to begin with, and to be sent back
		keepInMemo(t, worlds[2])
		for _, w := range worlds[1:] {
			check(t, w.Step(t.Context(), steps))
			checkSame(t, w, worlds[0])
		}
	}
}

func TestChaosCostsLittleMoreThanOnTiles(t *testing.T) {
	w := newWorld(t, Setup{Rule: Conway}, nil)
	check(t, w.Soup(t.Context(), grid.Centred(grid.Point{X: 256, Y: 256, Z: 1}), 0.35, 1))
	tiles := w.Clone()
	onTiles(t, tiles, 4000)
	check(t, w.Step(t.Context(), 4000))
	if checkSame(t, w, tiles); w.Work() > tiles.Work()*5/4 {
		t.Errorf("the work was %d, and %d on tiles", w.Work(), tiles.Work())
	}
}
