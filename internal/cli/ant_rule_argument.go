package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/words"
)

// ruleOn reports whether text is a rule on that lattice.
func ruleOn(l grid.Lattice, text string) bool {
	_, err := ant.ParseRule(l, text)
	return err == nil
}

// allRules reports whether each argument is a rule on some lattice.
func allRules(args []string) bool {
	return !slices.ContainsFunc(args, func(text string) bool {
		return !ruleOn(grid.Square, text) && !ruleOn(grid.Hex, text) && !ruleOn(grid.Cube, text)
	})
}

// mistakenRule says which flag was left out, if that is why an argument is no rule.
func mistakenRule(cmd *cobra.Command, text string) error {
	_, number := words.ParseCount(text)
	_, named := ant.LookUp(text)
	switch {
	case number:
		return fmt.Errorf("%.40s is no rule: write a letter for each colour, as in RL, and a number after its flag, as in --steps 20k", text)
	case filepath.Ext(text) != "":
		return fmt.Errorf("%.60q is no rule: write a file after its flag, such as -o for one to be made", text)
	case named || cmd.Flags().Changed("lattice") || cmd.Flags().Changed("start") || ruleOn(grid.Square, text):
	case ruleOn(grid.Hex, text):
		return fmt.Errorf("rule %.60q has the turns of the hex lattice: add --lattice hex", text)
	}
	return nil
}
