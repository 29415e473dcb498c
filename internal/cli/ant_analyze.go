package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/ant/analysis"
	"github.com/formic-lab/formic/ant/view"
	"github.com/formic-lab/formic/internal/record"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

const (
	defaultAnalysisSteps = 1e8
	analysisFormats      = ".png .svg .ppm (the pattern and its growth); .pgm .pbm .txt .rle; .obj .vox; .formic (a snapshot)"
)

type antAnalyzeFlags struct {
	world       worldFlags
	look        lookFlags
	steps       value[int64]
	outputs     []string
	certificate value[string]
	check       value[string]
	json        bool
}

func antAnalyzeCommand() *cobra.Command {
	var f antAnalyzeFlags
	cmd := &cobra.Command{
		Use:     "analyze [RULE]",
		Aliases: []string{"analyse"},
		Short:   "Prove that an ant builds a highway or falls into a cycle",
		Long: `Run one ant on the plane, and prove that it builds a highway or falls into a cycle.
If neither is found within the budget, report what was seen.

` + ruleHelp(),
		Example: `  formic ant analyze RL
  formic ant analyze RRLR --json -o rrlr.png
  formic ant analyze LLRR --steps 1e6
  formic ant analyze RL --soup 0.5 --size 30 --seed 7 --certificate proof.json
  formic ant analyze --check proof.json`,
		Args:              oneRule,
		ValidArgsFunction: completeRule,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !f.check.given {
				return f.run(args)
			}
			return f.verify(cmd, args)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(f.steps.as("N", parse.Count(0, ant.MaxSteps)), "steps", "the budget (default 1e8)")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+analysisFormats)
	flags.Var(f.certificate.as("FILE", parse.Path), "certificate", "write the proof to a file")
	flags.Var(f.check.as("FILE", parse.Path), "check", "verify the proof in a file, with the plain engine alone")
	f.world.register(flags)
	f.look.register(flags)
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	return cmd
}

func (f *antAnalyzeFlags) prepare(args []string) (still record.Still, outputs record.Outputs, err error) {
	for _, path := range f.outputs {
		if _, err := record.SortOutputs([]string{path}); err != nil {
			return still, outputs, fmt.Errorf("-o %q: the extension picks the format; use %s. For JSON, use --json or --certificate", path, analysisFormats)
		}
	}
	if outputs, err = record.SortOutputs(f.outputs); err != nil {
		return still, outputs, err
	} else if len(outputs.Films)+len(outputs.Traces) > 0 {
		return still, outputs, errors.New("an analysis makes no film or trace: use formic ant run --until highway")
	}
	f.world.topology.v, f.world.topology.given = ant.Plane, true
	snapshot, err := f.world.build(args, true)
	if err != nil {
		return still, outputs, err
	}
	still.World = snapshot.Now
	if err := analysis.Check(still.World, f.steps.or(defaultAnalysisSteps)); err != nil {
		return still, outputs, err
	}
	if still.Look, err = f.look.look(still.World, f.world.palette); err != nil {
		return still, outputs, err
	}
	err = outputs.Check()
	for _, path := range outputs.Stills {
		err = errors.Join(err, still.Check(path))
	}
	if f.certificate.given {
		err = errors.Join(err, safefile.Check(f.certificate.v))
	}
	return still, outputs, failed(err)
}

func (f *antAnalyzeFlags) run(args []string) error {
	still, outputs, err := f.prepare(args)
	if err != nil {
		return err
	}
	ctx, release := interruptible()
	defer release()
	w, start, budget := still.World, still.World.Clone(), f.steps.or(defaultAnalysisSteps)
	bar := newProgress("step", budget)
	report, err := analysis.Analyze(ctx, w, analysis.Options{Steps: budget, Progress: bar.set})
	interrupted := err != nil && ctx.Err() != nil
	if bar.close(); err != nil && !interrupted {
		return failed(err)
	}

	var written []record.Written
	var unwritten error
	keep := func(file record.Written, err error) {
		if unwritten = errors.Join(unwritten, err); err == nil {
			written = append(written, file)
		}
	}
	if f.certificate.given && !interrupted {
		keep(record.Written{Path: f.certificate.v}, writeCertificate(f.certificate.v, report))
	}
	if len(outputs.Stills) > 0 {
		figure, err := record.NewFigure(still.Look, report, start, w)
		if err != nil {
			return failed(err)
		}
		for _, path := range outputs.Stills {
			keep(figure.Write(path, interrupted))
		}
	}
	if err := errors.Join(failed(unwritten), f.print(start, report, written)); err != nil || !interrupted {
		return err
	}
	return errInterrupted
}

func writeCertificate(path string, report analysis.Report) error {
	c, err := report.Certificate()
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return safefile.Write(path, c.Write)
}

func (f *antAnalyzeFlags) print(start *ant.World, r analysis.Report, written []record.Written) error {
	notes := ""
	if f.world.seedPicked {
		notes = describeSeed(start.Setup().Seed)
	}
	if f.json {
		fmt.Fprint(stderr, notes)
		return printJSON(r.Result)
	}
	_, err := fmt.Fprint(stdout,
		view.Describe(start.Setup()), ": ", describeReport(r), notes, describeWritten(written))
	return failed(err)
}

// describeVerdict is for a highway or a cycle.
func describeVerdict(r analysis.Result) string {
	text := fmt.Sprintf("a proved %s of period %s, from step %s.\n",
		r.Verdict, words.Number(r.Period), words.Number(r.Onset))
	if r.Verdict == analysis.Highway {
		text += fmt.Sprintf("Each period moves the ant by (%s).\n",
			strings.ReplaceAll(strings.Trim(fmt.Sprint(r.Drift), "[]"), " ", ","))
	}
	return text
}

func describeReport(r analysis.Report) string {
	if r.Verdict != analysis.Unresolved {
		return describeVerdict(r.Result)
	}
	why := map[string]string{"memory": ", when the cells filled --memory", "interrupted": ", when it was interrupted"}[r.Limit]
	o, then := r.Observed, "at the last return"
	if !r.Returning {
		then = "after those steps"
	}
	return fmt.Sprintf(`unresolved after %s%s.
Observed, not proved:
  Growth: the population follows steps^%.2f.
  Returns home: %s in the first %s.
  Symmetry %s: %s.
`, words.Count(r.Steps, "step"), why, o.Growth, words.Number(o.Returns), words.Count(o.Watched, "step"), then,
		strings.Replace(o.Symmetry, "both", "mirror and rotation", 1))
}
