package antroom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/growth"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/searchtool"
	"github.com/formic-lab/formic/internal/words"
)

const (
	maxResults = 200_000
	pageLength = 9
	// maxThumbnailSteps keeps a page of pictures to a moment.
	maxThumbnailSteps = 2e6
)

var orders = map[string]func(a, b search.Record) int{
	"period": search.ByPeriod,
	"onset":  search.ByOnset,
	"family": searchtool.ByNumber,
}

// results are those of a search, and the page of them that is shown.
type results struct {
	spec    search.Spec
	lattice grid.Lattice
	records []search.Record // in the family's order
	summary *search.Summary // nil until there is a search

	verdict, order, containing string
	matches                    []int // of the records
	page                       int
	picked                     string
	pictures                   stage.Gallery
}

// reset makes way for the records of another search.
func (s *results) reset(spec search.Spec, l grid.Lattice) {
	s.spec, s.lattice = spec, l
	s.records, s.matches = nil, nil
	s.summary = search.NewSummary(1)
}

func (s *results) add(records []search.Record) {
	for _, r := range records {
		s.summary.Add(r)
	}
	s.records = append(s.records, records...)
	s.filter()
}

func (s *results) filters() setting.Table {
	shown := []string{"all", string(analysis.Highway), string(analysis.Cycle), string(analysis.Unresolved)}
	for _, kind := range growth.Kinds() {
		shown = append(shown, string(kind))
	}
	return setting.Table{
		setting.Of(&s.verdict, "verdict", setting.OneOf(shown...), "").Labelled("Show"),
		setting.Of(&s.order, "order", setting.OneOf("period", "onset", "family"), "").Labelled("First"),
		setting.Of(&s.containing, "containing", setting.Words(""), "").Labelled("Rules that contain"),
	}.Then(func() {
		s.page = 0
		s.filter()
	})
}

func (s *results) filter() {
	s.matches = s.matches[:0]
	part := strings.ToUpper(s.containing)
	for i, r := range s.records {
		shown := s.verdict == "all" || s.verdict == string(r.Verdict) || s.verdict == string(kindOf(r.Result))
		if shown && strings.Contains(r.Rule, part) {
			s.matches = append(s.matches, i)
		}
	}
	order := orders[s.order]
	slices.SortFunc(s.matches, func(a, b int) int { return order(s.records[a], s.records[b]) })
}

func (s *results) lastPage() int  { return max(0, len(s.matches)-1) / pageLength }
func (s *results) turn(pages int) { s.page = max(0, min(s.page+pages, s.lastPage())) }

// first returns the place of the page among the matches. A document gives the page before they are read.
func (s *results) first() int { return min(s.page, s.lastPage()) * pageLength }

func (s *results) shown() []int {
	first := s.first()
	return s.matches[first:min(first+pageLength, len(s.matches))]
}

func (r *room) openResult(number string) error {
	s := &r.searcher.results
	i := slices.IndexFunc(s.records, func(r search.Record) bool { return strconv.Itoa(r.N) == number })
	if i < 0 {
		return errors.New("the search has no such result")
	}
	c, err := recipeOf(s.records[i].Case, s.lattice)
	if err == nil {
		err = r.open(c, ants.Moment(s.records[i].Result))
	}
	if err == nil {
		s.picked = number
	}
	return err
}

// cards names the pictures by their places, so that the page holds only a few.
func (s *results) cards(palette string) (cards []stage.Card) {
	for place, i := range s.shown() {
		steps := min(ants.Moment(s.records[i].Result), maxThumbnailSteps)
		cards = append(cards, thumbnail{s.records[i].Case, s.lattice, steps, palette}.card(fmt.Sprint("found-", place)))
	}
	return cards
}

func (s *results) choice(r search.Record, picture stage.Card) stage.Choice {
	card := stage.Choice{Value: strconv.Itoa(r.N), Label: words.Clip(r.Rule, 80), Hint: string(r.Verdict)}
	if r.Soup != (search.Soup{}) {
		card.Label = fmt.Sprint("Seed ", r.Seed)
	}
	switch {
	case r.Verdict == analysis.Unresolved:
		card.Hint = cmp.Or(string(kindOf(r.Result)), card.Hint)
	case s.order == "onset":
		card.Hint = "onset " + words.Number(r.Onset)
	case r.Verdict == analysis.Cycle:
		card.Hint = "cycle of " + words.Number(r.Period)
	default:
		card.Hint = "period " + words.Number(r.Period)
	}
	if s.pictures.Has(picture) {
		card.Picture = picture.Name
	}
	return card
}

// controls takes those of the filters from plain, even while there is nothing to show.
func (s *results) controls(plain *stage.Controls, palette string) []stage.Control {
	verdict := plain.Take("search-verdict").As(stage.Select).
		Relabelled("All", "Highways", "Cycles", "Unresolved", "Counters", "Shuttles", "Spirals", "Wedges")
	order := plain.Take("search-order").Relabelled("Longest period", "Latest onset", "Simplest").As(stage.Select)
	containing := plain.Take("search-containing")
	if s.summary == nil {
		return nil
	}
	note := stage.NewNote("summary", "", words.Clip(s.spec.String(), 200), stage.Count("Highways", s.summary.Highways),
		stage.Count("Cycles", s.summary.Cycles), stage.Count("Unresolved", s.summary.Unresolved))
	if left := int64(s.spec.Count) - s.summary.Total(); left > 0 {
		note.Facts = append(note.Facts, stage.Count("Not yet tried", left))
	}
	cards := stage.Cards.Of("found", "Nothing matches", s.picked)
	first := s.first() + 1
	for place, picture := range s.cards(palette) {
		cards.Choices = append(cards.Choices, s.choice(s.records[s.shown()[place]], picture))
		cards.Label = words.Number(first) + " to " + words.Number(first+place) + " of " + words.Number(len(s.matches))
	}
	earlier := stage.NewButton("earlier", "Previous", "", "").DisabledIf(s.page == 0)
	later := stage.NewButton("later", "Next", "", "").DisabledIf(s.page >= s.lastPage())
	return []stage.Control{note, verdict.Halved(), order.Halved(), containing, cards, earlier.Halved(), later.Halved()}
}
