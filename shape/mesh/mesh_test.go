package mesh

import (
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"
)

// A star with a star-shaped hole is filled exactly, before and after refining.
func TestTrianglesFillTheOutline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		star := func(least, most, way float64) (loop []Point) {
			radii := rapid.SliceOfN(rapid.Float64Range(least, most), 8, 40).Draw(t, "radii")
			for i, r := range radii {
				sin, cos := math.Sincos(way * 2 * math.Pi * float64(i) / float64(len(radii)))
				loop = append(loop, Point{r * cos, r * sin})
			}
			return loop
		}
		loops := [][]Point{star(5, 20, 1), star(0.5, 4.5, -1)}
		m, err := New(loops)
		if err != nil {
			t.Fatal(err)
		}
		for _, size := range []float64{math.Inf(1), 4} {
			area := 0.0
			for _, c := range m.Triangles() {
				a, b := m.Points[c[0]], m.Points[c[1]]
				turn := Turn(a, b, m.Points[c[2]])
				if turn < -1e-9 || a.Distance(b) > size {
					t.Fatalf("the triangle at %v is inside out, or too large", a)
				}
				area += turn / 2
			}
			if math.Abs(area/Area(loops...)-1) > 1e-9 {
				t.Fatalf("the triangles cover %v of %v", area, Area(loops...))
			}
			m.Refine(0.1, func([3]Point) float64 { return 4 })
		}
		if _, inside := m.Find(Point{}); inside {
			t.Fatal("the hole is filled")
		}
	})
}

func TestTangledOutlinesAreRefused(t *testing.T) {
	for _, loop := range [][]Point{{{0, 0}, {3, 1}, {3, 0}, {0, 2}}, {{0, 0}, {1, 1}, {2, 0}, {2, 2}, {1, 1}, {0, 2}}, {{1, 1}}} {
		if _, err := New([][]Point{loop}); !errors.Is(err, ErrTangled) {
			t.Errorf("%v gave %v", loop, err)
		}
	}
}
