package lifetool

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/safefile"
	"github.com/formic-lab/formic/internal/tool"
	"github.com/formic-lab/formic/internal/words"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rulefile"
	"github.com/formic-lab/formic/output"
	"github.com/formic-lab/formic/picture"
)

const (
	ruleExt = ".rule"
	// The names of the built-in rule that is a table, and of its start.
	wireworld, wireworldStart = "wireworld", "wireworld-clocks"
)

var (
	// typedFile parts a rule's file from any edges. The path may have a colon of its own.
	typedFile = lazy.Compile(`(?i)^(.*\.rule)(:[^/\\]*)?$`)
	// ruleName matches what could be the name of a file's rule, and ruleSpelling a try at births and survivals.
	ruleName     = lazy.Compile(`^[^\s/\\:,%]+$`)
	ruleSpelling = lazy.Compile(`(?i)^(?:[bsgcr]\d|[bs]{2}\d*[hv]?$|[bs]$|\d+$)`)
)

// ruleFiles finds Golly's .rule files.
type ruleFiles struct {
	rulePath []string
	ruleFile *rulefile.File // the rule's, if it has one
}

// takeRuleFile reads any file that a typed rule stands for. It returns what was typed with the
// file's rule left out, and so only edges.
func (c *command) takeRuleFile(typed string) (rest string, err error) {
	if parts := typedFile().FindStringSubmatch(typed); parts != nil {
		return parts[2], c.readRuleFile(parts[1])
	}
	name, _, _ := strings.Cut(typed, ":")
	if err := c.findRuleFile(name); err != nil || c.ruleFile == nil {
		return typed, err
	}
	return typed[len(name):], nil
}

// findRuleFile reads the file that a rule's name stands for, if there is one. As in Golly, none stands
// for Life or for a rule that is spelt out.
func (c *command) findRuleFile(name string) error {
	_, err := life.ParseRule(name)
	builtIn := err == nil || strings.EqualFold(name, wireworld)
	if !ruleName().MatchString(name) || strings.EqualFold(name, "life") || builtIn && ruleSpelling().MatchString(name) {
		return nil
	}
	if builtIn && c.Graph != "" {
		return nil
	}
	folders := c.ruleFolders()
	if builtIn && !safefile.Taken(c.start) {
		folders = c.rulePath // a stray file in the working folder must not change what a name means
	}
	for _, folder := range folders {
		if entry := entryNamed(folder, name+ruleExt); entry != "" {
			return c.readRuleFile(filepath.Join(folder, entry))
		}
	}
	return nil
}

// ruleFolders returns where rules are looked for, in order.
func (c *command) ruleFolders() []string {
	return slices.Concat([]string{filepath.Dir(c.start)}, c.rulePath)
}

// entryNamed looks for a name among a folder's files, in any case if it must. The name is only compared,
// so whatever a pattern calls its rule, no other folder is reached.
func entryNamed(folder, name string) (found string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		if !e.IsDir() && (e.Name() == name || found == "" && strings.EqualFold(e.Name(), name)) {
			found = e.Name()
		}
	}
	return found
}

func (c *command) readRuleFile(path string) (err error) {
	name := filepath.Base(path[:len(path)-len(ruleExt)])
	if !ruleName().MatchString(name) {
		name = ""
	}
	c.ruleFile, err = output.Read(c.env.Files, path, func(r io.Reader) (*rulefile.File, error) {
		return rulefile.Read(r, name)
	})
	return tool.Failed(err)
}

// fileRuleName returns the name of the rule, if that is from a file.
func (f *ruleFiles) fileRuleName() string {
	if f.ruleFile == nil {
		return ""
	}
	return f.ruleFile.Rule.String()
}

func (c *command) checkRulePath() error {
	for _, folder := range c.rulePath {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return fmt.Errorf("--rule-path %s is not a folder: give the one that holds the .rule files", folder)
		}
	}
	return nil
}

// parseRule returns the rule of the file that was found, or else the one that is spelt.
func (c *command) parseRule() (Rule, error) {
	if c.ruleFile == nil && strings.EqualFold(c.Rule, wireworld) {
		c.ruleFile = rulefile.Wireworld()
	}
	if c.ruleFile == nil {
		rule, err := c.ParseRule()
		if errors.Is(err, life.ErrSpelling) && ruleName().MatchString(c.Rule) && !ruleSpelling().MatchString(c.Rule) {
			err = c.missingRule()
		}
		return rule, err
	}
	rule := RuleOfFile(c.ruleFile)
	if c.Graph != "" {
		return rule, fmt.Errorf("rule %.60q is a table or tree for the grid: leave out --graph", rule.OnGrid)
	}
	return rule, nil
}

// RuleOfFile returns the rule of a .rule file.
func RuleOfFile(f *rulefile.File) Rule {
	rule := Rule{OnGrid: f.Rule}
	rule.States = f.Rule.States
	return rule
}

func (c *command) missingRule() error {
	folders := c.ruleFolders()
	if folders[0] == "." {
		folders[0] = "the working folder"
	}
	return fmt.Errorf("rule %.60q is not built in, and there is no %s in %s: add --rule-path DIR with the folder "+
		"that has it (Golly's is often /usr/share/golly/Rules), or write a rule as in B3/S23, or a name such as maze",
		c.Rule, words.Clip(c.Rule, 60)+ruleExt, words.List(folders, "or"))
}

// paletteSpec returns --palette, or else the colours of the rule's file.
func (c *command) paletteSpec() string { return cmp.Or(c.palette, ColoursOfFile(c.ruleFile)) }

// ColoursOfFile spells a rule's own colours as --palette takes them. It is "" for a nil file, or one without any.
func ColoursOfFile(f *rulefile.File) string {
	given := func(c color.RGBA) bool { return c.A != 0 }
	if f == nil || !slices.ContainsFunc(f.Colours, given) {
		return ""
	}
	// Authors choose colours for Golly's ground, which is dark grey.
	spare, _ := picture.NewPalette("#303030,#ff4040,#ffff40", len(f.Colours))
	var list []string
	for state, colour := range f.Colours {
		colour = cmp.Or(colour, spare.Colours[state])
		list = append(list, fmt.Sprintf("#%02x%02x%02x", colour.R, colour.G, colour.B))
	}
	return strings.Join(list, ",")
}
