package brains_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/formic-lab/formic/colony"
	"github.com/formic-lab/formic/colony/brains"
	"github.com/formic-lab/formic/internal/testkit/colonytest"
)

func compiled(t *testing.T, name string) colony.Brain {
	t.Helper()
	p, err := brains.Compile(name)
	if err != nil {
		t.Fatal(err)
	} else if p.Name != name || p.Warnings != nil {
		t.Errorf("%s is called %s, and warns %q", name, p.Name, p.Warnings)
	}
	return p.Brain
}

func TestAllCompile(t *testing.T) {
	for _, name := range brains.Names() {
		if err := compiled(t, name).Check(); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestForaging(t *testing.T) {
	for name, least := range map[string]int{"wanderer": 150, "forager": 460} {
		brain, idle := compiled(t, name), compiled(t, "idle")
		for i := range 10 {
			board := colonytest.Board(t, colonytest.Official(t, fmt.Sprintf("sample%d.world", i)))
			game, err := colony.NewGame(board, brain, idle, colony.Seed)
			if err != nil {
				t.Fatal(err)
			} else if err := game.Play(t.Context(), colony.Rounds); err != nil {
				t.Fatal(err)
			}
			if food := game.Score()[colony.Red].Food; food < least {
				t.Errorf("%s brings home %d of 480 on sample%d", name, food, i)
			}
		}
	}
}

func TestTutorialShowsTheSources(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(filepath.Join(colonytest.Root(), path))
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	for _, path := range []string{"colony/brains/wanderer.brain", "colony/brains/forager.brain", "examples/keen.brain"} {
		if !strings.Contains(read("docs/colony-build.md"), read(path)) {
			t.Errorf("docs/colony-build.md does not show %s as it is", path)
		}
	}
}
