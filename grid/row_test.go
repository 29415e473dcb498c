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
