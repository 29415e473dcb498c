package cli

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/words"
)

// A designReport is how a search for a start went.
type designReport struct {
	design.Result
	options    design.Options
	start      record.Still
	seedPicked bool
	written    []record.Written
}

type outcomeJSON struct {
	Steps  int64   `json:"steps"`
	Fate   string  `json:"fate"`
	Period int64   `json:"period,omitzero"`
	Drift  []int64 `json:"drift,omitzero"`
}

type designJSON struct {
	outcomeJSON
	Cells       [][]int64   `json:"cells"`
	Empty       outcomeJSON `json:"empty"`
	Rule        string      `json:"rule"`
	Goal        string      `json:"goal"`
	Size        []int64     `json:"size"`
	Seed        uint64      `json:"seed"`
	Tried       int64       `json:"tried"`
	Spent       int64       `json:"spent"`
	Interrupted bool        `json:"interrupted,omitzero"`
}

var fateNames = map[design.Fate]string{design.Unresolved: "unresolved", design.Left: "left", design.Recurred: "recur", design.Built: "highway"}

func (r designReport) json() designJSON {
	o, l := r.options, r.options.Rule.Lattice()
	outcome := func(o design.Outcome) outcomeJSON {
		doc := outcomeJSON{Steps: o.Steps, Fate: fateNames[o.Fate], Period: o.Period}
		if o.Fate == design.Built {
			doc.Drift = coordinates(l, o.Drift)
		}
		return doc
	}
	doc := designJSON{
		outcomeJSON: outcome(r.Outcome), Cells: [][]int64{}, Empty: outcome(r.Empty),
		Rule: o.Rule.String(), Goal: o.Goal.String(), Size: coordinates(l, o.Size), Seed: o.Seed,
		Tried: r.Tried, Spent: r.Spent, Interrupted: r.Interrupted,
	}
	for _, cell := range r.Cells {
		doc.Cells = append(doc.Cells, append(coordinates(l, cell.At), int64(cell.Colour)))
	}
	return doc
}

func (r designReport) print(asJSON bool) error {
	notes := ""
	if r.seedPicked {
		notes = describeSeed(r.options.Seed)
	}
	if asJSON {
		fmt.Fprint(stderr, notes)
		return printJSON(r.json())
	}
	if scene, err := r.start.Look.Scene(r.start.World, nil); err == nil && len(r.Cells) > 0 {
		printThumbnail(scene)
	}
	_, err := fmt.Fprint(stdout,
		view.Describe(r.start.World.Setup()), ": ", r.findings(), r.effort(), notes, describeWritten(r.written))
	return failed(err)
}

func (r designReport) findings() string {
	if len(r.Cells) == 0 {
		return "no start was found that beats the empty one, where " + describeOutcome(r.options.Goal, r.Empty) + ".\n"
	}
	cells := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		if cells[i] = ant.Place(r.options.Rule.Lattice(), cell.At); r.options.Rule.Colours() > 2 {
			cells[i] += fmt.Sprint(",", cell.Colour)
		}
	}
	return fmt.Sprintf("with %s, %s.\nWith none, %s.\nCells: %s\n", words.Count(int64(len(cells)), "cell"),
		describeOutcome(r.options.Goal, r.Outcome), describeOutcome(r.options.Goal, r.Empty), words.Clip(strings.Join(cells, " "), 400))
}

func (r designReport) effort() string {
	text := words.Count(r.Tried, "start") + " in " + words.Count(r.Spent, "step") + ".\n"
	if r.Interrupted {
		return "Interrupted after trying " + text
	}
	return "Tried " + text
}

func describeOutcome(goal design.Goal, o design.Outcome) string {
	steps := words.Count(o.Steps, "step")
	switch {
	case o.Fate == design.Left:
		return "the ant leaves after " + steps
	case o.Fate == design.Built:
		return "a highway of period " + words.Number(o.Period) + " starts after " + steps
	case o.Fate == design.Recurred && goal == design.Highway:
		return "the ant has been round a cycle after " + steps
	case o.Fate == design.Recurred:
		return "the ant never leaves: the whole state recurs after " + steps
	case goal == design.Highway:
		return "no highway is proved in " + steps
	}
	return "the ant is still there after " + steps
}
