package growth

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// kind names a law by the shape that it has built in end.
func (w *Watch) kind(f *fit, end *ant.World) Kind {
	if !f.step.polynomial() && !f.bursts {
		return Counter
	}
	since, growing := f.step.terms[max(len(f.step.terms)-5, 0)], 0
	for _, marks := range w.marks {
		if n := len(marks); n > 0 && marks[n-1].step >= since {
			growing++
		}
	}
	if f.bursts {
		return burstKind(end.Cells(), growing)
	}
	tips := w.tips(since, end.Steps())
	joins := joined(tips, end.Cells())
	switch {
	case f.population.degree() < 2 && (inLine(tips) || !joins): // else it is an outline, left blank inside
		return Shuttle
	case growing < 4:
		return Wedge
	case len(tips) < growing: // the other sides' rounds are too long to judge by
		return Spiral
	case joins && !withinAngle(tips): // a wide or tilted wedge may grow on four sides too
		return Spiral
	}
	return Wedge
}

func burstKind(cells *grid.Grid, growing int) Kind {
	switch {
	case float64(cells.Population()) < math.Pow(float64(longestSide(cells)), 1.5):
		return Shuttle
	case growing < 4:
		return Wedge
	}
	return Spiral
}

func longestSide(cells *grid.Grid) int64 {
	size := cells.Bounds().Size()
	return max(size.X, size.Y, size.Z)
}

// A tip is where a side grows.
type tip struct {
	at  grid.Point
	way [3]float64 // in which it moves, at length 1
}

func (t tip) cosine(other tip) float64 {
	return t.way[0]*other.way[0] + t.way[1]*other.way[1] + t.way[2]*other.way[2]
}

// tips returns where each side that has grown by a law since one clock reading is at another.
func (w *Watch) tips(since, clock int64) (tips []tip) {
	for _, f := range w.fits() {
		before, after, known := f.around(clock)
		if !known || f.step.last() < since {
			continue
		}
		move := after.at.Sub(before.at)
		x, y, z := float64(move.X), float64(move.Y), float64(move.Z)
		length := math.Hypot(math.Hypot(x, y), z)
		tips = append(tips, tip{before.at, [3]float64{x / length, y / length, z / length}})
	}
	return tips
}

const roundingError = 1e-9

func inLine(tips []tip) bool {
	return !slices.ContainsFunc(tips, func(t tip) bool { return math.Abs(t.cosine(tips[0])) < 1-roundingError })
}

// withinAngle reports whether all the tips lean towards the middle of the two furthest apart.
func withinAngle(tips []tip) bool {
	a, b := tips[0], tips[0]
	for _, t := range tips {
		for _, u := range tips {
			if t.cosine(u) < a.cosine(b) {
				a, b = t, u
			}
		}
	}
	return !slices.ContainsFunc(tips, func(t tip) bool { return t.cosine(a)+t.cosine(b) < roundingError })
}

// joined reports whether there is paint about halfway between each two tips. Between arms,
// or between several wedges, there is none.
func joined(tips []tip, cells *grid.Grid) bool {
	margin := grid.Point{X: 1, Y: 1, Z: 1}.Mul(longestSide(cells)/12 + 2)
	for i, a := range tips {
		for _, b := range tips[:i] {
			sum := a.at.Add(b.at)
			middle := grid.Point{X: sum.X / 2, Y: sum.Y / 2, Z: sum.Z / 2}
			about, painted := grid.Box{Min: middle.Sub(margin), Max: middle.Add(margin)}, false
			near := func(block grid.Box) bool { return !painted && !block.Intersect(about).Empty() }
			cells.Search(grid.Point{}, near, func(p grid.Point, _ uint8) { painted = painted || p.In(about) })
			if !painted {
				return false
			}
		}
	}
	return true
}
