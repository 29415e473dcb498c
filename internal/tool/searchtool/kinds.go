package searchtool

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/words"
)

// matchesListed is the most results of --kind that a report lists.
const matchesListed = 20

// A kindFilter keeps the records of some kinds of growth, or all records if it is empty.
type kindFilter []growth.Kind

func (f *kindFilter) setting() setting.Setting {
	return setting.List((*[]growth.Kind)(f), "kind", setting.OneOf(growth.Kinds()...),
		"list, tabulate and picture only this kind of growth: counter, shuttle, spiral, wedge or irregular")
}

func (f kindFilter) keeps(r search.Record) bool { return len(f) == 0 || slices.Contains(f, r.Kind()) }

// describeKinds counts the unresolved by kind, or returns "" if none has one.
func describeKinds(s *search.Summary) string {
	var counts []string
	for _, kind := range growth.Kinds() {
		switch n := s.Kinds[kind]; {
		case n > 0 && kind == growth.Irregular:
			counts = append(counts, words.Number(n)+" irregular")
		case n > 0:
			counts = append(counts, words.Count(n, string(kind)))
		}
	}
	if counts == nil {
		return ""
	}
	return "Observed, not proved: " + words.List(counts, "and") + "."
}

// printMatches lists the first records that --kind keeps, of so many in all.
func printMatches(text *strings.Builder, matches []search.Record, all int64) {
	if all == 0 {
		text.WriteString("\nNone is of that --kind.\n")
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nOf that --kind\tkind\tfrom step\tlaw")
	for _, r := range matches {
		fmt.Fprintf(table, "%s\t%s", caseName(r.Case), r.Kind())
		if law := r.Observed.Law; law != nil {
			fmt.Fprintf(table, "\t%s\t%s\n", words.Number(law.Onset), words.Clip(law.Step, 60))
		} else {
			fmt.Fprint(table, "\t-\t-\n")
		}
	}
	_ = table.Flush() // a builder cannot fail
	if more := all - int64(len(matches)); more > 0 {
		fmt.Fprintf(text, "-o found.csv lists %s more.\n", words.Number(more))
	}
}
