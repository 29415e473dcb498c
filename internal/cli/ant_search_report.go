package cli

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/gallery"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
)

// searchLeaders is the length of the summary's rankings.
const searchLeaders = 5

// A searchReport is how a search went. It is also the document of --json.
type searchReport struct {
	search.Spec
	search.Budget
	Resumed int `json:"resumed"`          // cases that earlier runs had settled
	Left    int `json:"left"`             // cases that Ctrl-C left undone
	Repeats int `json:"repeats,omitzero"` // listed rules that were left out
	*search.Summary

	lattice     grid.Lattice
	firstRepeat search.Repeat
	written     []record.Written
}

func (r searchReport) print(asJSON, clustered bool, ledger string) error {
	var notes strings.Builder
	if r.Repeats > 0 {
		fmt.Fprintf(&notes, "Left out %s that an earlier one mirrors or repeats: the first is %s, for %s.\n",
			words.Count(int64(r.Repeats), "listed rule"), words.Clip(r.firstRepeat.Rule, 60), words.Clip(r.firstRepeat.Of, 60))
	}
	if r.CutShort > 0 {
		fmt.Fprintf(&notes, "Memory cut %s short: raise --memory to go further.\n", words.Count(r.CutShort, r.Noun()))
	}
	if r.Left > 0 {
		fix := "the same command goes on from here"
		if ledger == "" && !clustered {
			fix = "with -o found.jsonl a search can go on later"
		}
		fmt.Fprintf(&notes, "Interrupted with %s to go; %s.\n", words.Count(int64(r.Left), r.Noun()), fix)
	}
	if asJSON {
		if r.Left > 0 {
			notes.WriteString(describeWritten(r.written))
		}
		fmt.Fprint(stderr, notes.String())
		return printJSON(r)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s, for %s each:\n%s, %s and %s unresolved.\n", r.Spec, words.Count(r.Steps, "step"),
		words.Count(r.Highways, "highway"), words.Count(r.Cycles, "cycle"), words.Number(r.Unresolved))
	r.printLeaders(&text)
	if r.Resumed > 0 {
		fmt.Fprintf(&text, "%s already held %s of the results.\n", ledger, words.Number(int64(r.Resumed)))
	}
	_, err := fmt.Fprint(stdout, text.String(), notes.String(), describeWritten(r.written))
	return failed(err)
}

func (r searchReport) printLeaders(text *strings.Builder) {
	if len(r.Latest) == 0 {
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	rank := func(title string, records []search.Record) {
		fmt.Fprintf(table, "\n%s\tverdict\tperiod\tonset\n", title)
		for _, leader := range records {
			name := words.Clip(leader.Rule, 60)
			if leader.Size != "" {
				name = fmt.Sprint("seed ", leader.Seed)
			}
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, leader.Verdict, words.Number(leader.Period), words.Number(leader.Onset))
		}
	}
	// A few fit in one ranking.
	if r.Highways+r.Cycles > searchLeaders {
		rank("Longest periods", r.Longest)
	}
	rank("Latest onsets", r.Latest)
	_ = table.Flush() // a builder cannot fail
	fmt.Fprintf(text, "\nTo look closer: %s\n", words.Clip(gallery.Command(r.lattice, r.Latest[0].Case), 400))
}
