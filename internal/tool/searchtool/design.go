package searchtool

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/tool/cells"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/video"
)

const designHelp = `Find a few painted cells that make the ant stay in its field longest, leave it
soonest, or start a proved highway on the plane soonest. With no flags, 10 cells
keep Langton's ant in a 64x64 field. Ctrl-C keeps the best start so far.

`

const designExamples = `  formic ant design --budget 50M -o stay.png
  formic ant design --goal leave --cells 5 --budget 20M --seed 1 -o start.rle
  formic ant run --start start.rle -o leave.gif
  formic ant design RRLR --goal highway --size 16 --budget 20M --json`

var usualDesignSides = [...]int64{grid.Square: 64, grid.Hex: 64, grid.Cube: 32}

type designCommand struct {
	options design.Options
	size    []int64
	seed    string
	lattice setting.Optional[grid.Lattice]
	paths   []string
	palette string
	framing ants.Framing

	env     *tool.Env
	start   ants.Still
	outputs *output.Outputs[ants.Still]
}

// NewDesign returns formic ant design.
func NewDesign() tool.Tool {
	c := &designCommand{options: design.Options{Cells: 10, Budget: 1e10}}
	goals := ants.Choice(design.ParseGoal, "stay", "leave", "highway").As("GOAL")
	files := tool.Output(&c.paths, c.start.Formats(nil))
	files.Help += "; formic ant run --start takes .rle and .formic"
	return tool.Tool{
		Name: "ant design", Arguments: "[RULE]", Short: "Find a few cells that make the ant stay, leave or build a highway",
		Long: designHelp + ants.RuleHelp(), Examples: designExamples,
		Complete: ants.CompleteRule, Clustered: true, Prepare: c.prepare,
		Settings: append(setting.Table{
			setting.Of(&c.options.Goal, "goal", goals, "stay (the default), leave or highway"),
			setting.Of(&c.size, "size", setting.Size(), "N, WxH or WxHxD cells of the field, "+
				"or for a highway those that may be painted (default 64, in the cube 32)"),
			setting.Of(&c.options.Cells, "cells", setting.Whole(0, design.MaxCells), "paint at most this many"),
			setting.Of(&c.options.Budget, "budget", setting.Whole[int64](0, design.MaxBudget),
				"ant steps to spend on the search (default 1e10)"),
			tool.Seed(&c.seed), ants.Lattice(&c.lattice), files, cells.Palette(&c.palette),
		}, c.framing.Table()...),
	}
}

func (c *designCommand) prepare(env *tool.Env) (_ tool.Job, err error) {
	c.env = env
	if err := c.chooseWorld(); err != nil {
		return nil, err
	}
	needsSteps := func(path string) bool { return video.IsFilm(path) || safefile.Extension(path) == ".csv" }
	if slices.ContainsFunc(c.paths, needsSteps) {
		return nil, errors.New(
			"a start makes no film or trace: write -o start.rle, and give that to formic ant run --start")
	}
	// The outputs are checked against the empty start, so that no search is wasted.
	c.start.World, err = c.options.World(nil)
	if err != nil {
		return nil, err
	}
	c.start.Look, err = c.framing.Look(c.start.World, c.palette)
	if err != nil {
		return nil, err
	}
	c.outputs, err = output.Prepare(env.Files, c.start.Formats(env.Files), output.Request{Paths: c.paths})
	return c.run, err
}

// chooseWorld gives the options their rule and size.
func (c *designCommand) chooseWorld() error {
	text, err := ants.OneRule(c.env)
	if err != nil {
		return err
	}
	l := c.lattice.Or(ants.ImpliedLattice(text.Value, c.size))
	if c.size == nil {
		c.size = []int64{usualDesignSides[l]}
	}
	size, badSize := ants.SizeOn(l, c.size)
	rule, badRule := ant.ParseRule(l, text.Or(ants.UsualRule))
	if err := cmp.Or(badSize, badRule); err != nil {
		return err
	}
	c.options.Rule, c.options.Size = rule, size
	return c.options.Check()
}

func (c *designCommand) run(ctx context.Context) (tool.Report, error) {
	runner, err := c.env.Runner(ctx, false)
	if err != nil {
		return nil, err
	}
	o := c.options
	o.Seed = tool.SeedOn(runner, c.seed)
	bar := c.env.Progress("step", o.Budget)
	o.Progress = bar.Set
	result, err := design.Search(ctx, runner, o)
	bar.Close()
	if err != nil {
		return nil, err
	}
	c.start.World, err = o.World(result.Cells)
	if err != nil {
		return nil, err
	}
	err = c.outputs.Write(ctx, c.start)
	return c.report(o, result), err
}
