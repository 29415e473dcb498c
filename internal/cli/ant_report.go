package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
)

// A runResult is how a run went.
type runResult struct {
	session    *record.Session
	began      int64
	stop       ant.Stop
	capped     bool // the rounds were a cap, not a request
	signalled  bool
	seedPicked bool
	written    []record.Written
}

type runJSON struct {
	Steps      int64     `json:"steps"`
	Population int64     `json:"population"`
	Bounds     []int64   `json:"bounds"`
	Ants       []antJSON `json:"ants"`
	Stop       string    `json:"stop"`
	Limit      string    `json:"limit,omitzero"`
	Survivors  []int     `json:"survivors,omitzero"`
	Seed       uint64    `json:"seed,omitzero"`
}

type antJSON struct {
	X       int64  `json:"x"`
	Y       int64  `json:"y"`
	Z       *int64 `json:"z,omitzero"`
	Heading string `json:"heading"`
	Up      string `json:"up,omitzero"`
	State   *uint8 `json:"state,omitzero"`
	Status  string `json:"status,omitzero"`
}

var stopNames = map[ant.Stop]string{
	ant.Done: "steps", ant.AllLeft: "left", ant.Covered: "covered", ant.Recurred: "recur",
	ant.OutOfMemory: "cap", ant.Halted: "cap", ant.Interrupted: "interrupted",
}

func (r runResult) print(asJSON bool) error {
	var notes strings.Builder
	if r.seedPicked {
		notes.WriteString(describeSeed(r.session.World.Setup().Seed))
	}
	notes.WriteString(describeWritten(r.written))
	if asJSON {
		if r.stop == ant.OutOfMemory || r.stop == ant.Halted || r.signalled {
			fmt.Fprint(stderr, r.headline(), "\n", notes.String())
		}
		return printJSON(r.json())
	}
	if scene, err := r.session.Look.Scene(r.session.World, r.session.Still().Ages); err == nil {
		printThumbnail(scene)
	}
	_, err := fmt.Fprint(stdout, r.headline(), "\n", describeState(r.session.World), notes.String())
	return failed(err)
}

func coordinates(l grid.Lattice, p grid.Point) []int64 {
	if l == grid.Cube {
		return []int64{p.X, p.Y, p.Z}
	}
	return []int64{p.X, p.Y}
}

func lastCell(box grid.Box) grid.Point { return box.Max.Sub(grid.Point{X: 1, Y: 1, Z: 1}) }

func (r runResult) json() runJSON {
	w := r.session.World
	s, l := w.Setup(), w.Lattice()
	doc := runJSON{Steps: w.Steps(), Population: w.Cells().Population(), Stop: stopNames[r.stop]}
	if box := w.Cells().Bounds(); !box.Empty() {
		doc.Bounds = append(coordinates(l, box.Min), coordinates(l, lastCell(box))...)
	}
	switch {
	case r.stop == ant.OutOfMemory:
		doc.Limit = "memory"
	case r.stop == ant.Halted:
		doc.Limit = "output"
	case r.session.AtOnset():
		doc.Stop = "highway"
	case r.stop == ant.Done && r.capped:
		doc.Stop, doc.Limit = "cap", "steps"
	}
	for _, a := range s.Ants {
		entry := antJSON{X: a.At.X, Y: a.At.Y, Status: a.Away.String()}
		entry.Heading, entry.Up, _ = strings.Cut(a.Heading.Name(l), "/")
		if l == grid.Cube {
			entry.Z = &a.At.Z
		}
		if a.Rule.States() > 1 {
			entry.State = &a.State
		}
		doc.Ants = append(doc.Ants, entry)
	}
	if s.Collide == ant.Duel {
		doc.Survivors = survivors(s.Ants)
	}
	if r.seedPicked {
		doc.Seed = s.Seed
	}
	return doc
}

// survivors numbers from 1 the ants that have lost no duel.
func survivors(ants []ant.Ant) []int {
	var numbers []int
	for i, a := range ants {
		if a.Away != ant.Dead {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

func (r runResult) headline() string {
	s := r.session.World.Setup()
	when := "after " + words.Count(s.Steps, "step")
	if s.Steps < r.began {
		when = fmt.Sprintf("after %s back, at step %s", words.Count(r.began-s.Steps, "step"), words.Number(s.Steps))
	} else if r.began != 0 {
		when = fmt.Sprintf("after %s more, at step %s", words.Count(s.Steps-r.began, "step"), words.Number(s.Steps))
	}
	what := describeStop(s, r.stop) + " " + when + "."
	switch {
	case r.stop == ant.OutOfMemory:
		what += " Raise --memory to go further."
	case r.session.AtOnset():
		what = "a highway begins " + when + "."
	case r.session.Fate().Verdict == analysis.Cycle:
		what += " No highway will come: this is " + strings.TrimSpace(describeVerdict(r.session.Fate()))
	case r.session.Highway && r.stop == ant.Done:
		what += " No highway was proved to begin by then; give more --steps."
	case r.stop == ant.Done && r.capped:
		what = "reached the cap " + when + ". Give --steps to go further."
	}
	return view.Describe(s) + ": " + what
}

func describeStop(s ant.Setup, stop ant.Stop) string {
	if stop == ant.AllLeft && len(s.Ants) > 1 {
		return "the last ant left"
	}
	return map[ant.Stop]string{
		ant.Done: "stopped", ant.AllLeft: "the ant left", ant.Covered: "every cell had been visited",
		ant.Recurred: "the whole state recurred", ant.OutOfMemory: "the cells filled their memory", ant.Interrupted: "interrupted",
		ant.Halted: "the output could take no more",
	}[stop]
}

// antsListed is the most ants that the summary gives a line each.
const antsListed = 8

func describeState(w *ant.World) string {
	var text strings.Builder
	s, l := w.Setup(), w.Lattice()
	if box := w.Cells().Bounds(); box.Empty() {
		text.WriteString("No cell is painted.\n")
	} else {
		fmt.Fprintf(&text, "%s painted, from (%s) to (%s).\n", words.Count(w.Cells().Population(), "cell"), ant.Place(l, box.Min), ant.Place(l, lastCell(box)))
	}
	for i, a := range s.Ants[:min(len(s.Ants), antsListed)] {
		name, fate := "The ant", "is"
		if len(s.Ants) > 1 {
			name = "Ant " + strconv.Itoa(i+1)
		}
		if verb := map[ant.Absence]string{ant.Gone: "left", ant.Awaited: "comes in", ant.Dead: "died"}[a.Away]; verb != "" {
			fate = fmt.Sprintf("%s in step %s,", verb, words.Number(a.Since))
		}
		if len(s.Ants) == 1 {
			fate = "is"
		}
		fmt.Fprintf(&text, "%s %s at (%s), heading %s.\n", name, fate, ant.Place(l, a.At), a.Heading.Name(l))
	}
	if more := len(s.Ants) - antsListed; more > 0 {
		fmt.Fprintf(&text, "--json lists %s more.\n", words.Number(int64(more)))
	}
	if s.Collide == ant.Duel {
		var names []string
		for _, n := range survivors(s.Ants) {
			names = append(names, strconv.Itoa(n))
		}
		fmt.Fprintf(&text, "%s: ant %s.\n", words.Count(int64(len(names)), "survivor"), words.Clip(strings.Join(names, ", "), 400))
	}
	return text.String()
}
