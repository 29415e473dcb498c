package league

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/tool/page"
	"github.com/formic-lab/formic/internal/words"
)

// mostListed keeps a page to what a browser opens in a few seconds: 60 entries on 28 worlds.
const mostListed = 100_000

//go:embed page.html
var pageText string

//go:embed feedback.html
var feedbackText string

func layout() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"head":  func(title string) template.HTML { return template.HTML(page.Head(title)) },
		"whole": words.Number[int],
		"share": share, "interval": interval, "percent": percent, "count": words.Count[int],
		"hundred": func(x float64) string { return fmt.Sprintf("%.1f", 100*x) },
	}).Parse(pageText + feedbackText))
}

// A meeting is all the matches of two entries. The page shows one at a time.
type meeting struct {
	ID, First, Second string
	tournament.Record // of the first
	Games             []listedMatch
}

// A crossRow is an entry's row of the cross table.
type crossRow struct {
	Name  string
	Cells []*meeting // nil where they have not met
}

// WriteHTML writes the report as a page that needs no other file and no script.
func (r *Report) WriteHTML(w io.Writer) error {
	var cross []crossRow
	var meetings []*meeting
	byPair, links := map[[2]int]*meeting{}, map[string]string{}
	gauntlet := r.tournament.Plan().Gauntlet
	for _, s := range r.standings {
		if gauntlet && s.Entry != 0 {
			continue
		}
		line := crossRow{r.name(s), make([]*meeting, len(r.standings))}
		for i, foe := range r.standings {
			record, met := s.Against[foe.Entry]
			if !met {
				continue
			}
			pair := pairOf(s.Entry, foe.Entry)
			id := fmt.Sprintf("m%d-%d", pair[0]+1, pair[1]+1)
			line.Cells[i] = &meeting{ID: id, First: line.Name, Second: r.name(foe), Record: record}
			if byPair[pair] == nil {
				byPair[pair] = line.Cells[i]
				meetings = append(meetings, line.Cells[i])
			}
			if gauntlet { // there is no cross table, so the names lead to the matches
				links[r.name(foe)] = id
			}
		}
		cross = append(cross, line)
	}
	listed := r.list(byPair)
	return layout().Execute(w, map[string]any{
		"Title": r.title(), "Setting": r.setting(), "Method": r.method(), "Left": r.Left(), "LeftOut": r.LeftOut,
		"Gauntlet": gauntlet, "Rows": r.rows(), "Links": links, "Cross": cross, "Meetings": meetings,
		"Unlisted": r.played - listed, "Alike": r.Alike, "Parts": r.parts,
	})
}

func pairOf(a, b int) [2]int { return [2]int{min(a, b), max(a, b)} }

// list gives the meetings their matches, the same number each, and returns how many in all.
func (r *Report) list(meetings map[[2]int]*meeting) (listed int) {
	each := max(2, mostListed/cmp.Or(len(meetings), 1)&^1) // even, for the two colours
	for m, score := range r.tournament.Scores() {
		if to := meetings[pairOf(m.Red, m.Black)]; len(to.Games) < each {
			to.Games = append(to.Games, r.listed(m, score))
			listed++
		}
	}
	return listed
}
