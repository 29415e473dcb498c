package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// frontDoor lists the commands as the README does. A build leaves out those that it lacks.
var frontDoor = []struct {
	title    string
	commands []string
}{
	{"Ants", []string{"ant run", "ant analyze", "ant search", "ant design", "live"}},
	{"The ICFP 2004 ant game", []string{"colony match", "colony watch", "colony build", "colony tournament", "colony tune", "colony world"}},
	{"Life and game levels", []string{"life", "cave", "maze", "evolve"}},
	{"Structures and music", []string{"shape", "music"}},
	{"Browser, cluster and shell", []string{"studio", "worker", "completion"}},
}

const rootHelp = `Ants and other cellular automata: exact and fast.

Most commands need no flags. -o FILE writes a picture, a film or data, as its extension
says, and may be repeated. --json prints the result for scripts. --seed repeats a run.`

const rootExamples = `  formic ant run -o langton.gif
  formic cave --seed 7 -o cave.png -o cave.tmx
  formic studio`

// shortPath is a command's path without the program's name.
func shortPath(cmd *cobra.Command) string {
	_, path, _ := strings.Cut(cmd.CommandPath(), " ")
	return path
}

// descendants returns every command below cmd, but for help and the hidden ones.
func descendants(cmd *cobra.Command) (all []*cobra.Command) {
	for _, member := range cmd.Commands() {
		if member.IsAvailableCommand() {
			all = append(append(all, member), descendants(member)...)
		}
	}
	return all
}

// printUsage writes the part of --help that follows the description.
func printUsage(cmd *cobra.Command) error {
	var text strings.Builder
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "Usage:\n  %s COMMAND [flags]\n%s", cmd.CommandPath(), listCommands(cmd))
	} else {
		fmt.Fprintf(&text, "Usage:\n  %s\n", cmd.UseLine())
	}
	if cmd.HasExample() {
		fmt.Fprintf(&text, "\nExamples:\n%s\n", cmd.Example)
	}
	fmt.Fprintf(&text, "\nFlags:\n%s", cmd.Flags().FlagUsagesWrapped(terminalColumns()))
	if cmd.HasAvailableSubCommands() {
		fmt.Fprintf(&text, "\n%s COMMAND --help has each one's flags and examples.\n", cmd.CommandPath())
	}
	_, err := fmt.Fprint(cmd.OutOrStderr(), text.String())
	return err
}

func listCommands(group *cobra.Command) string {
	var text strings.Builder
	list := func(title string, members []*cobra.Command) {
		if len(members) > 0 {
			fmt.Fprintf(&text, "\n%s:\n", title)
		}
		for _, member := range members {
			fmt.Fprintf(&text, "  %-18s %s\n", strings.TrimPrefix(member.CommandPath(), group.CommandPath()+" "), member.Short)
		}
	}
	all := descendants(group)
	for _, section := range frontDoor {
		var members []*cobra.Command
		for _, path := range section.commands {
			if i := slices.IndexFunc(all, func(c *cobra.Command) bool { return shortPath(c) == path }); i >= 0 {
				members = append(members, all[i])
			}
		}
		list(section.title, members)
	}
	if text.Len() == 0 {
		list("Commands", all)
	}
	return text.String()
}

// helpCommand is cobra's own, but for refusing a command that there is not.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "help [COMMAND]", Short: "Show a command's flags and examples",
		ValidArgsFunction: func(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
			topic, _, _ := cmd.Root().Find(args) // the words that fit no command are only left over
			for _, member := range topic.Commands() {
				if member.IsAvailableCommand() {
					names = append(names, member.Name()+"\t"+member.Short)
				}
			}
			return names, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err != nil {
				return err
			} else if len(rest) > 0 && topic.HasSubCommands() {
				return noSuchCommand(topic, rest)
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}
