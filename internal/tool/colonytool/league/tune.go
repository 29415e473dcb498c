package league

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/tool/colonytool"
	"github.com/formic-lab/formic/output"
)

const tuneHelp = `Search the parameters of a .brain file or a built-in brain, by racing candidates
against opponents on generated worlds. Then measure the gain on worlds that the
search did not see, and write the tuned source: with no -o, as NAME.tuned.brain.

Each match is kept in NAME.tune.jsonl, so after Ctrl-C or a kill the same command goes
on where it stopped. See docs/colony-tune.md.`

const tuneExamples = `  formic colony tune wanderer --budget 60 --rounds 1k
  formic colony tune examples/keen.brain --against forager wanderer --param greed --budget 60 --rounds 1k -o best.brain
  formic colony tune forager --seed 7 --budget 60 --rounds 1k -o tuned.ant --json`

type tuneCommand struct {
	plan                   tune.Plan
	against, params, paths []string
	seed                   string

	env     *tool.Env
	tuner   *tune.Tuner
	outputs *output.Outputs[*lang.Program]
	unasked string // the brain's name without its extension, if no -o names one
	report  tuneReport
}

// NewTune returns formic colony tune.
func NewTune() tool.Tool {
	c := &tuneCommand{plan: tune.Plan{Budget: 2000, Rounds: colony.Rounds}}
	return tool.Tool{
		Name: "colony tune", Arguments: "SOURCE [--against BRAIN...]",
		Short: "Search a brain's parameters for values that play better",
		Long:  tuneHelp, Examples: tuneExamples, Complete: colonytool.CompleteBrain, Clustered: true, Prepare: c.prepare,
		Settings: setting.Table{
			setting.List(&c.against, "against", setting.Path().As("BRAIN|DIR").Offering(brains.Names()...),
				"play each that follows: a file, a built-in name or a folder (default: the source as it is)"),
			setting.List(&c.params, "param", setting.Words("NAME"),
				"search only this parameter (repeatable; default: all)"),
			setting.Of(&c.plan.Budget, "budget", setting.Whole(1, tune.MaxBudget), "play at most this many matches"),
			roundsOfEach(&c.plan.Rounds),
			setting.Of(&c.seed, "seed", setting.Seed(),
				"a number or any text (default: that of the same run before, or a new one; it is printed)"),
			tool.Output(&c.paths, c.formats()),
		},
	}
}

func (c *tuneCommand) prepare(env *tool.Env) (_ tool.Job, err error) {
	if len(env.Args) == 0 || len(env.Args) > 1 && len(c.against) == 0 {
		return nil, errors.New("name one .brain file or built-in brain to tune, and then any opponents after --against")
	}
	input := env.Args[0]
	c.env = env
	c.report = tuneReport{Source: input, Budget: c.plan.Budget, Rounds: c.plan.Rounds}
	c.plan.Params = strings.FieldsFunc(strings.Join(c.params, ","), func(r rune) bool { return r == ',' })
	c.plan.Source, _, err = colonytool.ReadBrain(env, input)
	if err != nil {
		return nil, err
	}
	if c.plan.Source == nil {
		return nil, fmt.Errorf("%.60q is a contest file, and has no parameters to tune: name a source, or one of %s",
			input, strings.Join(brains.Names(), ", "))
	}
	if err := c.addOpponents(slices.Concat(c.against, env.Args[1:])); err != nil {
		return nil, tool.Failed(err)
	}
	c.tuner, err = tune.New(c.plan)
	if errors.As(err, new(*lang.Error)) {
		return nil, tool.Failed(err)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot tune %s: %w", input, err)
	}
	return c.run, c.prepareOutputs(input)
}

// addOpponents fails on a broken one, since without it the tuning would have another aim.
// Each argument is loaded alone, so one that is repeated counts twice.
func (c *tuneCommand) addOpponents(args []string) error {
	if len(args) == 0 {
		c.report.Against = []string{c.report.Source}
	}
	brainFinder := finder{env: c.env}
	for _, arg := range args {
		entries, err := brainFinder.entries(arg)
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if entry.err != nil {
				return entry.err
			}
			c.report.Against = append(c.report.Against, entry.Source)
			c.plan.Opponents = append(c.plan.Opponents, entry.brain)
		}
	}
	return nil
}

func (c *tuneCommand) run(ctx context.Context) (tool.Report, error) {
	results, err := openTuneJournal(c.report.Results, c.tuner)
	if err != nil {
		return nil, err
	}
	defer results.Close()
	c.report.Seed, err = results.settleSeed(c.seed)
	if err != nil {
		return nil, err
	}
	runner, err := c.env.Runner(ctx, true)
	if err != nil {
		return nil, err
	}
	if !c.env.JSON {
		fmt.Fprintln(c.env.Stdout, c.report.heading())
	}
	bar := c.env.Progress("game", int64(c.tuner.Size()))
	c.report.Result, err = c.tuner.Run(ctx, runner, c.report.Seed, func(progress int, r tournament.Result) error {
		bar.Set(int64(progress))
		return results.add(r)
	})
	bar.Close()
	switch {
	case err == nil:
		return c.report, errors.Join(c.writeBrains(ctx), results.finish())
	case !errors.Is(err, ctx.Err()):
		return nil, err
	case c.env.JSON:
		fmt.Fprintln(c.env.Stderr, tuneVerdicts[tune.Unfinished])
	}
	return c.report, nil
}
