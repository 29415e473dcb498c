package searchtool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/batch"
	"github.com/formic-lab/formic/internal/tool/page"
	"github.com/formic-lab/formic/internal/words"
)

// The most tallies that are printed, and that a gallery shows.
const (
	talliesPrinted = 20
	talliesShown   = 100
)

// nameSoups gives names to the soups that an earlier run left without, until that is done or ctx ends.
func (c *searchCommand) nameSoups(ctx context.Context) error {
	if c.ledger.unnamed == 0 {
		return nil
	}
	var unnamed []search.Record
	err := c.ledger.Each(func(r search.Record) error {
		if r.Unnamed() {
			unnamed = append(unnamed, r)
		}
		return nil
	})
	if err != nil {
		return err
	}
	bar := c.env.Progress("soup", int64(len(unnamed)))
	defer bar.Close()
	task := batch.NewFunc("ant.name", func(ctx context.Context, r search.Record) (search.Record, error) {
		// The run that resolved it may have had more memory than this one.
		return r.Named(ctx, c.search.Family.Lattice, max(c.search.Budget.Memory, ant.DefaultMemory))
	})
	named := int64(0)
	err = task.Each(ctx, c.cores(), slices.Values(unnamed), func(_ int, r search.Record) error {
		named++
		bar.Set(named)
		return c.ledger.Add([]search.Record{r})
	})
	if errors.Is(err, ctx.Err()) {
		return nil
	}
	return err
}

// tallies returns the census, or nil if the search is not of soups.
func (g *gallery) tallies() []search.Tally {
	if g.family.Soup == (search.Soup{}) {
		return nil
	}
	return g.census.Tallies()
}

func describeCensus(tallies []search.Tally) string {
	highways := 0
	for _, t := range tallies {
		if t.Verdict == analysis.Highway {
			highways++
		}
	}
	text := "Census: " + words.Count(highways, "distinct highway")
	if cycles := len(tallies) - highways; cycles > 0 {
		text += " and " + words.Count(cycles, "distinct cycle")
	}
	return text
}

// percentage keeps a rare highway from 0%, and a common one from 100%.
func percentage(share float64) string {
	places := 1
	for least := 0.001; share < 1 && min(share, 1-share) < least; least /= 10 {
		places++
	}
	return fmt.Sprintf("%.*f%%", places, 100*share)
}

func describeDrift(drift []int64) string {
	return "(" + strings.ReplaceAll(strings.Trim(fmt.Sprint(drift), "[]"), " ", ",") + ")"
}

func printCensus(text *strings.Builder, tallies []search.Tally) {
	if len(tallies) == 0 {
		return
	}
	fmt.Fprintf(text, "\n%s.\n", describeCensus(tallies))
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "name\tverdict\tperiod\tdrift\tsoups\tshare\tseed")
	for _, t := range tallies[:min(len(tallies), talliesPrinted)] {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\t%d\n", t.Name, t.Verdict, words.Number(t.Period),
			describeDrift(t.Drift), words.Number(t.Count), percentage(t.Share), t.Seed)
	}
	_ = table.Flush() // a builder cannot fail
	if more := len(tallies) - talliesPrinted; more > 0 {
		fmt.Fprintf(text, "--json lists %s more.\n", words.Number(more))
	}
}

// censusRecords returns the soups whose pictures the census shows.
func (g *gallery) censusRecords() (records []search.Record) {
	tallies := g.tallies()
	for _, t := range tallies[:min(len(tallies), talliesShown)] {
		records = append(records, t.Record())
	}
	return records
}

func (g *gallery) addCensus(b *page.Builder, pictures map[int]casePicture) {
	tallies := g.tallies()
	if len(tallies) == 0 {
		return
	}
	b.Addf("<details open><summary>%v.", describeCensus(tallies))
	if len(tallies) > talliesShown {
		b.Addf(" Here are the %v commonest.", talliesShown)
	}
	b.Addf("</summary>\n<section>")
	for _, t := range tallies[:min(len(tallies), talliesShown)] {
		picture := pictures[t.Soonest.N]
		b.Addf("\n<figure>")
		openCard(b, picture)
		b.Addf("%v</h2>\n<dl><dt>verdict<dd>%v<dt>period<dd>%v<dt>drift<dd>%v", t.Name, t.Verdict,
			words.Number(t.Period), describeDrift(t.Drift))
		b.Addf("<dt>soups<dd>%v<dt>share<dd>%v<dt>seed<dd>%v", words.Number(t.Count), percentage(t.Share), t.Seed)
		g.closeCard(b, t.Soonest, picture)
	}
	b.Addf("\n</section></details>")
}
