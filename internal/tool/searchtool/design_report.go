package searchtool

import (
	"fmt"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
)

type outcomeReport struct {
	Steps  int64   `json:"steps"`
	Fate   string  `json:"fate"`
	Period int64   `json:"period,omitzero"`
	Drift  []int64 `json:"drift,omitzero"`
}

// A designReport is how a search for a start went.
type designReport struct {
	outcomeReport
	Cells       [][]int64     `json:"cells"`
	Empty       outcomeReport `json:"empty"`
	Rule        string        `json:"rule"`
	Goal        string        `json:"goal"`
	Size        []int64       `json:"size"`
	Seed        uint64        `json:"seed"`
	Tried       int64         `json:"tried"`
	Spent       int64         `json:"spent"`
	Interrupted bool          `json:"interrupted,omitzero"`
}

func (designReport) String() string { return "" }

var fateNames = [...]string{
	design.Unresolved: "unresolved", design.Left: "left", design.Recurred: "recur", design.Built: "highway",
}

func newOutcomeReport(l grid.Lattice, o design.Outcome) outcomeReport {
	r := outcomeReport{Steps: o.Steps, Fate: fateNames[o.Fate], Period: o.Period}
	if o.Fate == design.Built {
		r.Drift = ants.Coordinates(l, o.Drift)
	}
	return r
}

func newDesignReport(o design.Options, result design.Result) designReport {
	l := o.Rule.Lattice()
	r := designReport{
		outcomeReport: newOutcomeReport(l, result.Outcome), Cells: [][]int64{}, Empty: newOutcomeReport(l, result.Empty),
		Rule: o.Rule.String(), Goal: o.Goal.String(), Size: ants.Coordinates(l, o.Size), Seed: o.Seed,
		Tried: result.Tried, Spent: result.Spent, Interrupted: result.Interrupted,
	}
	for _, cell := range result.Cells {
		r.Cells = append(r.Cells, append(ants.Coordinates(l, cell.At), int64(cell.Colour)))
	}
	return r
}

func (c *designCommand) report(o design.Options, result design.Result) tool.Report {
	seedLine := ""
	if c.seed == "" {
		seedLine = tool.DescribeSeed(o.Seed)
	}
	if c.env.JSON {
		fmt.Fprint(c.env.Stderr, seedLine)
		return newDesignReport(o, result)
	}
	if len(result.Cells) > 0 {
		c.env.Thumbnail(c.start.Scene())
	}
	tried := "Tried"
	if result.Interrupted {
		tried = "Interrupted after trying"
	}
	return tool.Text(fmt.Sprintf("%s: %s%s %s in %s.\n%s", view.Describe(c.start.World.Setup()), findings(o, result),
		tried, words.Count(result.Tried, "start"), words.Count(result.Spent, "step"), seedLine))
}

func findings(o design.Options, result design.Result) string {
	empty := describeOutcome(o.Goal, result.Empty)
	if len(result.Cells) == 0 {
		return "no start was found that beats the empty one, where " + empty + ".\n"
	}
	cells := make([]string, len(result.Cells))
	for i, cell := range result.Cells {
		cells[i] = ant.Place(o.Rule.Lattice(), cell.At)
		if o.Rule.Colours() > 2 {
			cells[i] += fmt.Sprint(",", cell.Colour)
		}
	}
	return fmt.Sprintf("with %s, %s.\nWith none, %s.\nCells: %s\n", words.Count(len(cells), "cell"),
		describeOutcome(o.Goal, result.Outcome), empty, words.Clip(strings.Join(cells, " "), 400))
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
