package cli

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/setting"
)

// formOf returns what a flag takes.
func formOf(flag *pflag.Flag) setting.Form {
	value, _ := flag.Value.(flagValue) // cobra's own flags offer nothing
	return value.Form
}

// completeValue offers files only where a file can go.
func completeValue(form setting.Form, typed string) ([]string, cobra.ShellCompDirective) {
	switch {
	case form.Extensions != nil:
		return completeOutput(form.Extensions, typed)
	case form.Kind == setting.Folder:
		return nil, cobra.ShellCompDirectiveFilterDirs
	}
	isPath := form.Kind == setting.File || strings.Contains(form.Arg, "FILE") || strings.Contains(form.Arg, "DIR")
	return complete(typed, form.Choices, isPath)
}

// completeOutput finishes the extension of a name that has reached its dot. Before that,
// it offers folders and the files of those kinds.
func completeOutput(extensions []string, typed string) ([]string, cobra.ShellCompDirective) {
	var names, bare []string
	for _, extension := range extensions {
		names = append(names, strings.TrimSuffix(typed, filepath.Ext(typed))+extension)
		bare = append(bare, extension[1:])
	}
	names, directive := complete(typed, names, false)
	if len(names) > 0 && filepath.Ext(strings.TrimLeft(filepath.Base(typed), ".")) != "" {
		return names, directive
	}
	return bare, cobra.ShellCompDirectiveFilterFileExt
}

// complete returns the words that begin as typed. If none does, the shell may offer files.
func complete(typed string, words []string, orFiles bool) ([]string, cobra.ShellCompDirective) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(typed))
	})
	if orFiles {
		return words, cobra.ShellCompDirectiveDefault
	}
	return words, cobra.ShellCompDirectiveNoFileComp
}
