package liferoom

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/formic-lab/formic/graph"
	"github.com/formic-lab/formic/internal/lazy"
	"github.com/formic-lab/formic/internal/studio/kit"
	"github.com/formic-lab/formic/internal/studio/stage"
	"github.com/formic-lab/formic/internal/tool/lifetool"
	"github.com/formic-lab/formic/life"
	"github.com/formic-lab/formic/life/rle"
	"github.com/formic-lab/formic/life/rulefile"
)

// A ruleFile is one of Golly's .rule files that was handed in.
type ruleFile struct {
	kit.Handed
	*rulefile.File
}

// fileName matches a rule's name that is safe as a file's, and in a command.
var fileName = lazy.Compile(`^\w[\w+-]{0,79}$`)

// readRuleFile keeps a file's rule, for when it is named. As in Golly, it is called after the file.
func (r *room) readRuleFile(from *stage.Handed) error {
	name := strings.TrimSuffix(from.Title, path.Ext(from.Title))
	if !fileName().MatchString(name) {
		return errors.New("a rule is called after its file: name that with letters, digits and dashes")
	}
	file, err := kit.Hand(from, name, ".rule")
	if err != nil {
		return err
	}
	read, err := rulefile.Read(bytes.NewReader(from.Data), name)
	if err != nil {
		return fmt.Errorf("%s: %w", file.Title, err)
	}
	r.rules = &ruleFile{file, read}
	return nil
}

func (r *room) openRuleFile(from *stage.Handed) error {
	if err := r.readRuleFile(from); err != nil {
		return err
	}
	r.Rule = r.rules.Rule.String()
	r.restart()
	return nil
}

// table returns the rule of a name, if it is the handed file's or Wireworld.
func (p plan) table(name string) *rulefile.File {
	switch {
	case p.rules != nil && strings.EqualFold(name, p.rules.Rule.String()):
		return p.rules.File
	case strings.EqualFold(name, wireworld()):
		return rulefile.Wireworld()
	}
	return nil
}

func wireworld() string { return rulefile.Wireworld().Rule.String() }

// usesRuleFile reports whether the rule is the handed file's.
func (p plan) usesRuleFile() bool { return p.rules != nil && p.table(p.Rule) == p.rules.File }

// lacksRuleFile reports whether the rule is one that the start file names, and that is still to be handed in.
func (p plan) lacksRuleFile() bool {
	_, err := life.ParseRule(p.Rule)
	return err != nil && p.table(p.Rule) == nil && p.kept != nil && p.Rule == rle.RuleOf(p.kept.Pattern)
}

// readRule spells a rule one way, so that nothing else can get into the command.
func (p plan) readRule(text string) (string, error) {
	if table := p.table(text); table != nil {
		return table.Rule.String(), nil
	}
	rule, err := life.ParseRule(text)
	switch {
	case err == nil:
		return rule.String(), nil
	case p.kept != nil && text == rle.RuleOf(p.kept.Pattern) && namesFile(text, err):
		return text, nil
	case !errors.Is(err, life.ErrSpelling) && !strings.ContainsAny(text, "-,.%9"):
		return "", err
	case len(text) > 200:
		return "", errors.New("that is too long for a rule: write one such as B3/S23")
	}
	onGraph, err := graph.ParseRule(text)
	if err != nil {
		return "", err
	}
	return onGraph.String(), nil
}

// namesFile reports whether text, which could not be read as a rule, may be the name of a .rule file.
func namesFile(text string, err error) bool {
	return errors.Is(err, life.ErrSpelling) && fileName().MatchString(text)
}

// parseRule returns the rule, or says why these cells cannot take it.
func (p plan) parseRule() (lifetool.Rule, error) {
	table := p.table(p.Rule)
	counting, _ := life.ParseRule(p.Rule)
	switch {
	case p.Name != kit.OnGrid && (table != nil || counting.Definition != nil):
		return lifetool.Rule{}, errors.New("that rule needs the grid, so choose it for the cells")
	case table != nil:
		return lifetool.RuleOfFile(table), nil
	case p.lacksRuleFile():
		return lifetool.Rule{}, fmt.Errorf("its rule is in %s.rule, so drop that file here too", p.Rule)
	}
	rule, err := p.forTool().ParseRule()
	if err != nil { // readRule has let it through
		err = errors.New("that rule is for graphs, so choose other cells than the grid's")
	}
	return rule, err
}

// states returns how many the rule has.
func (p plan) states() int {
	rule, _ := p.parseRule()
	return max(2, rule.States)
}

// addRule gives a command its argument.
func (p plan) addRule(c *stage.Command) {
	switch {
	case p.usesRuleFile():
		c.Add(p.rules.Input.Name)
		c.Inputs = append(c.Inputs, p.rules.Input)
	case p.lacksRuleFile():
	case p.Rule != life.Conway.String() || p.kept != nil && !strings.EqualFold(p.kept.Rule, p.Rule):
		c.Add(p.Rule)
	}
}

// setRule takes a rule, and any grid after it, as in B3/S23:T20,20.
func (r *room) setRule(text string) error {
	name, edges, err := rle.ParseTyped(text)
	if err != nil {
		return err
	}
	if whole, _, _ := strings.Cut(text, ":"); r.table(whole) != nil {
		name = whole // a file's name may end in History
	}
	p := r.plan
	p.Rule, err = p.readRule(name)
	switch {
	case err != nil:
		return err
	case edges != nil && p.kept != nil:
		return errors.New("the start file gives the grid: leave it out of the rule")
	case edges != nil:
		if err := p.bound(*edges, r.sizing()); err != nil {
			return fmt.Errorf("the rule %w", err)
		}
	}
	r.plan = p
	return nil
}
