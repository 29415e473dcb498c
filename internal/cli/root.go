// Package cli is formic's command line.
package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/formic-lab/formic/internal/safefile"
)

// The exit statuses.
const (
	exitFailed      = 1
	exitWrongUse    = 2
	exitInterrupted = 130
)

// errInterrupted ends a command that has already said so.
var errInterrupted = errors.New("interrupted")

// A failure is an error that is not the fault of the command line. Any other
// error is wrong use.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

func failed(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// Main runs a command line, and returns the exit status.
func Main(args []string) int {
	root := group("formic", "Ants and other cellular automata: exact and fast", antCommand(), liveCommand(), colonyCommand(), lifeCommand(), caveCommand(), mazeCommand(), evolveCommand(), shapeCommand(), musicCommand(), studioCommand())
	root.Example = "  formic ant run -o langton.gif"
	root.SilenceErrors, root.SilenceUsage = true, true
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = info.Main.Version
	}
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "color", "colour", 1))
	})
	root.SetFlagErrorFunc(flagError)
	root.SetArgs(args)

	err := root.Execute()
	if err == nil {
		return 0
	} else if errors.Is(err, errInterrupted) {
		return exitInterrupted
	}
	// An indented line carries on from the one above.
	fmt.Fprintln(os.Stderr, "formic:", strings.NewReplacer("\n ", "\n ", "\n", "\nformic: ").Replace(err.Error()))
	if errors.As(err, new(failure)) {
		return exitFailed
	}
	return exitWrongUse
}

func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s %.60q: %w", bad.GetFlag().Name, bad.GetValue(), bad.Unwrap())
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// group returns a command that only holds others.
func group(name, short string, members ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{
		Use: name, Short: short, SuggestionsMinimumDistance: 2,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return nil
			}
			fix := "see " + cmd.CommandPath() + " --help"
			if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
				fix = "did you mean " + near[0] + "?"
			}
			return fmt.Errorf("%s has no command %q; %s", cmd.CommandPath(), args[0], fix)
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(members...)
	return cmd
}

// interruptible returns a context that Ctrl-C ends. Until a command asks for one
// it has no work to keep, and Ctrl-C simply ends the program. So does another
// Ctrl-C, unless it follows so soon that it may be an echo of the first.
func interruptible() (context.Context, context.CancelFunc) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		cancel()
		for first := time.Now(); <-signals != os.Interrupt || time.Since(first) < time.Second; {
			continue
		}
		safefile.Abandon()
		os.Exit(exitInterrupted)
	}()
	return ctx, cancel
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func printJSON(document any) error { return failed(json.NewEncoder(os.Stdout).Encode(document)) }
