package antroom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/search"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/searchtool"
)

const (
	// The largest sweeps that are listed here, which takes a moment that cannot be cut short.
	maxWords = 1 << 14 // of turns, with mirror images and repeats
	maxMoves = 4       // of a table: its states times its colours

	maxSearchSteps = 1e8
	usualSteps     = 1e6
	searchMemory   = stage.MaxMemory / ant.Lanes
	// searchBatch is the rules that are analysed between updates of the page.
	searchBatch = 4 * ant.Lanes
	// keepTime is how often the results of a search that is running are put in the document.
	keepTime = time.Second
)

// A searcher runs a search, or opens one's results, and shows them a page at a time.
type searcher struct {
	sweep ants.Sweep
	steps int64

	running  bool
	searched string        // of a search that was run here: its steps, and then its family in words
	file     *stage.Handed // of the results, or nil
	kept     time.Time     // when that was written
	results
}

func newSearcher() searcher {
	return searcher{steps: usualSteps, results: results{verdict: "all", order: "period"}}
}

// state is what a document holds of the searcher beside its controls and its file.
func (s *searcher) state() setting.Table {
	running := func(text string) error {
		on, err := parse.OnOff(text)
		s.running = on && s.searched != ""
		return err
	}
	return setting.Table{
		setting.Custom("searched", func() string { return s.searched }, s.setSearched),
		stage.Linked("searching", s.running, "on", running),
		setting.Of(&s.page, "search-page", setting.Whole(0, maxResults), ""),
		setting.Of(&s.picked, "search-picked", setting.Words(""), ""),
	}
}

func (s *searcher) setSearched(text string) error {
	if s.file == nil || stepsOf(text) == 0 {
		return errors.New("it names no search that is kept")
	}
	s.searched = text
	return nil
}

// stepsOf returns those with which a searcher's searched begins, or 0.
func stepsOf(searched string) int64 {
	text, _, _ := strings.Cut(searched, " ")
	steps, err := parse.Count(1, maxSearchSteps)(text)
	if err != nil {
		return 0
	}
	return steps
}

// table has a prefix on each name, since a world has settings of the same names.
func (s *searcher) table() setting.Table {
	steps := setting.New("N", parse.Count(1, maxSearchSteps)).Shown(count)
	rows := append(s.filters(), setting.Of(&s.steps, "steps", steps, "").Labelled("Steps for each"))
	rows = append(rows, s.sweep.Table().Labelled().Clearable("colours", "states", "turns")...)
	for i := range rows {
		rows[i].Name = "search-" + rows[i].Name
	}
	return rows
}

// search starts the sweep on the room's lattice, goes on with it, or stops the one that is running.
func (r *room) search() error {
	s := &r.searcher
	if s.running {
		s.running = false
		r.host.Go("search", nil)
		return r.keepResults()
	}
	sweep := s.sweep
	sweep.Lattice = r.run.world.Lattice()
	family, err := familyOf(sweep)
	if err != nil {
		return err
	}
	searched := count(s.steps) + " " + family.String()
	if searched != s.searched || s.summary == nil {
		r.dropResults()
		s.searched = searched
		s.reset(family.Spec, sweep.Lattice)
	}
	r.searchOn(family)
	return r.keepResults()
}

func familyOf(sweep ants.Sweep) (*search.Family, error) {
	colours, turns, err := sweep.Choose()
	if err != nil {
		return nil, fmt.Errorf("the turns: %w", err)
	}
	moves := max(1, sweep.States[1]) * colours[1]
	if math.Pow(float64(len(turns)), float64(moves)) > maxWords || sweep.States[1] > 0 && moves > maxMoves {
		return nil, errors.New("that family is too large for here: use fewer colours, states or turns, " +
			"or run formic ant search and open its results")
	}
	return sweep.Family()
}

// swept returns the sweep of the results. Its turns are as the family spells them, not as they were typed.
func (s *results) swept() ants.Sweep {
	spec := s.spec
	return ants.Sweep{Lattice: s.lattice, States: spec.States, Colours: spec.Colours, Turns: setting.Given(spec.Turns)}
}

// args returns the command of a search that was run here, or nil.
func (s *searcher) args() []string {
	if s.searched == "" || s.summary == nil {
		return nil
	}
	sweep := s.swept()
	c := stage.Command{Args: []string{"ant", "search"}}
	c.AddIf(s.lattice != grid.Square, "lattice", s.lattice.String())
	c.AddChanged(sweep.Table(), new(ants.Sweep).Table())
	c.Add("--steps", count(stepsOf(s.searched)))
	return c.Args
}

