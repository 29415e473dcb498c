package analysis

import (
	"strconv"
	"strings"
	"testing"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/testkit/anttest"
)

// BenchmarkBatch hunts through the 8-colour rules of L and R, at 1e7 steps each.
func BenchmarkBatch(b *testing.B) {
	var steps int64
	for b.Loop() {
		err := Batch(b.Context(), 128, func(i int) (*ant.World, error) {
			return anttest.Lone(b, grid.Square, strings.NewReplacer("0", "L", "1", "R").Replace(strconv.FormatInt(int64(128+i), 2))), nil
		}, 1e7, func(_ int, _ Result, w *ant.World) { steps += w.Steps() })
		if err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(steps), "ns/step")
}
