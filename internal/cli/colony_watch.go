//go:build !js

package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/internal/matchwatch"
	"github.com/formic-lab/formic/internal/setting/parse"
	"github.com/formic-lab/formic/internal/tui"
	"github.com/formic-lab/formic/internal/words"
)

// watchSpeed, in rounds a second, lets the eye follow an ant from cell to cell.
const watchSpeed = 100

type colonyWatchFlags struct {
	setup  matchSetupFlags
	at     value[int64]
	ant    value[int64]
	breaks []string
}

func colonyWatchCommand() *cobra.Command {
	var f colonyWatchFlags
	cmd := &cobra.Command{
		Use:   "watch [RED [BLACK]]",
		Short: "Watch and debug a match in the terminal",
		Long: `Watch and debug a match in the terminal: play it both ways, follow an ant through
its source, and stop on breaks. Press ? for the keys. Without a terminal, it prints
the board once: at the first break, or else at --at.

` + matchBrainsHelp(),
		Example: `  formic colony watch
  formic colony watch forager forager --board 7 --markers red:012
  formic colony watch --at 5000 --ant 12
  formic colony watch --break delivery --break kill`,
		Args:              twoBrains,
		ValidArgsFunction: completeBrain,
		RunE:              func(_ *cobra.Command, args []string) error { return f.run(args) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.setup.register(flags)
	flags.Var(f.at.as("ROUND", parse.Count(0, mostRounds)), "at", "begin after this round, paused")
	flags.Var(f.ant.as("ID", parse.Count(0, colony.MaxSide*colony.MaxSide)), "ant", "select this ant (default 0)")
	flags.StringArrayVar(&f.breaks, "break", nil, "pause on an `EVENT` (repeatable): "+matchwatch.BreakForms)
	return cmd
}

func (f *colonyWatchFlags) run(args []string) error {
	m, err := f.setup.load(args, f.setup.seed.or(colony.Seed))
	if err != nil {
		return err
	}
	w := matchwatch.New(m.game, m.programs, m.rounds, m.look.Markers)
	ctx := context.Background() // there is no work to keep, so Ctrl-C may simply end the program
	for _, event := range f.breaks {
		if err := w.Break(event); err != nil {
			return fmt.Errorf("--break %.60q: %w", event, err)
		}
	}
	if f.ant.given {
		if err := w.Do(ctx, fmt.Sprint("ant ", f.ant.v)); err != nil {
			return fmt.Errorf("--ant %d: %w", f.ant.v, err)
		}
	}
	if err := w.Do(ctx, fmt.Sprint("go ", f.at.v)); err != nil {
		return fmt.Errorf("--at %d: %w, or raise --rounds", f.at.v, err)
	}
	if !isTerminal(os.Stdout) {
		return f.printOnce(ctx, w)
	}
	err = tui.Inspect(ctx, w, tui.Options{Speed: watchSpeed, Paused: f.at.given})
	if errors.Is(err, tui.ErrInterrupted) {
		return errInterrupted
	} else if err == nil {
		_, err = fmt.Fprintf(stdout, "Left off after round %s %s.\n", words.Number(int64(m.game.Round)), m.setting())
	}
	return failed(err)
}

func (f *colonyWatchFlags) printOnce(ctx context.Context, w *matchwatch.Watch) error {
	note := ""
	if len(f.breaks) > 0 {
		var err error
		if note, err = w.Advance(ctx, mostRounds); err != nil {
			return failed(err)
		}
		note += "\n"
	}
	_, err := fmt.Fprint(stdout, w.Text(), note)
	return failed(err)
}