// searchOn analyses the next few rules, and then does so again.
func (r *room) searchOn(family *search.Family) {
	s := &r.searcher
	first, steps := len(s.records), stepsOf(s.searched)
	s.running = first < family.Count
	if !s.running {
		return
	}
	found := make([]search.Record, min(searchBatch, family.Count-first))
	r.host.Go("search", func(ctx context.Context) func() error {
		err := analysis.Batch(ctx, len(found), func(i int) (*ant.World, error) {
			return family.Case(first+i).World(ctx, family.Lattice, searchMemory)
		}, steps, func(i int, result analysis.Result, _ *ant.World) {
			found[i] = search.Record{Case: family.Case(first + i), Result: result}
		})
		return func() error {
			s.running = false
			if err == nil {
				s.add(found)
				r.searchOn(family)
			}
			if s.running && time.Since(s.kept) < keepTime {
				return nil
			}
			return cmp.Or(r.keepResults(), err)
		}
	})
}

// keepResults puts in the document what the search has found so far.
func (r *room) keepResults() error {
	s := &r.searcher
	if s.summary == nil { // they are still being read
		return nil
	}
	data, err := searchtool.FormatResults(s.spec, s.records)
	if err == nil {
		s.file, s.kept = r.host.Keep("", data), time.Now()
	}
	return err
}

// dropResults makes way for others.
func (r *room) dropResults() {
	s := &r.searcher
	if len(s.records) > 0 {
		r.host.Lose("the earlier search's results")
	}
	r.host.Go("search", nil)
	r.host.Go("results", nil)
	s.running, s.searched = false, ""
	s.page, s.picked = 0, ""
}

// read returns a function that shows a file's results.
func (s *results) read(ctx context.Context, file *stage.Handed) (show func(), err error) {
	spec, records, err := searchtool.ReadResults(ctx, file.Data, maxResults)
	l, badLattice := grid.ParseLattice(spec.Lattice)
	if err := cmp.Or(err, badLattice); err != nil {
		return nil, fmt.Errorf("%s: %w", titleOf(file), err)
	}
	return func() {
		s.reset(spec, l)
		s.add(records)
	}, nil
}

// openResults reads a new file at once, so that a bad one changes nothing.
func (r *room) openResults(file *stage.Handed) error {
	s := &r.searcher
	if file == s.file {
		return nil
	}
	show, err := s.read(context.Background(), file)
	if err == nil {
		r.dropResults()
		s.file = file
		show()
	}
	return err
}

// setResults reads a document's results beside the room, and goes on with a search that was running.
func (r *room) setResults(file *stage.Handed) error {
	s := &r.searcher
	r.dropResults()
	s.file = file
	r.host.Go("results", func(ctx context.Context) func() error {
		show, err := s.read(ctx, file)
		return func() error {
			running := s.running
			s.running = false
			if err != nil {
				return err
			}
			show()
			if !running {
				return nil
			}
			family, err := familyOf(s.swept())
			if err == nil {
				r.searchOn(family)
			}
			return err
		}
	})
	return nil
}

func (s *searcher) section(l grid.Lattice, palette string) stage.Section {
	usual, _, _ := ants.Sweep{Lattice: l, States: s.sweep.States, Turns: s.sweep.Turns}.Choose() // search says why not
	start := stage.NewButton("search", "Search the "+l.String()+" lattice", "play", "")
	if s.running {
		start.Label, start.Icon = "Stop searching", "stop"
	}
	plain := stage.ControlsOf(s.table())
	found := s.controls(plain, palette)
	field := func(name, usual string) stage.Control { return plain.Take(name).As(stage.Text).Showing(usual).Halved() }
	sweep := []stage.Control{
		field("search-colours", ants.ShowRange(usual)), field("search-turns", "the usual"),
		field("search-states", "letter rules"), field("search-steps", ""),
	}
	file := stage.NewFile("results", "Or open a search's results", titleOf(s.file), ".jsonl")
	file.Hint = "From formic ant search -o found.jsonl. A link holds only the one that you pick."
	controls := slices.Concat(sweep, plain.Rest(), []stage.Control{start, file}, found)
	return stage.Section{Title: "Search", Folded: true, Controls: controls}
}
