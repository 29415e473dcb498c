package league

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/words"
)

type tuneReport struct {
	Source  string   `json:"source"`
	Against []string `json:"against"`
	Seed    uint64   `json:"seed"`
	Budget  int      `json:"budget"`
	Rounds  int      `json:"rounds"`
	tune.Result
	Results string `json:"results"`
}

var tuneVerdicts = map[tune.Verdict]string{
	tune.Better:     "The tuned brain is better: it takes more points.",
	tune.MoreFood:   "The tuned brain has a better food margin, but a gain in points is not shown.",
	tune.NotShown:   "A gain is not shown: the difference may be chance. A larger --budget would tell more.",
	tune.Worse:      "The best candidate is worse than the original, whose values are kept.",
	tune.Unchanged:  "A gain is not shown: no candidate beat the original, whose values are kept.",
	tune.Unfinished: "Interrupted before the gain was measured; the same command goes on from here.",
}

func (r tuneReport) heading() string {
	against := words.Clip(words.List(r.Against, "and"), 200)
	return words.OneLine(fmt.Sprintf("Tuning %s against %s: up to %s of %s, seed %d.",
		r.Source, against, words.Count(r.Budget, "match"), words.Count(r.Rounds, "round"), r.Seed))
}

func (r tuneReport) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Raced %s; played %s", words.Count(r.Candidates, "candidate"), words.Count(r.Played, "match"))
	if r.Resumed > 0 {
		fmt.Fprintf(&text, ", of which %s already held %s", r.Results, words.Number(r.Resumed))
	}
	text.WriteString(".\n")
	if r.Dropped > 0 {
		fmt.Fprintf(&text, "Dropped %s that did not compile.\n", words.Count(r.Dropped, "candidate"))
	}
	width := len("Share of points")
	for _, p := range r.Params {
		width = max(width, len(p.Name))
	}
	tuned := "Tuned"
	if r.Verdict == tune.Unfinished {
		tuned = "So far"
	}
	row := func(name, before, after, note string) {
		fmt.Fprintf(&text, "%-*s  %8s  %8s  %s\n", width, name, before, after, note)
	}
	text.WriteString("\n")
	row("Parameter", "Original", tuned, "Range")
	for _, p := range r.Params {
		row(p.Name, fmt.Sprint(p.Original), fmt.Sprint(p.Tuned), fmt.Sprintf("%d..%d", p.Min, p.Max))
	}
	text.WriteString("\n")
	if r.Gain != nil {
		difference := func(name string, d tune.Difference, scale float64, unit string) {
			row(name, fmt.Sprintf("%.1f%s", d.Original*scale, unit), fmt.Sprintf("%.1f%s", d.Tuned*scale, unit),
				fmt.Sprintf("%+.1f (%+.1f to %+.1f)", d.Gain*scale, d.Low*scale, d.High*scale))
		}
		fmt.Fprintf(&text, "On %s that the search did not see, in both colours:\n",
			words.Count(r.Gain.Worlds, "world"))
		if r.Verdict == tune.Worse {
			tuned = "Rejected"
		}
		row("", "Original", tuned, "Gain (95% interval)")
		difference("Share of points", r.Gain.Share, 100, "%")
		difference("Food margin", r.Gain.Margin, 1, "")
		text.WriteString("\n")
	}
	return text.String() + tuneVerdicts[r.Verdict] + "\n"
}
