package colonytool

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/view"
	"github.com/formic-lab/formic/colony/worldgen"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/output"
)

const worldHelp = `Make a contest world, or check one against the contest's constraints.

Without -o the world goes to standard output. A seed always gives the same world:
the one that match and watch play on with --board and that number.`

const worldExamples = `  formic colony world
  formic colony world --seed 7 -o seven.world -o seven.png
  formic colony world --check seven.world
  formic colony world --seed 7 --json`

// faultPlaces is the most places that are printed for people. JSON has them all.
const faultPlaces = 12

type worldCommand struct {
	seed, check string
	paths       []string
}

// NewWorld returns formic colony world.
func NewWorld() tool.Tool {
	c := new(worldCommand)
	return tool.Tool{
		Name: "colony world", Short: "Make a contest world, or check one against the contest's constraints",
		Long: worldHelp, Examples: worldExamples, Prepare: c.prepare,
		Advice: "make a world with --seed N -o FILE, or check one with --check FILE",
		Settings: setting.Table{
			tool.Seed(&c.seed),
			tool.Output(&c.paths, worldFormats()),
			setting.Of(&c.check, "check", setting.Path(),
				"say which constraints this world breaks, and where; - is standard input"),
		},
	}
}

func worldFormats() output.Formats[*colony.Board] {
	write := func(b *colony.Board, f *output.File) error { return b.Write(f) }
	return append(output.Formats[*colony.Board]{{Ext: ".world", Write: write}}, pictureFormats("", view.Board)...)
}

func (c *worldCommand) prepare(env *tool.Env) (tool.Job, error) {
	if c.seed != "" && c.check != "" {
		return nil, fmt.Errorf("--seed makes a world and --check reads %s: use one of them", c.check)
	}
	outputs, err := output.Prepare(env.Files, worldFormats(), output.Request{Paths: c.paths})
	if err != nil {
		return nil, err
	}
	origin := Board{File: c.check, Number: tool.SeedOf(c.seed)}
	board, err := origin.load(env.Files)
	return func(ctx context.Context) (tool.Report, error) {
		report := newWorldReport(origin, board)
		if c.paths != nil || c.check != "" || env.JSON {
			return report, errors.Join(outputs.Write(ctx, board), report.broken())
		}
		if c.seed == "" {
			fmt.Fprint(env.Stderr, report)
		}
		return nil, board.Write(env.Data)
	}, err
}

type worldReport struct {
	Seed   *uint64 `json:"seed,omitzero"`
	Width  int     `json:"width"`
	Height int     `json:"height"`
	worldgen.Survey
	Faults []worldFault `json:"faults"`
	Rows   []string     `json:"rows"`

	file string // that was checked
}

type worldFault struct {
	Constraint worldgen.Constraint `json:"constraint"`
	Message    string              `json:"message"`
	Places     [][2]int            `json:"places"`
}

func newWorldReport(origin Board, b *colony.Board) worldReport {
	r := worldReport{
		Width: b.Width, Height: b.Height, Survey: worldgen.Measure(b), Faults: []worldFault{}, file: origin.File,
	}
	if origin.File == "" {
		r.Seed = &origin.Number
	}
	for _, fault := range worldgen.Check(b) {
		places := [][2]int{}
		for _, p := range fault.Places {
			places = append(places, [2]int{p.X, p.Y})
		}
		r.Faults = append(r.Faults, worldFault{fault.Constraint, fault.Message, places})
	}
	for row := range slices.Chunk(b.Terrain, b.Width) {
		r.Rows = append(r.Rows, string(row))
	}
	return r
}

// broken fails a world that has faults.
func (r worldReport) broken() error {
	var names []string
	for _, fault := range r.Faults {
		names = append(names, string(fault.Constraint))
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("%s is no contest world: mend its %s", r.file, words.List(slices.Compact(names), "and"))
}

func (r worldReport) String() string {
	if r.Seed == nil {
		return r.describeFaults()
	}
	nearest := r.Patches[0].Steps
	for _, p := range r.Patches {
		nearest = [2]int{min(nearest[0], p.Steps[0]), min(nearest[1], p.Steps[1])}
	}
	return fmt.Sprintf("Seed %d: the hills are %d steps apart, and the nearest food is %d from red and %d from black.\n",
		*r.Seed, r.HillSteps, nearest[0], nearest[1])
}

func (r worldReport) describeFaults() string {
	var text strings.Builder
	for _, fault := range r.Faults {
		var places []string
		for _, p := range fault.Places[:min(len(fault.Places), faultPlaces)] {
			places = append(places, fmt.Sprintf("(%d, %d)", p[0], p[1]))
		}
		if more := len(fault.Places) - len(places); more > 0 {
			places = append(places, words.Number(more)+" more")
		}
		fmt.Fprintf(&text, "%s: %s", fault.Constraint, fault.Message)
		if len(places) > 0 {
			text.WriteString("; see " + words.List(places, "and"))
		}
		text.WriteString(".\n")
	}
	return cmp.Or(text.String(), r.file+" meets every constraint of the contest.\n")
}
