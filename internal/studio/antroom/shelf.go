package antroom

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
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
	"family": func(a, b search.Record) int { return a.N - b.N },
}

// A shelf is the results of a search, and the page of them that is shown.
type shelf struct {
	spec    search.Spec
	lattice grid.Lattice
	records []search.Record // in the family's order
	summary *search.Summary // nil until there is a search

	verdict, order, containing string
	matches                    []int // of the records
	page                       int
	picked                     string

	// What each place on the page has a picture of, and has been asked to.
	drawn, wanted [pageLength]likeness
}

// A likeness is what decides a card's picture.
type likeness struct {
	search.Case
	lattice grid.Lattice
	steps   int64
	palette string
}

func (s *shelf) stock(spec search.Spec, l grid.Lattice, records []search.Record) {
	s.spec, s.lattice, s.records, s.summary, s.page, s.picked = spec, l, nil, search.NewSummary(1), 0, ""
	s.add(records)
}

func (s *shelf) add(records []search.Record) {
	for _, r := range records {
		s.summary.Add(r)
	}
	s.records = append(s.records, records...)
	s.sift()
}

func (s *shelf) set(name, value string) (err error) {
	switch name {
	case "verdict":
		err = parse.Into(&s.verdict, parse.OneOf("all", string(analysis.Highway), string(analysis.Cycle), string(analysis.Unresolved)), value)
	case "order":
		err = parse.Into(&s.order, parse.OneOf("period", "onset", "family"), value)
	case "containing":
		s.containing = value
	default:
		err = stage.ErrNoSetting
	}
	if err == nil {
		s.page = 0
		s.sift()
	}
	return err
}

func (s *shelf) sift() {
	s.matches = s.matches[:0]
	part, order := strings.ToUpper(s.containing), orders[s.order]
	for i, r := range s.records {
		if (s.verdict == "all" || s.verdict == string(r.Verdict)) && strings.Contains(r.Rule, part) {
			s.matches = append(s.matches, i)
		}
	}
	slices.SortFunc(s.matches, func(a, b int) int { return order(s.records[a], s.records[b]) })
}

func (s *shelf) lastPage() int  { return max(0, len(s.matches)-1) / pageLength }
func (s *shelf) turn(pages int) { s.page = max(0, min(s.page+pages, s.lastPage())) }

func (s *shelf) shown() []int {
	return s.matches[s.page*pageLength : min((s.page+1)*pageLength, len(s.matches))]
}

// recipeOf returns the start of a case, which may have come from anyone's file.
func recipeOf(c search.Case, l grid.Lattice) (recipe, error) {
	rule, err := ant.ParseRule(l, c.Rule)
	if err != nil || c.Soup == (search.Soup{}) {
		return plainRecipe(rule), err
	}
	soup := plainRecipe(rule)
	soup.seed = c.Seed
	if soup, err = soup.with("size", c.Size); err != nil {
		return soup, err
	}
	return soup.with("soup", fmt.Sprint(c.Density))
}

func (r *room) openResult(number string) error {
	s := &r.finder.shelf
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

func cardName(place int) string { return "found-" + strconv.Itoa(place) }

// drawResults has pictures drawn for the cards that lack them.
func (r *room) drawResults() {
	s := &r.finder.shelf
	var wanted [pageLength]likeness
	for place, i := range s.shown() {
		wanted[place] = likeness{s.records[i].Case, s.lattice, min(ants.Moment(s.records[i].Result), maxThumbnailSteps), pagePalette(r.host.View())}
	}
	if wanted != s.wanted {
		s.wanted = wanted
		r.drawNextCard()
	}
}

func (r *room) drawNextCard() {
	s := &r.finder.shelf
	for place, like := range s.wanted {
		if like == s.drawn[place] || like.N == 0 {
			continue
		}
		r.host.Go("cards", func(ctx context.Context) func() error {
			var img image.Image
			if c, err := recipeOf(like.Case, like.lattice); err == nil {
				img = thumbnail(ctx, c, like.steps, like.palette)
			}
			return func() error {
				if s.drawn[place] = like; img == nil {
					img = image.NewAlpha(image.Rect(0, 0, 4, 3)) // picking it says what is wrong
				}
				r.host.Picture(cardName(place), img)
				r.drawNextCard()
				return nil
			}
		})
		return
	}
}

func (s *shelf) card(place int, r search.Record) stage.Choice {
	card := stage.Choice{Value: strconv.Itoa(r.N), Label: words.Clip(r.Rule, 80), Hint: string(r.Verdict)}
	if r.Soup != (search.Soup{}) {
		card.Label = fmt.Sprint("Seed ", r.Seed)
	}
	switch {
	case r.Verdict == analysis.Unresolved:
	case s.order == "onset":
		card.Hint = "onset " + words.Number(r.Onset)
	case r.Verdict == analysis.Cycle:
		card.Hint = "cycle of " + words.Number(r.Period)
	default:
		card.Hint = "period " + words.Number(r.Period)
	}
	if s.drawn[place] == s.wanted[place] {
		card.Picture = cardName(place)
	}
	return card
}

func (s *shelf) controls() []stage.Control {
	if s.summary == nil {
		return nil
	}
	note := stage.Control{Kind: stage.Note, Name: "summary", Value: words.Clip(s.spec.String(), 200), Facts: []stage.Fact{
		{Label: "Highways", Value: words.Number(s.summary.Highways)},
		{Label: "Cycles", Value: words.Number(s.summary.Cycles)},
		{Label: "Unresolved", Value: words.Number(s.summary.Unresolved)},
	}}
	if left := int64(s.spec.Count) - s.summary.Total(); left > 0 {
		note.Facts = append(note.Facts, stage.Count("Not yet tried", left))
	}
	cards := stage.Control{Kind: stage.Cards, Name: "found", Label: "Nothing matches", Value: s.picked}
	for place, i := range s.shown() {
		cards.Choices = append(cards.Choices, s.card(place, s.records[i]))
		cards.Label = fmt.Sprintf("%s to %s of %s", words.Number(int64(s.page*pageLength+1)), words.Number(int64(s.page*pageLength+place+1)), words.Number(int64(len(s.matches))))
	}
	earlier, later := stage.NewButton("earlier", "Previous", "", ""), stage.NewButton("later", "Next", "", "")
	earlier.Disabled, later.Disabled = s.page == 0, s.page == s.lastPage()
	return slices.Concat([]stage.Control{note}, halves(
		stage.Control{Kind: stage.Select, Name: "search-verdict", Label: "Show", Value: s.verdict, Choices: choices(
			"all", "All", string(analysis.Highway), "Highways", string(analysis.Cycle), "Cycles", string(analysis.Unresolved), "Unresolved")},
		stage.Control{Kind: stage.Select, Name: "search-order", Label: "First", Value: s.order, Choices: choices(
			"period", "Longest period", "onset", "Latest onset", "family", "Simplest")},
	), []stage.Control{{Kind: stage.Text, Name: "search-containing", Label: "Rules that contain", Value: s.containing}, cards}, halves(earlier, later))
}
