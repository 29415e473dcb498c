package grid

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestCountingByWords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for length := range 200 {
		row := make([]uint8, length)
		for i := range row {
			row[i] = []uint8{0, 1, 128, uint8(random.Uint32())}[random.IntN(4)]
		}
		if got, want := countPaintedByWords(row), int64(length-bytes.Count(row, []byte{0})); got != want {
			t.Fatalf("%v: got %d, want %d", row, got, want)
		}
	}
}

func TestFirstAndLastPainted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for length := range 1000 {
		row, first, last := make([]uint8, length%140), -1, -1
		for i := range row {
			if random.IntN(50) == 0 {
				row[i], last = 1<<random.IntN(8), i
			}
			if first < 0 {
				first = last
			}
		}
		if firstPainted(row) != first || lastPainted(row) != last {
			t.Fatalf("%v: got %d and %d, want %d and %d", row, firstPainted(row), lastPainted(row), first, last)
		}
	}
}

func TestReleasedChunksComeBackBlank(t *testing.T) {
	for i := range int64(20) {
		g, p := New(Shape{Solid: i%3 == 0}), Point{X: 40 * i, Y: -i}
		g.Set(p, 7)
		clone := g.Clone()
		g.Release()
		if clone.Population() != 1 || clone.Bounds() != BoxAt(p) {
			t.Fatalf("grid %d has %d cells in %v", i, clone.Population(), clone.Bounds())
		}
		clone.Release()
	}
}
