package searchtool

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/ants"
)

// maxCards is the most cases on a page, which keeps it to a few megabytes.
const maxCards = 900

// A gallery shows a search as one web page, which needs no other file and no script.
type gallery struct {
	family     *search.Family
	budget     search.Budget
	summary    *search.Summary
	census     search.Census
	unresolved []search.Record // every stride-th of them
	stride     int64
}

func newGallery(family *search.Family, budget search.Budget) *gallery {
	return &gallery{family: family, budget: budget, summary: search.NewSummary(maxCards), stride: 1}
}

// Add offers a record. Records come in the family's order.
func (g *gallery) Add(r search.Record) {
	if r.Verdict == analysis.Unresolved && g.summary.Unresolved%g.stride == 0 {
		g.unresolved = append(g.unresolved, r)
	}
	if len(g.unresolved) == 2*maxCards {
		g.unresolved = spread(g.unresolved, maxCards)
		g.stride *= 2
	}
	g.summary.Add(r)
	g.census.Add(r)
}

// spread returns n of the records, evenly spaced.
func spread(records []search.Record, n int) []search.Record {
	picked := make([]search.Record, n)
	for i := range picked {
		picked[i] = records[i*len(records)/n]
	}
	return picked
}

// Cards returns the number of cases that the page shows.
func (g *gallery) Cards() int { return int(min(g.summary.Total(), maxCards)) }

// pick takes the longest periods and the latest onsets by turns, and gives the
// unresolved a third of the page, or what is left.
func (g *gallery) pick() []search.Record {
	var picked []search.Record
	taken := map[int]bool{}
	room := maxCards - min(len(g.unresolved), maxCards/3)
	for i := range g.summary.Longest {
		for _, r := range []search.Record{g.summary.Longest[i], g.summary.Latest[i]} {
			if !taken[r.N] && len(picked) < room {
				picked = append(picked, r)
				taken[r.N] = true
			}
		}
	}
	return append(picked, spread(g.unresolved, min(len(g.unresolved), maxCards-len(picked)))...)
}

// Page draws the pictures, replaying at most so many steps for each, and returns the page.
// It tells progress how many it has drawn.
func (g *gallery) Page(ctx context.Context, runner batch.Runner, steps int64, progress func(int64)) (string, error) {
	records := g.pick()
	slices.SortFunc(records, ByNumber)
	drawn := slices.Concat(records, g.censusRecords())
	slices.SortFunc(drawn, ByNumber)
	drawn = slices.CompactFunc(drawn, func(a, b search.Record) bool { return a.N == b.N })
	task := batch.NewFunc("ant.gallery", func(ctx context.Context, r search.Record) (casePicture, error) {
		return g.draw(ctx, r.Case, min(ants.Moment(r.Result), steps))
	})
	pictures := map[int]casePicture{} // by their cases' numbers
	err := task.Each(ctx, runner, slices.Values(drawn), func(i int, p casePicture) error {
		pictures[drawn[i].N] = p
		progress(int64(min(len(pictures), len(records))))
		return nil
	})
	if err != nil {
		return "", err
	}
	return g.markup(records, pictures), nil
}

// analyzeCommand returns the command line that analyses a case again.
func analyzeCommand(spec search.Spec, c search.Case) string {
	command := "formic ant analyze " + c.Rule
	if strings.HasPrefix(c.Rule, "{") {
		command = "formic ant analyze '" + strings.ReplaceAll(c.Rule, "'", "") + "'"
	}
	if spec.Lattice != grid.Square.String() {
		command += " --lattice " + spec.Lattice
	}
	if c.Soup != (search.Soup{}) {
		command += fmt.Sprintf(" --soup %g --size %s --seed %d", c.Density, c.Size, c.Seed)
	}
	return command
}
