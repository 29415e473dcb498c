package lifetool

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rulefile"
)

// OutOfMemory says why a run stopped at [grid.ErrTooLarge].
const OutOfMemory = "the cells have filled their memory (raise --memory to go on)"

type report struct {
	Steps      int64    `json:"steps"`
	Population *big.Int `json:"population"`
	Bounds     *[]int64 `json:"bounds,omitzero"` // null on a grid without cells
	Period     int64    `json:"period,omitzero"`
	Drift      []int64  `json:"drift,omitzero"`
	Onset      *int64   `json:"onset,omitzero"`
	Rule       string   `json:"rule"`
	World      string   `json:"world,omitzero"`
	Size       []int64  `json:"size,omitzero"`
	Shift      []int64  `json:"shift,omitzero"`
	Graph      string   `json:"graph,omitzero"`
	Nodes      int      `json:"nodes,omitzero"`
	Edges      *int     `json:"edges,omitzero"`
	Degrees    []int    `json:"degrees,omitzero"`
	Stop       string   `json:"stop"`
	Limit      string   `json:"limit,omitzero"`
	Seed       uint64   `json:"seed,omitzero"`

	early        string // why it stopped, if that was before the end
	where, cells string
	cycle        string // what a graph knows of its period
	tool.Text    `json:"-"`
}

// reportOfStop begins the report of a run that ended so, unless the error leaves no result.
func reportOfStop(err error) (*report, bool) {
	switch {
	case errors.Is(err, context.Canceled):
		return &report{Stop: "interrupted", early: "interrupted"}, true
	case errors.Is(err, grid.ErrTooLarge):
		return &report{Stop: "cap", Limit: "memory", early: OutOfMemory}, true
	case errors.Is(err, life.ErrEdge):
		return &report{Stop: "cap", Limit: "reach", early: err.Error()}, true
	case errors.Is(err, errNoOutput):
		return &report{Stop: "cap", Limit: "output", early: err.Error()}, true
	}
	return &report{Stop: "steps"}, err == nil
}

// complete fills in a report, and prints what goes before it.
func (c *command) complete(r *report) *report {
	r.Steps = c.Now.Steps()
	r.Population = c.Now.Count()
	r.Seed = c.pickedSeed
	c.Now.describe(r)
	headline := fmt.Sprintf("%s on %s: %s", r.Rule, r.where, words.Count(r.Steps, "step"))
	if r.early != "" {
		headline += ", and then " + r.early
	}
	found := c.describeFinding(r)
	if r.Onset == nil {
		r.cells += r.cycle
	}
	notes := ""
	if r.Seed != 0 {
		notes = tool.DescribeSeed(r.Seed)
	}
	r.Text = tool.Text(headline + ".\n" + r.cells + ".\n" + found + notes)
	switch g, onGraph := c.Now.(*Graph); {
	case c.env.JSON && r.early != "":
		fmt.Fprint(c.env.Stderr, headline, ".\n", notes)
	case c.env.JSON || !c.env.Terminal:
	case !onGraph:
		c.env.Thumbnail(c.Now.(Grid).Scene(c.Palette))
	case g.Graph.Positions != nil:
		c.env.Thumbnail(g.thumbnail(c.Look))
	}
	return r
}

func countLive(population *big.Int, states int, noun string) string {
	if states > 2 {
		return words.CountBig(population, "live or dying "+noun)
	}
	return words.CountBig(population, "live "+noun)
}

func (g Grid) describe(r *report) {
	s := g.Setup()
	r.Rule = s.Rule.String()
	r.World = s.Topology.String()
	r.where = "the plane"
	if s.Topology != life.Plane {
		r.Size = []int64{s.Size.X, s.Size.Y}
		r.where = describeEdges(s)
	}
	if s.Shift != (grid.Point{}) {
		r.Shift = []int64{s.Shift.X, s.Shift.Y}
	}
	r.Bounds = new([]int64)
	r.cells = "No cell is left"
	if box := g.Bounds(); !box.Empty() {
		*r.Bounds = []int64{box.Min.X, box.Min.Y, box.Max.X - 1, box.Max.Y - 1}
		r.cells = countLive(r.Population, s.Rule.States, "cell")
		if rulefile.Defines(s.Rule) {
			r.cells = words.CountBig(r.Population, "cell")
		}
		r.cells += fmt.Sprintf(", within %d×%d", box.Size().X, box.Size().Y)
	}
}

func describeEdges(s life.Setup) string {
	endless := "strip"
	if s.Topology == life.Torus {
		endless = "tube"
	}
	switch {
	case s.Size.X == 0:
		return fmt.Sprintf("a %s %s high", endless, words.Count(s.Size.Y, "cell"))
	case s.Size.Y == 0:
		return fmt.Sprintf("a %s %s wide", endless, words.Count(s.Size.X, "cell"))
	case s.Shift != grid.Point{}:
		return fmt.Sprintf("a %d×%d torus, shifted by %d", s.Size.X, s.Size.Y, s.Shift.X+s.Shift.Y)
	}
	return fmt.Sprintf("a %d×%d %v", s.Size.X, s.Size.Y, s.Topology)
}

func (g *Graph) describe(r *report) {
	least, most := g.Graph.Degrees()
	r.Rule = g.Rule.String()
	r.Graph = g.name
	r.Nodes = g.Graph.Len()
	r.Edges = new(g.Graph.EdgeCount())
	r.Degrees = []int{least, most}
	r.Period = g.Period()
	degrees := words.Count(most, "neighbour")
	if least < most {
		degrees = words.Number(least) + " to " + degrees
	}
	r.where = fmt.Sprintf("%s (%s, with %s)", g.name, words.Count(r.Nodes, "node"), degrees)
	r.cells = countLive(r.Population, g.Rule.States, "node")
	switch {
	case r.Population.Sign() == 0:
		r.cells = "No node is alive"
	case r.Period == 1:
		r.cycle = ", standing still"
	case r.Period > 1:
		r.cycle = ", repeating every " + words.Count(r.Period, "step")
	}
}
