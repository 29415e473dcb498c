package searchtool

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/formic-lab/formic/ant/search"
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
	Census  []search.Tally  `json:"census,omitzero"`  // of soups
	Matches []search.Record `json:"matches,omitzero"` // the first that --kind keeps

	matching int64  // how many it keeps
	ledger   string // its path
	notes    string // for people, even beside the document
}

// notes says what the figures leave out.
func (c *searchCommand) notes(r searchReport) (text string) {
	if r.Repeats > 0 {
		first := c.family.firstRepeat
		text += fmt.Sprintf("Left out %s that an earlier one mirrors or repeats: the first is %s, for %s.\n",
			words.Count(r.Repeats, "listed rule"), words.Clip(first.Rule, 60), words.Clip(first.Of, 60))
	}
	if r.CutShort > 0 {
		text += fmt.Sprintf("Memory cut %s short: raise --memory to go further.\n", words.Count(r.CutShort, r.Noun()))
	}
	if r.Kindless > 0 && r.Left == 0 {
		text += fmt.Sprintf("No kind is known for %s from an older, deeper search: repeat its --steps and --memory.\n",
			words.Count(r.Kindless, r.Noun()))
	}
	unnamed := r.Highways + r.Cycles
	for _, t := range r.Census {
		unnamed -= t.Count
	}
	if r.Census != nil && unnamed > 0 {
		text += fmt.Sprintf("The census was interrupted, and lacks %s.\n", words.Count(unnamed, "soup"))
	}
	if r.Left > 0 {
		fix := "the same command goes on from here"
		if r.ledger == "" && !c.env.Cluster {
			fix = "with -o found.jsonl a search can go on later"
		}
		text += fmt.Sprintf("Interrupted with %s to go; %s.\n", words.Count(r.Left, r.Noun()), fix)
	}
	return text
}

func (r searchReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, for %s each:\n%s, %s and %s unresolved.\n", r.Spec, words.Count(r.Steps, "step"),
		words.Count(r.Highways, "highway"), words.Count(r.Cycles, "cycle"), words.Number(r.Unresolved))
	if kinds := describeKinds(r.Summary); kinds != "" {
		fmt.Fprintln(&text, kinds)
	}
	if r.Matches != nil {
		printMatches(&text, r.Matches, r.matching)
	} else {
		r.printLeaders(&text)
	}
	printCensus(&text, r.Census)
	if r.Resumed > 0 {
		fmt.Fprintf(&text, "%s already held %s of the results.\n", r.ledger, words.Number(r.Resumed))
	}
	return text.String() + r.notes
}

func (r searchReport) printLeaders(text *strings.Builder) {
	if len(r.Latest) == 0 {
		return
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	rank := func(title string, records []search.Record) {
		fmt.Fprintf(table, "\n%s\tverdict\tperiod\tonset\n", title)
		for _, leader := range records {
			fmt.Fprintf(table, "%s\t%s\t%s\t%s\n",
				caseName(leader.Case), leader.Verdict, words.Number(leader.Period), words.Number(leader.Onset))
		}
	}
	// A few fit in one ranking.
	if r.Highways+r.Cycles > searchLeaders {
		rank("Longest periods", r.Longest)
	}
	rank("Latest onsets", r.Latest)
	_ = table.Flush() // a builder cannot fail
	fmt.Fprintf(text, "\nTo look closer: %s\n", words.Clip(analyzeCommand(r.Spec, r.Latest[0].Case), 400))
}
