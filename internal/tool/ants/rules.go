// Package ants holds what the ant tools and the Ants room share: rules as arguments, sizes, the look of a
// world, and the formats of one state.
package ants

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/ant"
	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/setting"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
)

// UsualRule is Langton's ant.
const UsualRule = "RL"

// RuleHelp says what a RULE argument may be.
func RuleHelp() string {
	help := `RULE is a letter for each colour (L left, R right, N no turn, U about), a turmite
table such as '{{{1,2,0},{0,8,0}}}', or one of these names. The default is RL.
`
	for _, named := range ant.NamedRules() {
		help += fmt.Sprintf("\n  %-13s %s", named.Name, named.About)
	}
	return help
}

// CompleteRule offers the named rules as a first argument, each with what it does after a tab.
func CompleteRule(args []string) (names []string, files bool) {
	if len(args) > 0 {
		return nil, false
	}
	for _, named := range ant.NamedRules() {
		names = append(names, named.Name+"\t"+named.About)
	}
	return names, false
}

// IsRule reports whether text is a rule on that lattice.
func IsRule(l grid.Lattice, text string) bool {
	_, err := ant.ParseRule(l, text)
	return err == nil
}

// AllRules reports whether each argument is a rule on some lattice.
func AllRules(args []string) bool {
	return !slices.ContainsFunc(args, func(text string) bool {
		return !IsRule(grid.Square, text) && !IsRule(grid.Hex, text) && !IsRule(grid.Cube, text)
	})
}

// OneRule returns the only argument, if there is one. More are usually a table that the shell has taken apart.
func OneRule(env *tool.Env) (rule setting.Optional[string], err error) {
	switch args := env.Args; {
	case len(args) == 0:
		return rule, nil
	case len(args) == 1:
		return setting.Given(args[0]), mistakenRule(env, args[0])
	case AllRules(args):
		return rule, fmt.Errorf("there are %d rules, but only one is taken: write its letters without spaces, "+
			"or compare rules with formic ant search %.80s", len(args), strings.Join(args, " "))
	}
	return rule, fmt.Errorf("there are %d arguments, but only a rule is taken: put a table in quotes, "+
		"as in '{{{1,2,0},{0,8,0}}}', and a file after -o or --start", len(env.Args))
}

// mistakenRule says which flag was left out, if that is why an argument is no rule.
func mistakenRule(env *tool.Env, text string) error {
	_, isNumber := words.ParseCount(text)
	_, isNamed := ant.LookUp(text)
	hasLattice := isNamed || env.Given("lattice") || env.Given("start")
	switch {
	case isNumber:
		return fmt.Errorf("%.40s is no rule: write a letter for each colour, as in RL, "+
			"and a number after its flag, as in --steps 20k", text)
	case filepath.Ext(text) != "":
		return fmt.Errorf("%.60q is no rule: write a file after its flag, such as -o for one to be made", text)
	case !hasLattice && !IsRule(grid.Square, text) && IsRule(grid.Hex, text):
		return fmt.Errorf("rule %.60q has the turns of the hex lattice: add --lattice hex", text)
	}
	return nil
}
