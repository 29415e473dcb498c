package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/level/cave"
	"github.com/formic-lab/formic/level/evolve"
)

// parseCaveRule reads a spelling, which stands in the default recipe, or else a file.
func parseCaveRule(text string) (cave.Recipe, error) {
	rule, err := cave.ParseRule(text)
	if err == nil {
		r := cave.Presets()[0].Recipe
		r.Stages[0].Rule = rule
		return r, nil
	} else if _, missing := os.Stat(text); missing != nil && strings.TrimLeft(filepath.Ext(text), ".0123456789") == "" {
		// The flag's own message quotes the text.
		reason := strings.TrimPrefix(err.Error(), fmt.Sprintf("rule %.60q: ", text))
		return cave.Recipe{}, fmt.Errorf("%s; or use 4-5, or a file from formic evolve", reason)
	}
	file, err := safefile.Open(text)
	if err != nil {
		return cave.Recipe{}, failed(err)
	}
	defer file.Close()
	evolved, err := evolve.ReadRule(file)
	return evolved.Recipe(), failed(err)
}
