// Package cli is formic's command line.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/version"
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

// Root returns the command that holds all the others.
func Root() *cobra.Command {
	root := group("formic", "Ants and other cellular automata: exact and fast", commands()...)
	root.Example = "  formic ant run -o langton.gif"
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = version.String()
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "color", "colour", 1))
	})
	root.SetFlagErrorFunc(flagError)
	return root
}

// Main runs a command line, and returns the exit status.
func Main(args []string) int {
	root := Root()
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

func printJSON(document any) error { return failed(json.NewEncoder(os.Stdout).Encode(document)) }
