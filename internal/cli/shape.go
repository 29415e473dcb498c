package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/shape"
	"github.com/formic-lab/formic/shape/part"
	"github.com/formic-lab/formic/shape/plan"
)

type shapeFlags struct {
	size                          value[[]int64]
	volume, radius                value[float64]
	member                        value[memberSize]
	method, neighbourhood, filter value[string]
	iterations                    value[int64]
	width, thickness              value[plan.Length]
	template                      value[string]
	output                        shapeOutput
	json                          bool
}

func shapeCommand() *cobra.Command {
	var f shapeFlags
	cmd := &cobra.Command{
		Use:   "shape [PROBLEM]",
		Short: "Grow the stiffest structure for its loads: topology optimisation",
		Long: `Grow a stiff, light structure. Each cell gains or loses material by the strain energy
around it, with a finite-element solve at each iteration and the volume held. The design
is then made into a part, in one piece with true holes, and that part is solved again.

PROBLEM is mbb (the default), cantilever, bridge, l-bracket, a PNG or a TOML file.

In a PNG each pixel is a cell: white free, black solid, yellow or clear empty; blue held,
green held in x, cyan held in y; red loaded down, magenta loaded to the right.

A TOML file is in mm, N and MPa, or text such as "2 kN". y grows down. --template
writes one to start from. Its keys, each on a line of its own, are:
  width = 120, height = 80, cell = 2, thickness = 6, volume = 0.4, picture = "x.png"
  [material]            name = "steel", or young = "210 GPa", poisson = 0.3,
                        density = 7.85 and strength = 235
  [[solid]], [[empty]]  a place
  [[support]]           a place, hold = "xy", "x" or "y"
  [[load]]              a place, force = [0, 500], case = "wind"
  [weights]             wind = 0.5
A place is at = [x, y], perhaps with radius = 4; from = [x, y] and to = [x, y];
edge = "left"; or paint = "red".`,
		Example: `  formic shape
  formic shape cantilever --size 48x24 --width 12cm --thickness 6 -o arm.png -o arm.stl -o growth.gif
  formic shape --template bracket.toml
  formic shape bracket.toml --size 60 -o bracket.stl --stress stress.png --curve curve.svg
  formic shape --method simp --radius 2.4 --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 1 {
				return fmt.Errorf("shape takes one problem, but %.60q follows it: put -o before a file to write", args[1])
			}
			return nil
		},
		ValidArgsFunction: func(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
			if len(args) > 0 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return beginningWith(typed, shape.Builtins()), cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.template.given {
				return writeShapeTemplate(f.template.v, len(args) == 0 && cmd.Flags().NFlag() == 1)
			}
			return f.run(append(args, shape.Builtins()[0])[0])
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.size.as("SIZE", parse.Size), "size", "cells, such as 60x20; one number is the width, and keeps the proportions")
	flags.Var(f.width.as("LENGTH", parseLength), "width", "the part's width, in mm or as in 4in (default: a TOML file's, or 1 mm a cell)")
	flags.Var(f.thickness.as("LENGTH", parseLength), "thickness", "the part's thickness (default: a TOML file's, or 1 mm)")
	flags.Var(f.volume.as("SHARE", parse.Share), "volume", "the share of the domain to fill (default 0.5)")
	flags.Var(oneOf(&f.method, "NAME", "hca", "simp"), "method", "hca, the automaton (the default), or simp")
	flags.Var(oneOf(&f.neighbourhood, "NAME", "moore", "von-neumann", "extended"), "neighbourhood", "the automaton's: moore (the default), von-neumann or extended")
	flags.Var(f.radius.as("CELLS", shapeCells(shape.MaxRadius)), "radius", "weigh neighbours out to this distance (simp's default 2.4)")
	flags.Var(f.member.as("SIZE", parseMember), "min-member", "the thinnest member: a length such as 4mm, or as far as the volume allows a number of cells")
	flags.Var(oneOf(&f.filter, "NAME", "sensitivity", "density"), "filter", "simp's: sensitivity (the default) or density")
	flags.Var(f.iterations.as("N", parse.Count(1, 100_000)), "iterations", "the most to run (default 200, or 500 for simp)")
	f.output.register(flags)
	flags.Var(f.template.as("FILE", parse.Path), "template", "only write a problem to edit, a bracket, as a .toml file")
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

// shapeCells returns a reader of a length in cells.
func shapeCells(most float64) func(string) (float64, error) {
	return func(text string) (float64, error) {
		cells, ok := words.ParseDecimal(text)
		if !ok || cells < 1 || cells > most {
			return 0, fmt.Errorf("write a number of cells from 1 to %g, such as 2.4", most)
		}
		return cells, nil
	}
}

// A memberSize is in cells or in millimetres.
type memberSize struct{ cells, length float64 }

func parseMember(text string) (memberSize, error) {
	if _, bare := words.ParseDecimal(text); bare {
		cells, err := shapeCells(2 * shape.MaxRadius)(text)
		return memberSize{cells: cells}, err
	}
	length, err := parseLength(text)
	if err != nil {
		return memberSize{}, errors.New("write a length such as 4mm, or a number of cells")
	}
	return memberSize{length: float64(length)}, nil
}

func parseLength(text string) (length plan.Length, err error) {
	if length.UnmarshalText([]byte(text)) != nil || !(length >= 1e-3 && length <= 1e7) {
		return 0, errors.New("write a length from 0.001 mm to 10,000 m, such as 120, 30cm or 4in")
	}
	return length, nil
}

func (f *shapeFlags) check() error {
	simp := f.method.v == string(shape.SIMP)
	switch {
	case len(f.size.v) > 2:
		return errors.New("--size: a structure is flat, so write N or WxH")
	case f.volume.given && f.volume.v == 0:
		return errors.New("--volume: use a share above 0, such as 0.3")
	case f.filter.given && !simp:
		return errors.New("--filter belongs to SIMP: add --method simp")
	case f.neighbourhood.given && simp:
		return errors.New("--neighbourhood belongs to the automaton: give SIMP a --radius")
	case f.radius.given && f.member.given, f.neighbourhood.given && (f.radius.given || f.member.given):
		return errors.New("--neighbourhood, --radius and --min-member set the same thing: give one")
	}
	return nil
}

func (f *shapeFlags) run(name string) error {
	if err := f.check(); err != nil {
		return err
	}
	job, err := f.openJob(name)
	if err != nil {
		return err
	}
	defer f.output.abort()
	if err := f.output.prepare(job); err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	cell, volume := cmp.Or(job.CellSize, 1), f.volume.or(job.volume)
	making := part.Options{Volume: volume, Member: max(f.member.v.length, f.member.v.cells*cell), Strict: f.member.v.length > 0}
	bar := newProgress("iteration", 0)
	var made shapeOutcome
	made.Result, err = shape.Optimise(ctx, job.Problem, shape.Options{
		Method: shape.Method(f.method.v), Volume: volume, Iterations: int(f.iterations.v),
		Neighbourhood: shape.Neighbourhood(f.neighbourhood.v), Filter: shape.Filter(f.filter.v), Radius: f.radius.v,
		MinMember: cmp.Or(f.member.v.cells, min(f.member.v.length/cell, 2*shape.MaxRadius)),
		Each: func(r *shape.Result) error {
			bar.set(int64(r.Iterations))
			return f.output.film(r)
		},
	})
	if err == nil {
		made.part, made.unsound = part.Make(ctx, job.spec, job.Problem, made.Result, making)
	}
	bar.close()
	made.interrupted = ctx.Err() != nil
	switch {
	case made.interrupted && made.Result == nil:
		return errInterrupted
	case err != nil && !made.interrupted:
		return failed(fmt.Errorf("%s: %w", name, err))
	}
	written, err := f.output.write(made)
	if err := errors.Join(err, f.report(job, made, written)); err != nil || !made.interrupted {
		return failed(err)
	}
	return errInterrupted
}

// A shapeOutcome is a design, and its part or why it has none.
type shapeOutcome struct {
	*shape.Result
	part        *part.Part
	unsound     error
	interrupted bool
}
