package league

import (
	"fmt"
	"math"
	"slices"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/words"
)

// A Report is how a tournament stands.
type Report struct {
	Roster
	tournament *tournament.Tournament
	standings  []tournament.Standing
	resumed    int
	played     int
	parts      []*part // of feedback, if any is wanted
}

// NewReport sums up t, in which earlier runs had played so many matches.
func NewReport(t *tournament.Tournament, roster Roster, resumed int) *Report {
	for _, things := range [][]Named{roster.Entries, roster.Worlds} {
		for i := range things {
			things[i].quoted = quote(things[i].Source) // once, for millions of matches
		}
	}
	return &Report{roster, t, t.Standings(), resumed, t.Played(), nil}
}

// Left returns the number of matches that have no result.
func (r *Report) Left() int { return r.tournament.Size() - r.played }

func (r *Report) name(s tournament.Standing) string { return r.Entries[s.Entry].Name }

func (r *Report) title() string {
	if r.tournament.Plan().Gauntlet {
		return r.Entries[0].Name + " against " + words.Count(len(r.Entries)-1, "other")
	}
	return words.Number(len(r.Entries)) + " entries"
}

func (r *Report) setting() string {
	plan := r.tournament.Plan()
	return fmt.Sprintf("%s, both colours, %s: %s of %s", words.Count(len(r.Worlds), "world"),
		words.Count(len(plan.Seeds), "seed"), words.Count(r.tournament.Size(), "match"), words.Count(plan.Rounds, "round"))
}

func (r *Report) method() string {
	if len(r.Worlds) < 2 {
		return "One world gives no interval, since its matches are not independent."
	}
	return "Intervals are Wilson's, with the variance taken between worlds."
}

func share(r tournament.Record) string {
	if r.Matches() == 0 {
		return "-"
	}
	return fmt.Sprintf("%.1f%%", 100*r.Share)
}

func interval(r tournament.Record) string {
	if r.High-r.Low == 1 {
		return "-"
	}
	return fmt.Sprintf("%.1f to %.1f", 100*r.Low, 100*r.High)
}

// percent is a cell of the cross table, where 0 and 100 mean every match. Halves
// round to even, so that opposite cells add up to 100.
func percent(r tournament.Record) int {
	if r.Share == 0 || r.Share == 1 {
		return int(100 * r.Share)
	}
	return min(max(int(math.RoundToEven(float64(50*r.Points)/float64(r.Matches()))), 1), 99)
}

// A row is a record, under the name of an entry.
type row struct {
	Rank int
	Name string
	tournament.Record
}

// rows returns the table that people read. In a gauntlet the others have not met, so it
// is the first entry's record against each, hardest first, and then against all.
func (r *Report) rows() (rows []row) {
	if !r.tournament.Plan().Gauntlet {
		for _, s := range r.standings {
			rows = append(rows, row{s.Rank, r.name(s), s.Record})
		}
		return rows
	}
	first := r.standings[slices.IndexFunc(r.standings, func(s tournament.Standing) bool { return s.Entry == 0 })]
	for _, s := range r.standings {
		if s.Entry != 0 {
			rows = append(rows, row{0, r.name(s), first.Against[s.Entry]})
		}
	}
	return append(rows, row{0, "all of them", first.Record})
}
