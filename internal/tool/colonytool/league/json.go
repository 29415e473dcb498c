package league

import (
	"bufio"
	"encoding/json"
	"io"

	"github.com/formic-lab/formic/colony/tournament"
)

type summaryJSON struct {
	Roster
	Seeds     []uint32       `json:"seeds"`
	Rounds    int            `json:"rounds"`
	Gauntlet  bool           `json:"gauntlet"`
	Played    int            `json:"played"`
	Resumed   int            `json:"resumed"`
	Left      int            `json:"left"`
	Standings []standingJSON `json:"standings"`
	Files     []string       `json:"files,omitempty"`
}

type standingJSON struct {
	Rank int    `json:"rank"`
	Name string `json:"name"`
	tournament.Record
	Against map[string]tournament.Record `json:"against"`
}

// WriteJSON writes the report as one document, with each match on a line of its own. It lists the files, if any.
func (r *Report) WriteJSON(w io.Writer, files []string) error {
	plan := r.tournament.Plan()
	summary := summaryJSON{r.Roster, plan.Seeds, plan.Rounds, plan.Gauntlet, r.played, r.resumed, r.Left(), nil, files}
	summary.LeftOut = append([]Absentee{}, r.LeftOut...)
	for _, s := range r.standings {
		against := map[string]tournament.Record{}
		for foe, record := range s.Against {
			against[r.Entries[foe].Name] = record
		}
		summary.Standings = append(summary.Standings, standingJSON{s.Rank, r.name(s), s.Record, against})
	}
	head, err := json.Marshal(summary)
	if err != nil {
		return err
	}
	// There may be millions of matches, so they are written one by one. Flush reports errors.
	out := bufio.NewWriter(w)
	separator := "\n"
	_, _ = out.WriteString(string(head[:len(head)-1]) + `,"matches":[`)
	for m, score := range r.tournament.Scores() {
		line, err := json.Marshal(r.listed(m, score))
		if err != nil {
			return err
		}
		_, _ = out.WriteString(separator + string(line))
		separator = ",\n"
	}
	_, _ = out.WriteString("]}\n")
	return out.Flush()
}
