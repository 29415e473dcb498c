//go:build !js

package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/design"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/picture"
)

const (
	designSide     = 64
	designCubeSide = 32
	designCells    = 10
	designBudget   = 1e10
)

type antDesignFlags struct {
	world   worldFlags
	look    lookFlags
	goal    value[design.Goal]
	cells   value[int64]
	budget  value[int64]
	outputs []string
	json    bool
	cluster clusterFlags
}

func antDesignCommand() *cobra.Command {
	var f antDesignFlags
	cmd := &cobra.Command{
		Use:   "design [RULE]",
		Short: "Find a few cells that make the ant stay, leave or build a highway",
		Long: `Find a few painted cells that make the ant stay in its field longest, leave it
soonest, or start a proved highway on the plane soonest. With no flags, 10 cells
keep Langton's ant in a 64x64 field. Ctrl-C keeps the best start so far.

` + ruleHelp(),
		Example: `  formic ant design --budget 50M -o stay.png
  formic ant design --goal leave --cells 5 --budget 20M --seed 1 -o start.rle
  formic ant run --start start.rle -o leave.gif
  formic ant design RRLR --goal highway --size 16 --budget 20M --json`,
		Args:              oneRule,
		ValidArgsFunction: completeRule,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.goal.as("GOAL", design.ParseGoal), "goal", "stay (the default), leave or highway")
	flags.Var(f.world.size.as("SIZE", parse.Size), "size", "N, WxH or WxHxD cells of the field, or for a highway those that may be painted (default 64, in the cube 32)")
	flags.Var(f.cells.as("N", parse.Count(0, design.MaxCells)), "cells", "paint at most this many (default 10)")
	flags.Var(f.budget.as("N", parse.Count(0, design.MaxBudget)), "budget", "ant steps to spend on the search (default 1e10)")
	flags.Var(f.world.seed.as("SEED", parse.Seed), "seed", seedUsage)
	flags.Var(f.world.lattice.as("NAME", grid.ParseLattice), "lattice", "square (the default), hex or cube")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+".rle .formic (the start, to run again); .png .svg .ppm .pgm .pbm .txt; .obj .vox")
	flags.StringVar(&f.world.palette, "palette", "", "`NAME` ("+strings.Join(picture.PaletteNames(), ", ")+") or #rrggbb,... from the ground up")
	f.look.register(flags)
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.cluster.attach(cmd)
	return cmd
}

func (f *antDesignFlags) options(args []string) (o design.Options, err error) {
	if len(args) > 0 {
		f.world.rule.v, f.world.rule.given = args[0], true
	}
	o = design.Options{Goal: f.goal.v, Cells: int(f.cells.or(designCells)), Budget: f.budget.or(designBudget), Seed: f.world.seed.or(parse.PickSeed())}
	l, side := f.world.chooseLattice(), int64(designSide)
	if l == grid.Cube {
		side = designCubeSide
	}
	if o.Size, err = ants.SizeOn(l, f.world.size.or([]int64{side})); err != nil {
		return o, err
	}
	if o.Rule, err = ant.ParseRule(l, f.world.rule.or("RL")); err != nil {
		return o, err
	}
	return o, o.Check()
}

// prepare checks the outputs against the empty start, so that no search is wasted.
func (f *antDesignFlags) prepare(o design.Options) (still record.Still, paths []string, err error) {
	outputs, err := record.SortOutputs(f.outputs)
	if err != nil {
		return still, nil, err
	} else if len(outputs.Films)+len(outputs.Traces) > 0 {
		return still, nil, errors.New("a start makes no film or trace: write -o start.rle, and give that to formic ant run --start")
	}
	if still.World, err = o.World(nil); err != nil {
		return still, nil, err
	}
	if still.Look, err = f.look.look(still.World, f.world.palette); err != nil {
		return still, nil, err
	}
	err = outputs.Check()
	for _, path := range outputs.Stills {
		err = errors.Join(err, still.Check(path))
	}
	return still, outputs.Stills, failed(err)
}

func (f *antDesignFlags) run(args []string) error {
	o, err := f.options(args)
	if err != nil {
		return err
	}
	still, paths, err := f.prepare(o)
	if err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	runner, err := f.cluster.open(ctx, false)
	if err != nil {
		return err
	}
	o.Seed = f.world.seed.or(f.cluster.seed(o.Seed))
	bar := f.cluster.newProgress("step", o.Budget)
	o.Progress = bar.set
	result, err := design.Search(ctx, runner, o)
	if bar.close(); err != nil {
		return failed(err)
	}
	if still.World, err = o.World(result.Cells); err != nil {
		return failed(err)
	}
	report := designReport{Result: result, options: o, start: still, seedPicked: !f.world.seed.given}
	var unwritten error
	for _, path := range paths {
		file, err := still.Write(path, result.Interrupted)
		if unwritten = errors.Join(unwritten, err); err == nil {
			report.written = append(report.written, file)
		}
	}
	if err := errors.Join(failed(unwritten), report.print(f.json)); err != nil || !result.Interrupted {
		return err
	}
	return errInterrupted
}
