package league

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"fmt"
	"html/template"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/trace"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/pattern"
)

const (
	chartGaps  = 50
	stillPart  = 10  // an ant stood still if it took no step in the last such part of a match, or in so many rests
	mostPlaces = 8   // that are named
	mostNamed  = 3   // cells or states beside a line
	mostQuoted = 20  // lines that never ran, in full view
	mostFolded = 500 // and with those that are folded away
)

// replays are what some of an entry's matches show.
type replays struct {
	// Of the worst match:
	Chart, Map        template.URL
	Ants, Dead, Still int
	StillSince        int
	Traced            int // an ant whose story is worth reading
	Graves            string
	Stands            []citation
	// Of them all:
	Matches, States, Unused int
	Lines, Folded           []citation // with states that never ran
	Unlisted                int
	Partly                  bool // other states of some of those lines ran
}

// A citation is a line of source, and something about it.
type citation struct{ Place, Text, Note string }

func (c *candidate) cite(line lang.Line, note string) citation {
	text := "(imported from outside the hand-in)"
	if c.owns(line.File) {
		text = words.OneLine(words.Clip(line.Text, 100))
	}
	return citation{fmt.Sprint(words.OneLine(filepath.Base(line.File)), ":", line.Line), text, note}
}

func (r *Report) replay(ctx context.Context, p *part) (*replays, error) {
	if p.Worst == nil {
		return nil, nil
	}
	plan := r.tournament.Plan()
	found := &replays{Matches: len(p.sample), States: len(p.entry.brain)}
	ran := make([]bool, found.States)
	for i, b := range p.sample {
		g, err := colony.NewGame(plan.Boards[b.Board], plan.Brains[b.Red], plan.Brains[b.Black], plan.Seeds[b.Seed])
		if err != nil {
			return nil, err
		}
		census := colony.NewCensus(g)
		if i == 0 {
			err = found.watch(ctx, g, plan.Rounds, census, b.as, p.entry)
		} else {
			err = g.Count(ctx, plan.Rounds, census)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for state, usage := range census.States[b.as] {
			ran[state] = ran[state] || usage.Turns > 0
		}
	}
	found.listUnused(ran, p.entry)
	return found, nil
}

// watch plays the worst match, and draws it.
func (f *replays) watch(
	ctx context.Context, g *colony.Game, rounds int, census *colony.Census, as colony.Colour, entry *candidate,
) error {
	var samples []view.Sample
	for i := range int64(chartGaps + 1) {
		if err := g.Count(ctx, int(i*int64(rounds)/chartGaps)-g.Round, census); err != nil {
			return err
		}
		samples = append(samples, view.Sample{Round: g.Round, Score: g.Score()})
	}
	names := [2]string{"opponent", "opponent"}
	names[as] = entry.Name
	dead, still := f.findFates(g, census, as, entry)
	var chart, board bytes.Buffer
	err := cmp.Or(view.Chart(samples, names).WriteSVG(&chart), pattern.WritePNG(&board, view.Fates(g, dead, still).Render()))
	f.Chart, f.Map = inline("image/svg+xml", chart.Bytes()), inline("image/png", board.Bytes())
	return err
}

func inline(kind string, data []byte) template.URL {
	return template.URL("data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data))
}

func (f *replays) findFates(
	g *colony.Game, census *colony.Census, as colony.Colour, entry *candidate,
) (dead, still []colony.Point) {
	f.StillSince = g.Round - max(g.Round/stillPart, min(g.Round, stillPart*colony.Rest))
	stands := map[citation][]colony.Point{}
	for id, a := range g.Ants {
		if a.Colour != as {
			continue
		}
		if dead == nil && still == nil {
			f.Traced = id
		}
		if f.Ants++; a.Dead {
			dead = append(dead, a.At)
		} else if census.LastMove[id] <= f.StillSince {
			line := entry.cite(trace.SourceOf(entry.program, int(a.State)).Line, "")
			still, stands[line] = append(still, a.At), append(stands[line], a.At)
		}
	}
	f.Dead, f.Still, f.Graves = len(dead), len(still), listSome(cellsOf(dead), mostPlaces)
	f.Stands = slices.SortedFunc(maps.Keys(stands), func(a, b citation) int {
		return cmp.Or(len(stands[b])-len(stands[a]), cmp.Compare(a.Place, b.Place), cmp.Compare(a.Text, b.Text))
	})
	f.Stands = f.Stands[:min(len(f.Stands), mostPlaces)]
	for i, line := range f.Stands {
		f.Stands[i].Note = words.Count(len(stands[line]), "ant") + " at " + listSome(cellsOf(stands[line]), mostNamed)
	}
	return dead, still
}

// cellsOf names the cells, the commonest first, and each once.
func cellsOf(points []colony.Point) []string {
	counts := map[string]int{}
	for _, p := range points {
		counts[fmt.Sprintf("(%d, %d)", p.X, p.Y)]++
	}
	cells := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	})
	for i, cell := range cells {
		if counts[cell] > 1 {
			cells[i] += fmt.Sprint(" ×", counts[cell])
		}
	}
	return cells
}

func listSome(items []string, most int) string {
	if len(items) > most {
		return fmt.Sprint(strings.Join(items[:most], ", "), " and ", words.Number(len(items)-most), " more")
	}
	return strings.Join(items, ", ")
}

// listUnused quotes the lines with states that never ran: first those that never ran at all, and the entry's
// own file before its imports.
func (f *replays) listUnused(ran []bool, entry *candidate) {
	unused, used := map[lang.Line][]string{}, map[lang.Line]int{}
	for state, did := range ran {
		if !did {
			f.Unused++
		}
		var last lang.Line
		for _, o := range entry.program.Origins(state) {
			line := lang.Line{File: o.File, Line: o.Line, Text: o.Text}
			if did {
				used[line] = 1
			} else if line != last {
				unused[line] = append(unused[line], strconv.Itoa(state))
			}
			last = line
		}
	}
	main := colonytool.SourceName(entry.Source)
	for _, line := range entry.program.Stateless() {
		if line.File == main { // a library may well have more than is used
			unused[line] = nil
		}
	}
	imported := func(l lang.Line) int {
		if l.File == main {
			return 0
		}
		return 1
	}
	lines := slices.SortedFunc(maps.Keys(unused), func(a, b lang.Line) int {
		return cmp.Or(used[a]-used[b], imported(a)-imported(b), cmp.Compare(a.File, b.File), a.Line-b.Line)
	})
	f.Unlisted = max(0, len(lines)-mostFolded)
	for i, line := range lines[:len(lines)-f.Unlisted] {
		note := cmp.Or(listSome(unused[line], mostNamed), "none: nothing leads here") + strings.Repeat(" *", used[line])
		if i < mostQuoted {
			f.Lines = append(f.Lines, entry.cite(line, note))
		} else {
			f.Folded = append(f.Folded, entry.cite(line, note))
		}
		f.Partly = f.Partly || used[line] > 0
	}
}
