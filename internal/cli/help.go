package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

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

// listCommands gives those below a group, under their headings.
func listCommands(group *cobra.Command) (text string) {
	all := descendants(group)
	list := func(title string, paths ...string) {
		heading := "\n" + title + ":\n"
		for _, path := range paths {
			if i := slices.IndexFunc(all, func(cmd *cobra.Command) bool { return shortPath(cmd) == path }); i >= 0 {
				name := strings.TrimPrefix(all[i].CommandPath(), group.CommandPath()+" ")
				text += fmt.Sprintf("%s  %-18s %s\n", heading, name, all[i].Short)
				heading = ""
			}
		}
	}
	for _, s := range sections() {
		var paths []string
		for _, t := range s.tools {
			paths = append(paths, t.name)
		}
		list(s.title, paths...)
	}
	list("Browser, cluster and shell", "studio", "worker", "completion")
	if text == "" {
		list("Commands", "completion bash", "completion fish", "completion powershell", "completion zsh")
	}
	return text
}

// helpCommand is cobra's own, but for refusing a command that there is not.
func helpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "help [COMMAND]", Short: "Show a command's flags and examples",
		ValidArgsFunction: completeTopic,
		RunE: func(cmd *cobra.Command, args []string) error {
			topic, rest, err := cmd.Root().Find(args)
			if err != nil {
				return err
			}
			if len(rest) > 0 && topic.HasSubCommands() {
				return noSuchCommand(topic, rest)
			}
			topic.InitDefaultHelpFlag()
			topic.InitDefaultVersionFlag()
			return topic.Help()
		},
	}
}

func completeTopic(cmd *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	topic, _, _ := cmd.Root().Find(args) // the words that fit no command are only left over
	for _, member := range topic.Commands() {
		if member.IsAvailableCommand() {
			names = append(names, member.Name()+"\t"+member.Short)
		}
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
