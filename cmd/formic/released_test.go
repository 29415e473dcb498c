package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/formic-lab/formic/internal/cli"
)

// eachReleased visits the lines of a file of what has been released: a command, a colon, and words.
func eachReleased(t *testing.T, name string, visit func(t *testing.T, command string, words []string)) {
	text, err := os.ReadFile("testdata/released/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		command, words, _ := strings.Cut(line, ":")
		t.Run(command, func(t *testing.T) { visit(t, command, strings.Fields(words)) })
	}
}

func TestReleasedFlagsStay(t *testing.T) {
	eachReleased(t, "flags.txt", func(t *testing.T, command string, flags []string) {
		cmd, rest, err := cli.Root().Find(strings.Fields(command))
		if err != nil || len(rest) > 0 {
			t.Fatalf("the command is gone: %v", err)
		}
		for _, word := range flags {
			// A flag that may stand alone ends in ?.
			name, alone := strings.CutSuffix(word, "?")
			if flag := cmd.Flags().Lookup(name); flag == nil || alone != (flag.NoOptDefVal != "") {
				t.Errorf("--%s is gone, or takes its value in another way", name)
			}
		}
	})
}

func TestReleasedJSONKeysStay(t *testing.T) {
	eachReleased(t, "json.txt", func(t *testing.T, command string, keys []string) {
		t.Parallel()
		formic := exec.Command("formic", strings.Fields(command+" --json")...)
		formic.Dir = t.TempDir()
		text, err := formic.Output()
		if err != nil {
			t.Fatal(err)
		}
		var document any
		if err := json.Unmarshal(text, &document); err != nil {
			t.Fatal(err)
		}
		found := map[string]bool{}
		gatherKeys(found, "", document)
		for _, key := range keys {
			if !found[key] {
				t.Errorf("%s is gone", key)
			}
		}
	})
}

// gatherKeys notes each key with the path to it, passing through lists.
func gatherKeys(found map[string]bool, path string, value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, member := range value {
			found[path+key] = true
			gatherKeys(found, path+key+".", member)
		}
	case []any:
		for _, member := range value {
			gatherKeys(found, path, member)
		}
	}
}
