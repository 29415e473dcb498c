package league

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/tool/page"
	"github.com/formic-lab/formic/internal/words"
)

// mostListed keeps a page to what a browser opens in a few seconds: 60 entries on 28 worlds.
const mostListed = 100_000

//go:embed page.html
var pageText string

var layout = template.Must(template.New("page").Funcs(template.FuncMap{
	"head":  func(title string) template.HTML { return template.HTML(page.Head(title)) },
	"whole": words.Number[int],
	"share": share, "interval": interval, "percent": percent, "matches": Matches,
	"hundred": func(x float64) string { return fmt.Sprintf("%.1f", 100*x) },
}).Parse(pageText))

// A meeting is all the matches of two entries. The page shows one at a time.
type meeting struct {
	ID, First, Second string
	tournament.Record // of the first
	Games             []game
}

type game struct {
	World, Red, Black, Winner, Command string
	Seed                               uint32
	Score                              colony.Score
}

// A crossRow is an entry's row of the cross table.
type crossRow struct {
	Place int
	Name  string
	Cells []crossCell
}

type crossCell struct {
	Meeting, Foe string // no meeting if they have not met
	tournament.Record
}

// WriteHTML writes the report as a page that needs no other file and no script.
func (r *Report) WriteHTML(w io.Writer) error {
	var cross []crossRow
	var meetings []*meeting
	byPair, byName := map[[2]int]*meeting{}, map[string]string{}
	gauntlet := r.tournament.Plan().Gauntlet
	for i, s := range r.standings {
		if gauntlet && s.Entry != 0 {
			continue
		}
		line := crossRow{Place: i + 1, Name: r.name(s)}
		for _, foe := range r.standings {
			record, met := s.Against[foe.Entry]
			cell := crossCell{Foe: r.name(foe), Record: record}
			pair := pairOf(s.Entry, foe.Entry)
			if met {
				cell.Meeting = fmt.Sprintf("m%d-%d", pair[0]+1, pair[1]+1)
				byName[cell.Foe] = cell.Meeting
			}
			if met && byPair[pair] == nil {
				byPair[pair] = &meeting{ID: cell.Meeting, First: line.Name, Second: cell.Foe, Record: record}
				meetings = append(meetings, byPair[pair])
			}
			line.Cells = append(line.Cells, cell)
		}
		cross = append(cross, line)
	}
	listed := r.list(byPair)
	if gauntlet {
		cross = nil // the table's names lead to the matches
	} else {
		clear(byName)
	}
	return layout.Execute(w, map[string]any{
		"Title": r.title(), "Setting": r.setting(), "Method": r.method(), "Left": r.Left(), "LeftOut": r.LeftOut,
		"Gauntlet": gauntlet, "Rows": r.rows(), "Links": byName, "Cross": cross, "Meetings": meetings,
		"Unlisted": r.played - listed,
	})
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// list gives the meetings their matches, the same number each, and returns how many in all.
func (r *Report) list(meetings map[[2]int]*meeting) (listed int) {
	each := max(2, mostListed/cmp.Or(len(meetings), 1)&^1) // even, for the two colours
	for m, score := range r.tournament.Scores() {
		if to := meetings[pairOf(m.Red, m.Black)]; len(to.Games) < each {
			to.Games = append(to.Games, game{r.Worlds[m.Board].Name, r.Entries[m.Red].Name, r.Entries[m.Black].Name,
				score.Winner(), r.command(m), r.tournament.Plan().Seeds[m.Seed], score})
			listed++
		}
	}
	return listed
}
