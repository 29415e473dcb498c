package cli

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/picture"
)

// choicesOf returns the words that a flag takes. It may take other text too.
func choicesOf(flag *pflag.Flag) []string {
	if v, ok := flag.Value.(flagValue); ok {
		return v.Choices
	}
	switch flag.Name {
	case "palette":
		return picture.PaletteNames()
	case "graph":
		return graph.TilingNames()
	}
	return nil
}

var listedExtension = regexp.MustCompile(`(?:^| )(\.[a-z][a-z0-9]*)`)

// extensionsOf returns the extensions that a flag's help lists.
func extensionsOf(flag *pflag.Flag) (extensions []string) {
	if v, ok := flag.Value.(flagValue); ok {
		return v.Extensions
	}
	for _, match := range listedExtension.FindAllStringSubmatch(flag.Usage, -1) {
		if !slices.Contains(extensions, match[1]) {
			extensions = append(extensions, match[1])
		}
	}
	return extensions
}

// addCompletions completes every argument and flag that has no function of its own, so
// that files are offered only where a file can go.
func addCompletions(root *cobra.Command) {
	for _, cmd := range descendants(root) {
		if cmd.ValidArgsFunction == nil {
			cmd.ValidArgsFunction = cobra.NoFileCompletions
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			// Registering fails only for a flag that already has a function.
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
				return completeFlag(flag, typed)
			})
		})
	}
}

func completeFlag(flag *pflag.Flag, typed string) ([]string, cobra.ShellCompDirective) {
	kind, _ := pflag.UnquoteUsage(flag)
	switch kind += flag.Value.Type(); {
	case strings.Contains(strings.ReplaceAll(flag.Usage, "`", ""), "FILE (repeatable): ."):
		return completeOutput(extensionsOf(flag), typed)
	case strings.HasPrefix(kind, "DIR") && !strings.Contains(kind, "|"):
		return nil, cobra.ShellCompDirectiveFilterDirs
	case strings.Contains(kind, "FILE"), strings.Contains(kind, "DIR"):
		return beginningWith(typed, choicesOf(flag)), cobra.ShellCompDirectiveDefault
	}
	return beginningWith(typed, choicesOf(flag)), cobra.ShellCompDirectiveNoFileComp
}

// completeOutput finishes the extension of a name that has reached its dot. Before that,
// it offers folders and the files of those kinds.
func completeOutput(extensions []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names, bare []string
	for _, extension := range extensions {
		names, bare = append(names, strings.TrimSuffix(typed, filepath.Ext(typed))+extension), append(bare, extension[1:])
	}
	if filepath.Ext(strings.TrimLeft(filepath.Base(typed), ".")) != "" {
		if names = beginningWith(typed, names); len(names) > 0 {
			return names, cobra.ShellCompDirectiveNoFileComp
		}
	}
	return bare, cobra.ShellCompDirectiveFilterFileExt
}

// beginningWith leaves the shell nothing when no name fits, which is its cue to offer files.
func beginningWith(typed string, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed)) })
}
