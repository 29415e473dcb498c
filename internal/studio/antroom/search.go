package antroom

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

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
)

// A searcher runs a search, or opens one's results, and shows them a page at a time.
type searcher struct {
	sweep ants.Sweep
	steps int64

	running bool
	args    []string // of a search that was run here
	file    string   // or else the name of the file
	results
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

// search starts the sweep on the room's lattice, or stops the one that is running.
func (r *room) search() error {
	s := &r.searcher
	if s.running {
		s.running = false
		r.host.Go("results", nil)
		return nil
	}
	sweep, steps := s.sweep, s.steps
	sweep.Lattice = r.run.world.Lattice()
	colours, turns, err := sweep.Choose()
	if err != nil {
		return fmt.Errorf("the turns: %w", err)
	}
	moves := max(1, sweep.States[1]) * colours[1]
	if math.Pow(float64(len(turns)), float64(moves)) > maxWords || sweep.States[1] > 0 && moves > maxMoves {
		return errors.New("that family is too large for here: use fewer colours, states or turns, " +
			"or run formic ant search and open its results")
	}
	s.running = true
	r.host.Go("results", func(context.Context) func() error {
		family, err := sweep.Family()
		return func() error {
			s.running = false
			if err == nil {
				s.file, s.args = "", sweepArgs(sweep, family.Turns, steps)
				s.reset(family.Spec, sweep.Lattice)
				r.searchOn(family, steps)
			}
			return err
		}
	})
	return nil
}

// sweepArgs gives the turns as the family spells them, since what was typed may be any text.
func sweepArgs(s ants.Sweep, turns string, steps int64) []string {
	s.Turns.Value = turns
	args := []string{"ant", "search"}
	if s.Lattice != grid.Square {
		args = append(args, "--lattice", s.Lattice.String())
	}
	return slices.Concat(args, s.Table().Changed(new(ants.Sweep).Table()).Args(), []string{"--steps", count(steps)})
}

// searchOn analyses the next few rules, and then does so again.
func (r *room) searchOn(family *search.Family, steps int64) {
	s := &r.searcher
	first := len(s.records)
	found := make([]search.Record, min(searchBatch, family.Count-first))
	s.running = len(found) > 0
	if !s.running {
		return
	}
	r.host.Go("results", func(ctx context.Context) func() error {
		err := analysis.Batch(ctx, len(found), func(i int) (*ant.World, error) {
			return family.Case(first+i).World(ctx, family.Lattice, searchMemory)
		}, steps, func(i int, result analysis.Result, _ *ant.World) {
			found[i] = search.Record{Case: family.Case(first + i), Result: result}
		})
		return func() error {
			s.running = false
			if err == nil {
				s.add(found)
				r.searchOn(family, steps)
			}
			return err
		}
	})
}

func (r *room) openResults(name string, data []byte) {
	s := &r.searcher
	s.running = false
	data = bytes.Clone(data)
	r.host.Go("results", func(ctx context.Context) func() error {
		spec, records, err := searchtool.ReadResults(ctx, data, maxResults)
		l, badLattice := grid.ParseLattice(spec.Lattice)
		return func() error {
			if err := cmp.Or(err, badLattice); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			s.file, s.args = name, nil
			s.reset(spec, l)
			s.add(records)
			return nil
		}
	})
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
	file := stage.NewFile("results", "Or open a search's results", s.file, ".jsonl")
	file.Hint = "From formic ant search -o found.jsonl. A link holds only the one that you pick."
	controls := slices.Concat(sweep, plain.Rest(), []stage.Control{start, file}, found)
	return stage.Section{Title: "Search", Folded: true, Controls: controls}
}
