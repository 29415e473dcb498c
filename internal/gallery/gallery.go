// Package gallery shows the results of a search as one web page, which needs no
// other file and no script.
package gallery

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool/ants"
)

// MaxCards is the most cases on a page, which keeps it to a few megabytes.
const MaxCards = 900

// A Gallery picks the records to show.
type Gallery struct {
	family     *search.Family
	budget     search.Budget
	summary    *search.Summary
	unresolved []search.Record // every stride-th of them
	stride     int64
}

// New returns an empty gallery.
func New(family *search.Family, budget search.Budget) *Gallery {
	return &Gallery{family: family, budget: budget, summary: search.NewSummary(MaxCards), stride: 1}
}

// Add offers a record. Records come in the family's order.
func (g *Gallery) Add(r search.Record) {
	if r.Verdict == analysis.Unresolved && g.summary.Unresolved%g.stride == 0 {
		if g.unresolved = append(g.unresolved, r); len(g.unresolved) == 2*MaxCards {
			g.unresolved, g.stride = spread(g.unresolved, MaxCards), 2*g.stride
		}
	}
	g.summary.Add(r)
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
func (g *Gallery) Cards() int { return int(min(g.summary.Total(), MaxCards)) }

// pick takes the longest periods and the latest onsets by turns, and gives the
// unresolved a third of the page, or what is left.
func (g *Gallery) pick() []search.Record {
	var picked []search.Record
	taken := map[int]bool{}
	room := MaxCards - min(len(g.unresolved), MaxCards/3)
	for i := range g.summary.Longest {
		for _, r := range []search.Record{g.summary.Longest[i], g.summary.Latest[i]} {
			if !taken[r.N] && len(picked) < room {
				picked, taken[r.N] = append(picked, r), true
			}
		}
	}
	return append(picked, spread(g.unresolved, min(len(g.unresolved), MaxCards-len(picked)))...)
}

// A card is one case on the page. Style sheets sort by its ranks.
type card struct {
	search.Record
	ByPeriod, ByOnset int
	Picture           snap
	Command           string
}

// Write draws the pictures, replaying at most so many steps for each, and writes
// the page. It tells progress how many it has drawn.
func (g *Gallery) Write(ctx context.Context, w io.Writer, runner batch.Runner, steps int64, progress func(drawn int64)) error {
	var cards []*card
	for _, r := range g.pick() {
		cards = append(cards, &card{Record: r, Command: Command(g.family.Lattice, r.Case)})
	}
	slices.SortFunc(cards, func(a, b *card) int { return search.ByPeriod(a.Record, b.Record) })
	for i, c := range cards {
		c.ByPeriod = i
	}
	slices.SortFunc(cards, func(a, b *card) int { return search.ByOnset(a.Record, b.Record) })
	for i, c := range cards {
		c.ByOnset = i
	}
	slices.SortFunc(cards, func(a, b *card) int { return a.N - b.N })
	var shots []shot
	for _, c := range cards {
		shots = append(shots, shot{g.family.Lattice, c.Case, min(ants.Moment(c.Result), steps), g.budget.Memory})
	}
	var drawn int64
	err := task.Each(ctx, runner, slices.Values(shots), func(i int, s snap) error {
		cards[i].Picture = s
		drawn++
		progress(drawn)
		return nil
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, g.markup(cards))
	return err
}

// Command returns the command line that analyses a case again.
func Command(l grid.Lattice, c search.Case) string {
	command := "formic ant analyze " + c.Rule
	if strings.HasPrefix(c.Rule, "{") {
		command = "formic ant analyze '" + strings.ReplaceAll(c.Rule, "'", "") + "'"
	}
	if l != grid.Square {
		command += " --lattice " + l.String()
	}
	if c.Soup != (search.Soup{}) {
		command += fmt.Sprintf(" --soup %g --size %s --seed %d", c.Density, c.Size, c.Seed)
	}
	return command
}
