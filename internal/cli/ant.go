package cli

import (
	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
)

func antCommand() *cobra.Command { return group("ant", "Langton's ant and other turmites") }

func antRuleNames() (names []string) {
	for _, named := range ant.NamedRules() {
		names = append(names, named.Name)
	}
	return names
}
