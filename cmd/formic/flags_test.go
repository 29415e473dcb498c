package main

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/cli"
)

var (
	namedFlag = regexp.MustCompile(`(?:^|[^\w-])--([a-z][a-z-]*)`)
	// A row may give a flag's default as "(default X)", or in a column headed Default.
	defaultInRow    = regexp.MustCompile("(?m)^\\| `--([a-z-]+)[^`]*`.*?\\(default ([^)]+)\\)")
	defaultsTable   = regexp.MustCompile(`(?m)^\| Flag .*\| Default \|.*\n(\|.*\n)+`)
	defaultInColumn = regexp.MustCompile("(?m)^\\| `--([a-z-]+)[^`]*` (?:\\|[^|\\n]*)??\\| (`[^`]+`|[\\d.,x%]+) \\|")
)

// foreignFlags are those of other programs that the manual shows.
var foreignFlags = strings.Fields(`tls tlscert tlskey ignore-missing install force sign prefix bind`)

// helpOfFlags gives the help of each flag of a command and of those below it.
func helpOfFlags(cmd *cobra.Command) map[string]string {
	help := map[string]string{}
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	for _, member := range cmd.Commands() {
		maps.Copy(help, helpOfFlags(member))
	}
	cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { help[flag.Name] = flag.Usage + " " + flag.DefValue })
	return help
}

func TestPagesNameRealFlags(t *testing.T) {
	help := helpOfFlags(cli.Root())
	for _, page := range files(t, "README.md", "docs/*.md") {
		for _, named := range namedFlag.FindAllStringSubmatch(readPage(t, page), -1) {
			if _, ok := help[named[1]]; !ok && !slices.Contains(foreignFlags, named[1]) {
				t.Errorf("%s names --%s, which no command has; if it is another program's, add it to foreignFlags", page, named[1])
			}
		}
	}
}

func TestPagesGiveTrueDefaults(t *testing.T) {
	plain, checked := strings.NewReplacer("`", "", ",", ""), 0
	eachCommand(cli.Root(), func(cmd *cobra.Command, command string) {
		page := "docs/" + strings.ReplaceAll(command, " ", "-") + ".md"
		if !slices.Contains(files(t, "docs/*.md"), page) {
			return
		}
		text, help := readPage(t, page), helpOfFlags(cmd)
		tables := strings.Join(defaultsTable.FindAllString(text, -1), "")
		for _, row := range append(defaultInRow.FindAllStringSubmatch(text, -1), defaultInColumn.FindAllStringSubmatch(tables, -1)...) {
			checked++
			value := regexp.MustCompile(`(^|[ (])` + regexp.QuoteMeta(plain.Replace(row[2])) + `($|[ );])`)
			if !value.MatchString(plain.Replace(help[row[1]])) {
				t.Errorf("%s says that --%s is %s by default, and its help says %q", page, row[1], row[2], help[row[1]])
			}
		}
	})
	if checked == 0 {
		t.Error("no page gives a default")
	}
}
