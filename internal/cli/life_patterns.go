package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
)

func lifePatternNames() (names []string) {
	for _, p := range life.Patterns() {
		names = append(names, p.Name)
	}
	return names
}

func lifePatternHelp() string {
	var text strings.Builder
	text.WriteString("\n\nPatterns for --start, which also takes an apgcode such as xq4_153:\n")
	for _, p := range life.Patterns() {
		fmt.Fprintf(&text, "\n  %-20s%s", p.Name, p.About)
	}
	return text.String()
}

// isLifeStart reports whether text, which was given as a rule, belongs after --start.
func isLifeStart(text string) bool {
	_, named := life.FindPattern(text)
	return named || slices.Contains([]string{".rle", ".cells", ".lif"}, safefile.Extension(text))
}

// openLifeStart opens a file, or else the pattern of that name.
func openLifeStart(name string) (*startFile, error) {
	if p, named := life.FindPattern(name); named && !safefile.Taken(name) {
		return &startFile{name: name, in: strings.NewReader(p.RLE)}, nil
	}
	file, err := openStart(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		err = fmt.Errorf("%w; the built-in patterns are %s", err, words.List(lifePatternNames(), "and"))
	}
	return file, err
}
