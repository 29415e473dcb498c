package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/grid"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool/ants"
	"github.com/formic-lab/formic/internal/words"
)

// otherNames are words that people try, and the commands or flags that they may mean.
var otherNames = map[string][]string{
	"langton": {"ant run"}, "turmite": {"ant run"}, "conway": {"life"}, "gol": {"life"}, "dungeon": {"cave"},
	"level": {"cave", "maze"}, "midi": {"music"}, "song": {"music"}, "stl": {"shape"}, "topology": {"shape"},
	"serve": {"studio"}, "web": {"studio"}, "gui": {"studio"},

	"width": {"size"}, "height": {"size"}, "file": {"output"}, "format": {"output"}, "pattern": {"start"},
	"input": {"start", "clip", "mask"}, "generations": {"steps", "budget"}, "iterations": {"steps", "passes", "rounds"},
	"steps": {"rounds", "passes", "iterations", "bars", "budget"}, "rounds": {"steps"}, "bpm": {"tempo"},
	"density": {"soup", "fill", "volume"}, "scale": {"mode"}, "duration": {"bars", "steps", "rounds"},
	"length": {"bars", "duration"}, "zoom": {"scale"}, "solution": {"solve"}, "world": {"board", "boards"},
	"wrap": {"world"},
}

// likely returns what a word may stand for: the names that it is another word for, or
// that begin with it, or else the nearest in spelling. Of a name such as "ant run", the
// last word is enough.
func likely(word string, names []string) (found []string) {
	word = strings.ToLower(word)
	// Lower is nearer.
	remoteness := func(name string) int {
		last := name[strings.LastIndex(name, " ")+1:]
		switch {
		case last == word || slices.Contains(otherNames[word], name):
			return -1
		case word != "" && strings.HasPrefix(last, word):
			return 0
		}
		return words.Distance(word[:min(len(word), 40)], last)
	}
	for most := -1; found == nil && most <= min(2, len(word)/3); most++ {
		for _, name := range names {
			if remoteness(name) == most {
				found = append(found, name)
			}
		}
	}
	return found
}

// advice offers the guesses, each after prefix, or else the command's help.
func advice(cmd *cobra.Command, prefix string, guesses []string) string {
	if len(guesses) == 0 {
		return "see " + cmd.CommandPath() + " --help"
	}
	var shown []string
	for _, guess := range guesses[:min(len(guesses), 3)] {
		shown = append(shown, prefix+guess)
	}
	return "did you mean " + words.List(shown, "or") + "?"
}

// noSuchCommand refuses the arguments of a group. It looks among the group's own
// commands first, and then among all.
func noSuchCommand(group *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	near := func(among *cobra.Command) []string {
		var paths []string
		for _, cmd := range descendants(among) {
			paths = append(paths, shortPath(cmd))
		}
		return likely(args[0], paths)
	}
	guesses := near(group)
	switch {
	case len(guesses) > 0:
	case args[0] == "version":
		guesses = []string{"--version"}
	case group.Name() == "ant" && ants.IsRule(grid.Square, args[0]):
		guesses = []string{"ant run " + words.Clip(args[0], 60)}
	default:
		guesses = near(group.Root())
	}
	return fmt.Errorf("%s has no command %.60q; %s", group.CommandPath(), args[0], advice(group, "formic ", guesses))
}

func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		shown := 60
		if strings.Contains(bad.GetFlag().Value.Type(), "FILE") { // a path ends in what matters
			shown = 260
		}
		return fmt.Errorf("--%s %.*q: %w", bad.GetFlag().Name, shown, bad.GetValue(), bad.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return fmt.Errorf("%w; %s", err, advice(cmd, "", nil))
	}
	name := unknown.GetSpecifiedName()
	if cmd.HasSubCommands() && cmd.Flags().NArg() > 0 {
		return noSuchCommand(cmd, cmd.Flags().Args()) // the flag may be right for the command that was meant
	}
	if argument := strings.ToUpper(name); strings.Contains(cmd.Use, "["+argument+"]") {
		return fmt.Errorf("%w; the %s needs no flag: write %s %s", err, name, cmd.CommandPath(), argument)
	}
	var takers, names []string
	for _, member := range descendants(cmd) {
		if cmd.HasParent() && member.Flags().Lookup(name) != nil {
			takers = append(takers, shortPath(member))
		}
	}
	if len(takers) > 0 {
		return fmt.Errorf("%w; %s", err, advice(cmd, "formic ", takers))
	}
	if letters := unknown.GetSpecifiedShortnames(); letters != "" {
		name = letters // a long name with one dash
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w; %s", err, advice(cmd, "--", likely(name, names)))
}

// onlyFlags refuses any argument, and names the flag that it may be a value of.
func onlyFlags(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	guesses := flagsFor(cmd, args[0])
	return fmt.Errorf("%s takes only flags, not %.60q; %s", shortPath(cmd), args[0], advice(cmd, "", guesses))
}

// flagsFor returns the flags, with their values, that a stray argument may have been meant as.
func flagsFor(cmd *cobra.Command, argument string) (guesses []string) {
	word := strings.ToLower(argument)
	isWord := func(choice string) bool { return strings.EqualFold(choice, word) }
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		isChoice := slices.ContainsFunc(formOf(flag).Choices, isWord)
		isOutput := flag.Name == "output" && slices.Contains(formOf(flag).Extensions, filepath.Ext(word))
		_, isRow := flag.Value.(flagValue)
		isSwitch := isRow && flag.Value.Type() == "bool"
		switch {
		case isChoice:
			guesses = append(guesses, "--"+flag.Name+" "+word)
		case isSwitch && flag.Changed && slices.Contains([]string{"on", "off", "true", "false"}, word):
			guesses = append(guesses, "--"+flag.Name+"="+word)
		case isOutput && !safefile.Taken(argument):
			guesses = append(guesses, "-o "+harmlessText(words.Clip(argument, 60)))
		}
	})
	return guesses
}
