// Package cli is formic's command line.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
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

// A section is tools that help lists together.
type section struct {
	title string
	tools []maker
}

// A maker is a tool that is yet to be made. To make them all would slow the start of every command.
type maker struct {
	name string
	make func() tool.Tool
}

// toolsFor returns the tool that a command line begins with, or else all of them.
func toolsFor(args []string) []maker {
	all := otherTools()
	for _, s := range sections() {
		all = append(all, s.tools...)
	}
	for _, t := range all {
		if name := strings.Fields(t.name); slices.Equal(name, args[:min(len(name), len(args))]) {
			return []maker{t}
		}
	}
	return all
}

// Root returns the command that holds all the others.
func Root() *cobra.Command { return newRoot(toolsFor(nil)) }

func newRoot(tools []maker) *cobra.Command {
	root := group("formic", "Ants and other cellular automata: exact and fast")
	root.AddCommand(group("ant", "Langton's ant and other turmites"))
	root.AddCommand(group("colony", "The ICFP 2004 ant game: brains, matches and tournaments"))
	for _, t := range tools {
		parent, _, _ := root.Find(strings.Fields(t.name)) // which returns the nearest command in any case
		parent.AddCommand(newCommand(t.make()))
	}
	root.Long, root.Example = rootHelp, rootExamples
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = version.String()
	root.SetGlobalNormalizationFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.Replace(name, "color", "colour", 1))
	})
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(printUsage)
	root.SetHelpCommand(helpCommand())
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Short = "Print a script that makes Tab complete commands and values"
		completion.Args, completion.RunE = root.Args, root.RunE
	}
	return root
}

// Main runs a command line, and returns the exit status.
func Main(args []string) int {
	safefile.ConfinedTo = os.Getenv(safefile.Confinement)
	root := newRoot(toolsFor(args))
	root.SetArgs(args)
	err := guardSecrets(root, args)
	if err == nil {
		err = root.Execute()
	}
	if err == nil {
		return 0
	}
	if errors.Is(err, errInterrupted) {
		return exitInterrupted
	}
	// An indented line carries on from the one above.
	fmt.Fprintln(stderr, "formic:", strings.NewReplacer("\n ", "\n ", "\n", "\nformic: ").Replace(err.Error()))
	if errors.As(err, new(*tool.Failure)) || isFileFault(err) {
		return exitFailed
	}
	return exitWrongUse
}

// group returns a command that only holds others.
func group(name, short string) *cobra.Command {
	return &cobra.Command{
		Use: name, Short: short, Args: noSuchCommand, ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
}
