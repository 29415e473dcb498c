package grid

import (
	"errors"
	"maps"
	"math/rand/v2"
	"testing"
)

func TestReframingKeepsTheCellsInItsBox(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(reach int64) Point {
		return Point{X: random.Int64N(2*reach) - reach, Y: random.Int64N(2*reach) - reach}
	}
	for range 100 {
		g, want := New(Shape{}), Map{}
		least, level := point(100), 3+random.UintN(7)
		box := BoxAt(point(150)).Union(BoxAt(point(150)))
		for range 200 {
			p, colour := point(60), uint8(1+random.IntN(3))
			g.Set(p, colour)
			if p.In(box) && p.In(BlankTree(least, level).Box()) {
				want[p] = colour
			}
		}
		tree, err := g.Freeze().Reframed(least, level, box, 1<<20)
		if err != nil {
			t.Fatal(err)
		}
		if got := maps.Collect(CellsOf(tree.Runs())); !maps.Equal(got, want) {
			t.Fatalf("at %v, level %d, in %v: got %v, want %v", least, level, box, got, want)
		}
		maps.DeleteFunc(want, func(_ Point, colour uint8) bool { return colour == 2 })
		tree = tree.Recoloured(&[256]uint8{1: 7, 3: 1})
		bounds, population := tree.Bounds(), tree.population(tree.Root)
		if bounds != want.Bounds() || population != int64(len(want)) {
			t.Fatalf("without colour 2: %d cells in %v, want %d in %v", population, bounds, len(want), want.Bounds())
		}
	}
}

func TestReframingCostsNodesAndNotCells(t *testing.T) {
	tree := BlankTree(Point{}, 30)
	tree.Root = tree.Leaf(&Leaf{9: 1})
	for range 27 {
		tree.Root = tree.Join(&Parts{tree.Root, tree.Root, tree.Root, tree.Root})
	}
	box := Box{Point{X: 8}, Point{1 << 30, 1 << 30, 1}}
	if _, err := tree.Reframed(Point{X: -3, Y: -5}, 31, box, 100); !errors.Is(err, ErrTooLarge) {
		t.Errorf("in 100 bytes: got %v", err)
	}
	moved, err := tree.Reframed(Point{X: -3, Y: -5}, 31, box, 1<<20)
	if err != nil {
		t.Fatal(err)
	}
	if bounds, population := moved.Bounds(), moved.population(moved.Root); population != 1<<54-1<<27 || bounds.Min != (Point{X: 9, Y: 1}) {
		t.Errorf("got %d cells in %v", population, bounds)
	}
}
