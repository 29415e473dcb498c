package searchtool

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
)

// maxCards is the most cases on a page, which keeps it to a few megabytes.
const maxCards = 900

// A gallery shows a search as one web page, which needs no other file and no script.
type gallery struct {
	family     *search.Family
	budget     search.Budget
	summary    *search.Summary
	census     search.Census
	filter     kindFilter
	kept       int64 // by the filter
	unresolved map[growth.Kind]*sample
}

func newGallery(family *search.Family, budget search.Budget) *gallery {
	return &gallery{
		family: family, budget: budget, summary: search.NewSummary(maxCards), unresolved: map[growth.Kind]*sample{},
	}
}

// Add offers a record. Records come in the family's order.
func (g *gallery) Add(r search.Record) {
	g.summary.Add(r)
	g.census.Add(r)
	if !g.filter.keeps(r) {
		return
	}
	if g.kept++; r.Verdict == analysis.Unresolved {
		if g.unresolved[r.Kind()] == nil {
			g.unresolved[r.Kind()] = &sample{}
		}
		g.unresolved[r.Kind()].add(r)
	}
}

// Cards returns the number of cases that the page shows.
func (g *gallery) Cards() int { return int(min(g.kept, maxCards)) }

// pick takes the longest periods and the latest onsets by turns, and gives the
// unresolved a third of the page, or what is left.
func (g *gallery) pick() []search.Record {
	var picked []search.Record
	taken := map[int]bool{}
	room := maxCards - int(min(g.summary.Unresolved, maxCards/3))
	for i := range g.summary.Longest {
		for _, r := range []search.Record{g.summary.Longest[i], g.summary.Latest[i]} {
			if !taken[r.N] && len(picked) < room && g.filter.keeps(r) {
				picked = append(picked, r)
				taken[r.N] = true
			}
		}
	}
	// Kinds share the room alike. The rarest goes first, to pass on what it cannot use.
	kinds := slices.Sorted(maps.Keys(g.unresolved))
	slices.SortStableFunc(kinds, func(a, b growth.Kind) int {
		return len(g.unresolved[a].records) - len(g.unresolved[b].records)
	})
	for i, kind := range kinds {
		s, share := g.unresolved[kind], (maxCards-len(picked))/(len(kinds)-i)
		picked = append(picked, s.spread(min(len(s.records), share))...)
	}
	return picked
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

// caseName tells a case from the others of its family.
func caseName(c search.Case) string {
	if c.Size != "" {
		return fmt.Sprint("seed ", c.Seed)
	}
	return words.Clip(c.Rule, 60)
}
