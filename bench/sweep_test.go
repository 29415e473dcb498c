//go:build unix

package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/formic-lab/formic/internal/cli"
	studios "github.com/formic-lab/formic/internal/studio"
)

func TestSweepHasEveryCommandAndRoom(t *testing.T) {
	root, swept := cli.Root(), map[string]bool{}
	for _, trial := range readTrials(sweepTable) {
		switch kind, rest := trial.words[0], trial.words[1:]; kind {
		case "room":
			swept[rest[0]] = rooms[rest[0]] != nil
		case "library":
			if library[rest[0]] == nil {
				t.Errorf("there is no library call for %q", rest[0])
			}
		default:
			command, _, err := root.Find(rest)
			if err != nil {
				t.Fatal(err)
			}
			swept[command.CommandPath()] = swept[command.CommandPath()] || trial.floor != nil || kind == "untimed"
		}
	}
	for _, name := range append(commandsUnder(root), studios.Modules()...) {
		if !swept[name] && !strings.HasSuffix(name, "-commands") {
			t.Errorf("sweep.txt has no row with a floor for %s", name)
		}
	}
}

func commandsUnder(parent *cobra.Command) (paths []string) {
	for _, command := range parent.Commands() {
		switch {
		case command.Name() == "completion" || !command.IsAvailableCommand():
		case command.HasSubCommands():
			paths = append(paths, commandsUnder(command)...)
		default:
			paths = append(paths, command.CommandPath())
		}
	}
	return paths
}

func TestTrialAddsToItsFloor(t *testing.T) {
	trials := readTrials("formic cave -o a.ppm\n  --solve\n    -o a.png # why\n  formic maze\n")
	if got := trials[2]; !slices.Equal(got.words, strings.Fields("formic cave --solve -o a.png")) ||
		got.floor != trials[1] || got.reason != "why" {
		t.Errorf("the third line is %+v", got)
	}
	if got := trials[3]; len(got.words) != 2 || got.floor != trials[0] {
		t.Errorf("the last line is %+v", got)
	}
}
