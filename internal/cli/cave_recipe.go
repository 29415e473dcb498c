package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/formic-lab/formic/internal/parse"
	"github.com/formic-lab/formic/level/cave"
)

// recipeFlags choose how a cave is filled and smoothed.
type recipeFlags struct {
	preset value[cave.Recipe]
	stages value[[]cave.Stage]
	rule   value[cave.Recipe]
	passes value[int64]
	fill   value[float64]
}

func (f *recipeFlags) register(flags *pflag.FlagSet) {
	flags.Var(f.preset.as("NAME", parseCavePreset).offering(cavePresetNames()...), "preset", "start from one of the recipes above (default classic)")
	flags.Var(f.fill.as("SHARE", parse.Share), "fill", "the share of wall in the noise (default 45%)")
	flags.Var(f.rule.as("RULE|FILE", parseCaveRule).offering("4-5", "cave", "anneal"), "rule", "smooth by a rule such as B678/S345678, or a file from formic evolve (default 4-5)")
	flags.Var(f.passes.as("N", parse.Count(0, cave.MaxPasses)), "passes", "smooth this many times (default 5)")
	flags.Var(f.stages.as("STAGES", cave.ParseStages), "recipe", "smooth in stages of RULE:PASSES, such as 4-5+2:4,4-5:3")
}

func cavePresetHelp() string {
	text := "Presets:"
	for _, p := range cave.Presets() {
		var stages []string
		for _, s := range p.Recipe.Stages {
			stages = append(stages, fmt.Sprint(s.Rule, ":", s.Passes))
		}
		text += fmt.Sprintf("\n  %-9s %.0f%%  %-14s %s", p.Name, 100*p.Recipe.Fill, strings.Join(stages, ","), p.Look)
	}
	return text
}

func cavePresetNames() (names []string) {
	for _, p := range cave.Presets() {
		names = append(names, p.Name)
	}
	return names
}

func parseCavePreset(text string) (cave.Recipe, error) {
	name, err := parse.OneOf(cavePresetNames()...)(text)
	if err != nil {
		return cave.Recipe{}, err
	}
	return cave.Presets()[slices.Index(cavePresetNames(), name)].Recipe, nil
}

// recipe puts the flags together. The more particular ones win.
func (f *recipeFlags) recipe() (cave.Recipe, error) {
	r := f.rule.or(f.preset.or(cave.Presets()[0].Recipe))
	switch {
	case f.rule.given && f.preset.given:
		return r, errors.New("a preset has its own rules: give --preset or --rule, not both")
	case f.stages.given && (f.rule.given || f.passes.given):
		return r, errors.New("--recipe names its own rules and passes: leave out --rule and --passes")
	case f.passes.given && len(r.Stages) > 1:
		return r, errors.New("--passes cannot be shared among several stages: give the passes of each with --recipe")
	case f.passes.given:
		r.Stages[0].Passes = int(f.passes.v)
	}
	return cave.Recipe{Fill: f.fill.or(r.Fill), Stages: f.stages.or(r.Stages)}, nil
}
