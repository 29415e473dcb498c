//go:build !js

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/colony/lang"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/colony/tune"
	"github.com/formic-lab/formic/internal/league"
	"github.com/formic-lab/formic/internal/setting/parse"
)

const tuneBudget = 2000

type colonyTuneFlags struct {
	against []string
	params  []string
	budget  value[int64]
	rounds  value[int64]
	seed    value[uint64]
	outputs []string
	json    bool
	cluster clusterFlags
}

func colonyTuneCommand() *cobra.Command {
	var f colonyTuneFlags
	cmd := &cobra.Command{
		Use:   "tune SOURCE [--against BRAIN...]",
		Short: "Search a brain's parameters for values that play better",
		Long: `Search the parameters of a .brain file or a built-in brain, by racing candidates
against opponents on generated worlds. Then measure the gain on worlds that the
search did not see, and write the tuned source: with no -o, as NAME.tuned.brain.

Each match is kept in NAME.tune.jsonl, so after Ctrl-C or a kill the same command goes
on where it stopped. See docs/colony-tune.md.`,
		Example: `  formic colony tune wanderer --budget 60 --rounds 1k
  formic colony tune examples/keen.brain --against forager wanderer --param greed --budget 60 --rounds 1k -o keener.brain
  formic colony tune forager --seed 7 --budget 60 --rounds 1k -o tuned.ant --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 || len(args) > 1 && len(f.against) == 0 {
				return errors.New("name one .brain file or built-in brain to tune, and then any opponents after --against")
			}
			return nil
		},
		ValidArgsFunction: completeBrain,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args[0], slices.Concat(f.against, args[1:])) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.against, "against", nil, "play each `BRAIN` that follows: a file, a built-in name or a folder (default: the source as it is)")
	flags.StringSliceVar(&f.params, "param", nil, "search only the parameter `NAME` (repeatable; default: all)")
	flags.Var(f.budget.as("N", parse.Count(1, tune.MaxBudget)), "budget", "play at most this many matches (default 2,000)")
	flags.Var(f.rounds.as("N", parse.Count(0, mostRounds)), "rounds", "play this many rounds in each match (default 100,000)")
	flags.Var(f.seed.as("SEED", parse.Seed), "seed", "a number or any text (default: that of the same run before, or a new one; it is printed)")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+tuneFormats)
	flags.BoolVar(&f.json, "json", false, "print the result as JSON")
	f.cluster.attach(cmd)
	_ = cmd.RegisterFlagCompletionFunc("against", completeBrain) // the flag exists
	return cmd
}

func (f *colonyTuneFlags) run(arg string, against []string) error {
	source, _, err := readBrain(arg)
	if err != nil {
		return err
	}
	if source == nil {
		return fmt.Errorf("%.60q is a contest file, and has no parameters to tune: name a source, or one of %s",
			arg, strings.Join(brains.Names(), ", "))
	}
	plan := tune.Plan{Source: source, Params: f.params, Budget: int(f.budget.or(tuneBudget)), Rounds: int(f.rounds.or(colony.Rounds))}
	if against, plan.Opponents, err = loadOpponents(against); err != nil {
		return err
	}
	tuner, err := tune.New(plan)
	if errors.As(err, new(*lang.Error)) {
		return failed(err)
	} else if err != nil {
		return fmt.Errorf("cannot tune %s: %w", arg, err)
	}
	outputs, err := newTuneOutputs(f.outputs, arg, source, against)
	if err != nil {
		return err
	}
	book, seed, err := openTuneBook(outputs.book, tuner, f.seed)
	if err != nil {
		return failed(err)
	}
	defer book.Close()
	ctx, release := interruptible()
	defer release()
	runner, err := f.cluster.open(ctx, outputs.book != "")
	if err != nil {
		return err
	}
	if len(against) == 0 {
		against = []string{arg}
	}
	report := tuneReport{Source: arg, Against: against, Seed: seed, Budget: plan.Budget, Rounds: plan.Rounds, Results: outputs.book, Written: []string{}}
	if !f.json {
		fmt.Fprint(stdout, report.heading())
	}

	bar := f.cluster.newProgress("game", int64(tuner.Size()))
	report.Result, err = tuner.Run(ctx, runner, seed, func(progress int, r tournament.Result) error {
		bar.set(int64(progress))
		return book.add(r)
	})
	switch bar.close(); {
	case err == nil:
		report.Written, err = outputs.write(report.Result)
		err = failed(errors.Join(err, book.finish()))
	case errors.Is(err, ctx.Err()):
		err = errInterrupted
	default:
		return failed(err)
	}
	if !f.json {
		_, unprinted := fmt.Fprint(stdout, report.text())
		return errors.Join(err, failed(unprinted))
	} else if report.Verdict == tune.Unfinished {
		fmt.Fprintln(stderr, tuneVerdicts[tune.Unfinished])
	}
	return errors.Join(err, printJSON(report))
}

// loadOpponents fails on a broken one, since without it the tuning would have another aim.
func loadOpponents(args []string) (sources []string, opponents []colony.Brain, err error) {
	for _, arg := range args {
		found := []league.Entry{{Source: arg, Named: true}}
		if isFolder(arg) && !brains.Has(arg) {
			if found, err = league.FindBrains(arg, new(tournamentField).leaveOut); err != nil {
				return nil, nil, failed(err)
			}
		}
		for _, entry := range league.LoadEntries(found, loadBrain, new(tournamentField).leaveOut) {
			if entry.Err != nil {
				return nil, nil, entry.Err
			}
			sources, opponents = append(sources, entry.Source), append(opponents, entry.Brain)
		}
	}
	return sources, opponents, nil
}
