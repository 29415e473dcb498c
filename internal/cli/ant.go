package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
)

func antCommand() *cobra.Command {
	return group("ant", "Langton's ant and other turmites", antRunCommand(), antAnalyzeCommand())
}

// oneRule accepts at most one argument. More are usually a table that the shell
// has taken apart.
func oneRule(cmd *cobra.Command, args []string) error {
	switch {
	case len(args) == 1:
		return mistakenRule(cmd, args[0])
	case len(args) > 1 && allRules(args):
		return fmt.Errorf("there are %d rules, but only one is taken: write its letters without spaces, or compare rules with formic ant search %.80s", len(args), strings.Join(args, " "))
	case len(args) > 1:
		return fmt.Errorf("there are %d arguments, but only a rule is taken: put a table in quotes, as in '{{{1,2,0},{0,8,0}}}', and a file after -o or --start", len(args))
	}
	return nil
}

func completeRule(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	var names []cobra.Completion
	for _, named := range ant.NamedRules() {
		names = append(names, cobra.CompletionWithDesc(named.Name, named.About))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func isAntRule(text string) bool {
	_, err := ant.ParseRule(grid.Square, text)
	return err == nil
}

func antRuleNames() (names []string) {
	for _, named := range ant.NamedRules() {
		names = append(names, named.Name)
	}
	return names
}

func ruleHelp() string {
	var help strings.Builder
	help.WriteString(`RULE is a letter for each colour (L left, R right, N no turn, U about), a turmite
table such as '{{{1,2,0},{0,8,0}}}', or one of these names. The default is RL.
`)
	for _, named := range ant.NamedRules() {
		fmt.Fprintf(&help, "\n  %-13s %s", named.Name, named.About)
	}
	return help.String()
}
