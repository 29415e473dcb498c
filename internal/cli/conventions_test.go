package cli

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// eachCommand visits the commands that do something.
func eachCommand(visit func(*cobra.Command)) {
	for _, cmd := range descendants(Root()) {
		if !cmd.HasSubCommands() && cmd.Parent().Name() != "completion" {
			visit(cmd)
		}
	}
}

func TestEveryCommandIsAtTheFrontDoor(t *testing.T) {
	door := listCommands(Root())
	eachCommand(func(cmd *cobra.Command) {
		if !regexp.MustCompile(`(?m)^  ` + shortPath(cmd) + `  +[A-Z].*[^.]$`).MatchString(door) {
			t.Errorf("formic --help lacks %s, or its line is not a capitalised phrase", shortPath(cmd))
		}
	})
}

func TestAFlagIsTheSameInEveryCommand(t *testing.T) {
	shared := map[string]struct {
		argument string
		takes    []string
	}{
		"output": {"FILE", []string{"x.png"}},
		"seed":   {"SEED", []string{"7", "20k", "deep dark"}},
		"size":   {"SIZE", []string{"128", "160x120", "160X120", "160×120"}},
		"soup":   {"SHARE", []string{"0.3", "30%"}},
		"steps":  {"N", []string{"20000", "20_000", "20k", "2e4"}},
		"rounds": {"N", []string{"20000", "20_000", "20k", "2e4"}},
		"budget": {"N", []string{"20000", "20_000", "20k", "2e4"}},
		"every":  {"N", []string{"20000", "20_000", "20k", "2e4"}},
		"fps":    {"N", []string{"30"}},
		"scale":  {"N", []string{"4"}},
		"memory": {"BYTES", []string{"512M", "2GiB"}},
	}
	eachCommand(func(cmd *cobra.Command) {
		flags := cmd.Flags()
		flags.VisitAll(func(flag *pflag.Flag) {
			name := shortPath(cmd) + " --" + flag.Name
			if (flag.Name == "output") != (flag.Shorthand == "o") || flag.Name == "output" && !strings.HasPrefix(strings.ReplaceAll(flag.Usage, "`", ""), "write a FILE (repeatable): ") {
				t.Errorf("%s: -o is --output, and its help begins with the usual words", name)
			}
			if strings.Contains(flag.Usage, ".gif") && (!strings.Contains(flag.Usage, ".gif .mp4 .webm .mov .mpg") || flags.Lookup("fps") == nil) {
				t.Errorf("%s: a command that films has every film format, and --fps", name)
			}
			want, ok := shared[flag.Name]
			if argument, _ := pflag.UnquoteUsage(flag); ok && argument != want.argument {
				t.Errorf("%s takes a %s, want %s", name, argument, want.argument)
			}
			for _, text := range want.takes {
				if err := flag.Value.Set(text); err != nil {
					t.Errorf("%s %s: %v", name, text, err)
				}
			}
		})
		if flags.Lookup("output") != nil && flags.Lookup("json") == nil {
			t.Errorf("%s writes files, but has no --json", shortPath(cmd))
		}
	})
}

func TestCompletionOffersWhatFlagsTake(t *testing.T) {
	eachCommand(func(cmd *cobra.Command) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			argument, _ := pflag.UnquoteUsage(flag)
			named := slices.Contains([]string{"NAME", "KIND", "MODE", "HOW", "WHERE", "GOAL", "BY", "ENDING"}, argument)
			if named && len(formOf(flag).Choices) == 0 && flag.Name != "param" && flag.Name != "name" {
				t.Errorf("%s --%s completes nothing", shortPath(cmd), flag.Name)
			}
			for _, choice := range formOf(flag).Choices {
				if err := flag.Value.Set(choice); err != nil {
					t.Errorf("%s --%s offers %s: %v", shortPath(cmd), flag.Name, choice, err)
				}
			}
		})
	})
}
