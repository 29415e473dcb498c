package search

import (
	"cmp"
	"slices"

	"github.com/formic-lab/formic/ant/analysis"
)

// A Census counts the distinct highways and cycles on which soups end. The order of its records makes
// no difference. The zero value is empty.
type Census struct {
	soups  int64
	byName map[string]*Tally
}

// A Tally is one highway or cycle in a census.
type Tally struct {
	Name    string           `json:"name"`
	Verdict analysis.Verdict `json:"verdict"`
	Period  int64            `json:"period"`
	Count   int64            `json:"count"`
	Share   float64          `json:"share"` // of all the soups, resolved or not
	// The rest is of the soup that reaches it soonest.
	Seed    uint64  `json:"seed"`
	Onset   int64   `json:"onset"`
	Drift   []int64 `json:"drift"`
	Soonest Case    `json:"-"`
}

// Add takes in one record.
func (c *Census) Add(r Record) {
	if c.soups++; r.Name == "" {
		return
	}
	if c.byName == nil {
		c.byName = map[string]*Tally{}
	}
	t := c.byName[r.Name]
	if t == nil {
		t = &Tally{Name: r.Name, Verdict: r.Verdict, Period: r.Period}
		c.byName[r.Name] = t
	}
	if t.Count++; t.Count == 1 || r.Onset < t.Onset || r.Onset == t.Onset && r.N < t.Soonest.N {
		t.Seed, t.Onset, t.Drift, t.Soonest = r.Seed, r.Onset, r.Drift, r.Case
	}
}

// Tallies returns each highway and cycle once, the commonest first. It is never nil.
func (c *Census) Tallies() []Tally {
	tallies := make([]Tally, 0, len(c.byName))
	for _, t := range c.byName {
		t.Share = float64(t.Count) / float64(c.soups)
		tallies = append(tallies, *t)
	}
	slices.SortFunc(tallies, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Period, b.Period), cmp.Compare(a.Name, b.Name))
	})
	return tallies
}

// Record returns that of the soonest soup.
func (t Tally) Record() Record {
	result := analysis.Result{Verdict: t.Verdict, Period: t.Period, Onset: t.Onset, Drift: t.Drift}
	return Record{Case: t.Soonest, Result: result, Name: t.Name}
}
