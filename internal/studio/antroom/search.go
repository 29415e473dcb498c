package antroom

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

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

// A finder runs a search, or opens one's results, and shows them a page at a time.
type finder struct {
	sweep ants.Sweep
	steps int64

	running bool
	flags   stage.List // of a search that was run here
	file    string     // or else the name of the file
	shelf
}

func newFinder() finder {
	return finder{steps: usualSteps, shelf: shelf{verdict: "all", order: "period"}}
}

func (f *finder) set(name, value string) error {
	optional := func(text string) (search.Range, error) {
		if text == "" {
			return search.Range{}, nil
		}
		return ants.ParseRange(text)
	}
	switch name {
	case "colours":
		return parse.Into(&f.sweep.Colours, optional, value)
	case "states":
		return parse.Into(&f.sweep.States, optional, value)
	case "turns":
		f.sweep.Turns = setting.Optional[string]{Value: value, Given: value != ""}
		return nil
	case "steps":
		return parse.Into(&f.steps, parse.Count(1, maxSearchSteps), value)
	}
	return f.shelf.set(name, value)
}

func rangeText(r search.Range) string {
	switch r[0] {
	case 0:
		return ""
	case r[1]:
		return strconv.Itoa(r[0])
	}
	return fmt.Sprintf("%d-%d", r[0], r[1])
}

// search starts the sweep on the room's lattice, or stops the one that is running.
func (r *room) search() error {
	f := &r.finder
	if f.running {
		f.running = false
		r.host.Go("results", nil)
		return nil
	}
	sweep, steps := f.sweep, f.steps
	sweep.Lattice = r.run.world.Lattice()
	colours, turns, err := sweep.Choose()
	if moves := max(1, sweep.States[1]) * colours[1]; err != nil {
		return fmt.Errorf("the turns: %w", err)
	} else if math.Pow(float64(len(turns)), float64(moves)) > maxWords || sweep.States[1] > 0 && moves > maxMoves {
		return errors.New("that family is too large for here: use fewer colours, states or turns, or run formic ant search and open its results")
	}
	f.running = true
	r.host.Go("results", func(context.Context) func() error {
		family, err := sweep.Family()
		return func() error {
			if f.running = err == nil; err == nil {
				f.file, f.flags = "", sweepFlags(sweep, family.Turns, steps)
				f.stock(family.Spec, sweep.Lattice, nil)
				r.searchOn(family, steps)
			}
			return err
		}
	})
	return nil
}

func sweepFlags(s ants.Sweep, turns string, steps int64) (l stage.List) {
	l.AddIf(s.Lattice != grid.Square, "lattice", s.Lattice.String())
	l.AddIf(s.States[0] > 0, "states", rangeText(s.States))
	l.AddIf(s.Colours[0] > 0, "colours", rangeText(s.Colours))
	l.AddIf(s.Turns.Given, "turns", turns)
	l.Add("steps", count(steps))
	return l
}

// searchOn analyses the next few rules, and then does so again.
func (r *room) searchOn(family *search.Family, steps int64) {
	f := &r.finder
	first := len(f.records)
	found := make([]search.Record, min(searchBatch, family.Count-first))
	if f.running = len(found) > 0; !f.running {
		return
	}
	r.host.Go("results", func(ctx context.Context) func() error {
		err := analysis.Batch(ctx, len(found), func(i int) (*ant.World, error) {
			return family.Case(first+i).World(ctx, family.Lattice, searchMemory)
		}, steps, func(i int, result analysis.Result, _ *ant.World) {
			found[i] = search.Record{Case: family.Case(first + i), Result: result}
		})
		return func() error {
			if f.running = err == nil; err == nil {
				f.add(found)
				r.searchOn(family, steps)
			}
			return err
		}
	})
}

func (r *room) openResults(name string, data []byte) {
	f := &r.finder
	f.running, data = false, bytes.Clone(data)
	r.host.Go("results", func(ctx context.Context) func() error {
		spec, records, err := searchtool.ReadResults(ctx, data, maxResults)
		l, badLattice := grid.ParseLattice(spec.Lattice)
		return func() error {
			if err := cmp.Or(err, badLattice); err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			f.file, f.flags = name, nil
			f.stock(spec, l, records)
			return nil
		}
	})
}

func (f *finder) exports() []stage.Export {
	if f.flags == nil {
		return nil
	}
	return []stage.Export{
		{File: "found.jsonl", Label: "Search results (JSONL)"}, {File: "found.csv", Label: "Search results (CSV)"}, {File: "found.html", Label: "Search gallery (HTML)"},
	}
}

func (f *finder) section(l grid.Lattice) stage.Section {
	usual, _, _ := ants.Sweep{Lattice: l, States: f.sweep.States, Turns: f.sweep.Turns}.Choose() // Search reports bad turns
	start := stage.NewButton("search", "Search the "+l.String()+" lattice", "play", "")
	if f.running {
		start.Label, start.Icon = "Stop searching", "stop"
	}
	return stage.Section{Title: "Search", Folded: true, Controls: slices.Concat(halves(
		stage.Control{Kind: stage.Text, Name: "search-colours", Label: "Colours", Value: rangeText(f.sweep.Colours), Shown: rangeText(usual)},
		stage.Control{Kind: stage.Text, Name: "search-turns", Label: "Turns", Value: f.sweep.Turns.Value, Shown: "the usual"},
		stage.Control{Kind: stage.Text, Name: "search-states", Label: "States", Value: rangeText(f.sweep.States), Shown: "letter rules"},
		stage.Control{Kind: stage.Text, Name: "search-steps", Label: "Steps for each", Value: count(f.steps)},
	), []stage.Control{start, {
		Kind: stage.File, Name: "results", Label: "Or open a search's results", Value: f.file, Accept: ".jsonl",
		Hint: "From formic ant search -o found.jsonl. A link holds only the one that you pick.",
	}}, f.controls())}
}
