package growth

import (
	"math"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

// A Kind is a way of growing.
type Kind string

// The kinds.
const (
	Counter   Kind = "counter"   // counts in a strip, whose length follows the logarithm of the steps
	Shuttle   Kind = "shuttle"   // goes to and fro along arms, and adds to them
	Spiral    Kind = "spiral"    // goes round a growing polygon
	Wedge     Kind = "wedge"     // sweeps a growing triangle, or several
	Irregular Kind = "irregular" // follows no law that was found
)

// Kinds returns them all, with [Irregular] last.
func Kinds() []Kind { return []Kind{Counter, Shuttle, Spiral, Wedge, Irregular} }

// A Law gives formulas in n = 0, 1, 2 and so on for some of the steps that take the ant
// further to one side than ever.
type Law struct {
	// Onset is the clock reading for n = 0. The law does not hold a round earlier.
	Onset int64 `json:"onset"`
	// Side is "-x", "+x" and so on, or "any". Of the steps that go further that way, the
	// law is about one in Every. With Bursts, only those count that end a pause of over a
	// quarter of the run so far.
	Side   string `json:"side"`
	Every  int    `json:"every"`
	Bursts bool   `json:"bursts,omitzero"`
	// The clock t(n), the population p(n), and the ant's x(n), y(n) and any z(n). A law of
	// bursts has no place, and a counter whose digits decide its population has no p(n).
	Step       string   `json:"step"`
	Population string   `json:"population,omitzero"`
	Place      []string `json:"place,omitzero"`
}

func (f *fit) law(l grid.Lattice) *Law {
	law := &Law{
		Onset: f.onset(), Side: [...]string{"-x", "+x", "-y", "+y", "-z", "+z", "any"}[f.side],
		Every: f.stride, Bursts: f.bursts, Step: f.step.formula("t"),
	}
	if f.population != nil {
		law.Population = f.population.formula("p")
	}
	for axis, s := range f.place {
		if axis < 2 || l == grid.Cube {
			law.Place = append(law.Place, s.formula("xyz"[axis:axis+1]))
		}
	}
	return law
}

func (w *Watch) kind(f *fit, end *ant.World) Kind {
	switch {
	case !f.step.polynomial() && !f.bursts:
		return Counter
	case f.bursts && thin(end.Cells()), !f.bursts && f.population.degree() < 2:
		return Shuttle
	case w.surrounds(f):
		return Spiral
	}
	return Wedge
}

// thin reports whether the cells are nearer to a line than to an area.
func thin(cells *grid.Grid) bool {
	size := cells.Bounds().Size()
	return float64(cells.Population()) < math.Pow(float64(max(size.X, size.Y, size.Z)), 1.5)
}

// surrounds reports whether the pattern grows all round. A wide or tilted wedge may grow on
// four sides too, but within one angle, and several wedges leave gaps.
func (w *Watch) surrounds(f *fit) bool {
	since := f.step.terms[max(len(f.step.terms)-5, 0)]
	var tips []grid.Point
	for _, marks := range w.marks {
		if n := len(marks); n > 0 && marks[n-1].step >= since {
			tips = append(tips, marks[n-1].at)
		}
	}
	var ways []vector
	for _, other := range w.fits() {
		if other.step.last() >= since {
			ways = append(ways, other.way())
		}
	}
	return len(tips) >= 4 && (len(ways) < len(tips) || !withinAngle(ways)) && w.fills(tips)
}

// fills reports whether there is paint about halfway between each two tips.
func (w *Watch) fills(tips []grid.Point) bool {
	size := w.box.Size()
	margin := grid.Point{X: 1, Y: 1, Z: 1}.Mul(max(size.X, size.Y, size.Z)/12 + 2)
	for i, a := range tips {
		for _, b := range tips[:i] {
			middle := grid.Point{X: (a.X + b.X) / 2, Y: (a.Y + b.Y) / 2, Z: (a.Z + b.Z) / 2}
			about, painted := grid.Box{Min: middle.Sub(margin), Max: middle.Add(margin)}, false
			near := func(block grid.Box) bool { return !painted && !block.Intersect(about).Empty() }
			w.world.Cells().Search(grid.Point{}, near, func(p grid.Point, _ uint8) { painted = painted || p.In(about) })
			if !painted {
				return false
			}
		}
	}
	return true
}

type vector [3]float64

func (v vector) dot(u vector) float64 { return v[0]*u[0] + v[1]*u[1] + v[2]*u[2] }

// way returns the direction in which the mark moves from round to round, at length 1.
func (f *fit) way() (v vector) {
	for axis, s := range f.place {
		v[axis] = float64(s.last() - s.terms[len(s.terms)-2])
	}
	length := math.Sqrt(v.dot(v))
	return vector{v[0] / length, v[1] / length, v[2] / length}
}

// withinAngle reports whether all the ways lean towards the middle of the two furthest apart.
func withinAngle(ways []vector) bool {
	a, b := ways[0], ways[0]
	for _, u := range ways {
		for _, v := range ways {
			if u.dot(v) < a.dot(b) {
				a, b = u, v
			}
		}
	}
	return !slices.ContainsFunc(ways, func(v vector) bool { return v.dot(a)+v.dot(b) < 1e-9 })
}
