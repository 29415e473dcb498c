//go:build !js

package cli

import (
	"errors"
	"fmt"
	"math"
	"os"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/tournament"
	"github.com/formic-lab/formic/internal/league"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/words"
)

const mostSeeds = 100_000

type colonyTournamentFlags struct {
	boards     []string
	firstBoard value[int64]
	seeds      value[int64]
	rounds     value[int64]
	gauntlet   bool
	outputs    []string
	json       bool
	cluster    clusterFlags
}

func colonyTournamentCommand() *cobra.Command {
	var f colonyTournamentFlags
	cmd := &cobra.Command{
		Use:   "tournament [BRAIN...]",
		Short: "Play every pair of brains on many worlds, and rank them",
		Long: `Play every pair of brains on every world, in both colours, on every core, and rank
them as the contest did: 2 points for a win and 1 for a draw.

A BRAIN is a .ant file, a source file, a built-in name or a folder of brains. With
none, forager, bananas5, siege and champion play. A broken one is named and left out.

With -o x.jsonl a tournament can be stopped or killed: the same command goes on where
it stopped. After an entry is edited or added, only its matches are played.`,
		Example: `  formic colony tournament --boards 2 --rounds 2k
  formic colony tournament forager wanderer idle --rounds 2k -o cup.jsonl -o cup.html -o cup.csv
  formic colony tournament forager wanderer idle --gauntlet --boards 3 --first-board 101 --seeds 2 --rounds 2k --json`,
		ValidArgsFunction: completeBrain,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.boards, "boards", nil, "play on `DIR|N`: the .world files of a folder, one such file, or N generated worlds (repeatable; default 10)")
	flags.Var(f.firstBoard.as("N", parse.Count(0, math.MaxInt64)), "first-board", "the number of the first generated world (default 1)")
	flags.Var(f.seeds.as("N", parse.Count(1, mostSeeds)), "seeds", "play each match with this many seeds, counting up from 12345 (default 1)")
	flags.Var(f.rounds.as("N", parse.Count(0, mostRounds)), "rounds", "play this many rounds in each match (default 100,000)")
	flags.BoolVar(&f.gauntlet, "gauntlet", false, "play only the first brain against each of the others")
	flags.StringArrayVarP(&f.outputs, "output", "o", nil, outputUsage+tournamentFormats)
	flags.BoolVar(&f.json, "json", false, "print the standings and every match as JSON")
	f.cluster.attach(cmd)
	return cmd
}

func (f *colonyTournamentFlags) run(args []string) error {
	outputs, err := sortTournamentOutputs(f.outputs)
	if err != nil {
		return err
	}
	field := tournamentField{Plan: tournament.Plan{Seeds: tournament.Seeds(int(f.seeds.or(1))), Rounds: int(f.rounds.or(colony.Rounds)), Gauntlet: f.gauntlet}}
	if err := field.addBoards(f.boards, f.firstBoard); err != nil {
		return err
	} else if err := field.addBrains(args); err != nil {
		return err
	} else if err := outputs.spare(field.Roster); err != nil {
		return err
	}
	t, err := tournament.New(field.Plan)
	if err != nil {
		return err
	}
	book, err := league.OpenBook(outputs.book, t)
	if err != nil {
		return failed(err)
	}
	defer book.Close()
	resumed, left := t.Played(), t.Left()

	ctx, release := interruptible()
	defer release()
	runner, err := f.cluster.open(ctx, outputs.book != "")
	if err != nil {
		return err
	}
	// The bar leaves out earlier runs, whose pace would spoil its estimate.
	bar := f.cluster.newProgress("game", int64(left))
	err = t.Play(ctx, runner, func(slot int, r tournament.Result) error {
		bar.set(int64(left - t.Left()))
		return book.Add(slot, r)
	})
	if bar.close(); err != nil && !errors.Is(err, ctx.Err()) {
		return failed(err)
	}
	report := league.NewReport(t, field.Roster, resumed)
	written, unwritten := outputs.write(report, book)
	if err := errors.Join(failed(unwritten), f.print(report, resumed, outputs.book, describeWritten(written))); err != nil || report.Left() == 0 {
		return err
	}
	return errInterrupted
}

func (f *colonyTournamentFlags) print(report *league.Report, resumed int, book, written string) error {
	var interrupted, notes string
	if report.Left() > 0 {
		fix := "the same command goes on from here"
		if book == "" && !f.cluster.used() {
			fix = "it cannot go on from here, as it could with -o results.jsonl"
		}
		interrupted = fmt.Sprintf("Interrupted with %s to go; %s.\n", league.Matches(report.Left()), fix)
	}
	if f.json {
		if interrupted != "" {
			fmt.Fprint(stderr, interrupted, written)
		}
		return failed(report.WriteJSON(os.Stdout))
	}
	if len(report.LeftOut) > 0 {
		var names []string
		for _, absentee := range report.LeftOut {
			names = append(names, harmlessText(absentee.Source))
		}
		notes = fmt.Sprintf("Left out: %s.\n", words.Clip(words.List(names, "and"), 400))
	}
	if resumed > 0 {
		notes += fmt.Sprintf("%s already held %s.\n", book, league.Matches(resumed))
	}
	_, err := fmt.Fprint(stdout, report.Text(), notes, interrupted, written)
	return failed(err)
}
