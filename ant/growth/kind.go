package growth

import (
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
